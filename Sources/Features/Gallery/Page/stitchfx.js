// Defines <stitchfx-effect>, which puts an exported effect on any page. docs/export.md describes it.

import { gpuEvents, paintOnGPU } from "./gpu/context.js";
import { ExportedAssets } from "./gpu/exported-assets.js";
import { stepsOf } from "./model/chain.js";
import { interactionOf, reads } from "./model/library.js";
import { motionOf, valueAt } from "./model/motion.js";
import { defaultOf, scaleNamedBy } from "./model/notation.js";

/** As in `stitchfx render`. */
const STILL_TIME = 1;
const STILL_TOUCH_AGE = 0.35;
const MAX_STEP_SECONDS = 0.25;
const MAX_SIDE = 4096;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const style = new CSSStyleSheet();
style.replaceSync(`
  :host { display: inline-block; position: relative; max-width: 100%; width: var(--stitchfx-width, auto); }
  :host([hidden]) { display: none; }
  img { display: block; width: 100%; height: 100%; object-fit: cover; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
  .covered { opacity: 0; }
`);
/** @type {Promise<ExportedAssets> | undefined} */
let exported;

/** An effect over a picture. Until it can be drawn, or if it cannot, the picture shows alone. */
export class StitchFXEffect extends HTMLElement {
  #image = document.createElement("img");
  #canvas = document.createElement("canvas");
  #sizeStyle = new CSSStyleSheet();
  /** @type {{ effect: Protocol.Effect, assets: ExportedAssets, subject: string } | undefined} */
  #loaded;
  #loadCount = 0;
  /** @type {Record<string, unknown>} */
  #values = Object.create(null);
  /** The seconds that it has played since `time` was set. */
  #elapsed = 0;
  /** @type {{ place: number[], time: number, isHeld: boolean } | undefined} */
  #touch;
  #isOnScreen = false;
  #isScheduled = false;
  /** @type {number | undefined} */
  #lastFrameTime;
  #failure = "";
  #schedule = () => {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame((now) => this.#draw(now));
  };
  #visibility = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries[entries.length - 1].isIntersecting;
    this.#schedule();
  });
  #resizes = new ResizeObserver(this.#schedule);

  /** Every param by its name, even one such as `title` or `2.radius` that cannot be a property of an element. */
  params = new Proxy(this.#values, {
    get: (values, name) => values[String(name)] ?? this.#parameters.find((one) => one.name === name)?.default,
    set: (values, name, value) => {
      values[String(name)] = value;
      this.#schedule();
      return true;
    },
  });

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [style, this.#sizeStyle];
    root.append(this.#image, this.#canvas);
    new MutationObserver((records) => {
      const names = records.map(({ attributeName }) => attributeName);
      if (names.includes("time")) this.#elapsed = 0;
      if (names.includes("effect") || names.includes("src")) this.#load();
      this.#schedule();
    }).observe(this, { attributes: true });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      this.addEventListener(type, (event) => this.#point(event));
    }
  }

  get effect() {
    return this.getAttribute("effect") ?? "";
  }

  set effect(name) {
    this.setAttribute("effect", name);
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(address) {
    this.setAttribute("src", address);
  }

  get paused() {
    return this.hasAttribute("paused");
  }

  set paused(isPaused) {
    this.toggleAttribute("paused", !!isPaused);
  }

  get time() {
    return (this.#numbers("time")[0] ?? STILL_TIME) + this.#elapsed;
  }

  set time(seconds) {
    this.#elapsed = 0;
    this.setAttribute("time", `${seconds}`);
  }

  get #parameters() {
    return this.#loaded?.effect.parameters ?? [];
  }

  connectedCallback() {
    for (const name of ["effect", "src", "paused", "time"])
      this.#adopt(name, (value) => Reflect.set(this, name, value));
    this.#visibility.observe(this);
    this.#resizes.observe(this);
    for (const source of [gpuEvents, reducedMotion]) source.addEventListener("change", this.#schedule);
    this.#load();
  }

  disconnectedCallback() {
    this.#isOnScreen = false;
    this.#visibility.disconnect();
    this.#resizes.disconnect();
    for (const source of [gpuEvents, reducedMotion]) source.removeEventListener("change", this.#schedule);
  }

  /**
   * Takes a value that a script gave a property before that was defined.
   * @param {string} name
   * @param {(value: unknown) => void} take
   */
  #adopt(name, take) {
    const own = Object.getOwnPropertyDescriptor(this, name);
    if (own && "value" in own && Reflect.deleteProperty(this, name)) take(own.value);
  }

  /** @param {string} attribute */
  #numbers(attribute) {
    return this.getAttribute(attribute)?.split(",").map(parseFloat).filter(Number.isFinite) ?? [];
  }

  async #load() {
    const count = ++this.#loadCount;
    this.#loaded = undefined;
    this.#failure = "";
    this.#showCanvas(false);
    try {
      const assets = await (exported ??= ExportedAssets.load());
      const effect = assets.effect(this.effect);
      const { subjects } = assets.library;
      const named = (/** @type {string | undefined} */ id) => subjects.find((subject) => subject.id === id);
      const own = this.src ? undefined : (named("input") ?? named(effect?.subject) ?? subjects[0]);
      const address = (own && assets.addressOf(own.id)) ?? new URL(this.src, document.baseURI);
      if (count !== this.#loadCount) return;
      this.#image.src = address.href;
      await this.#image.decode().catch(() => Promise.reject(new Error(`${address} is not a picture`)));
      if (count !== this.#loadCount) return;
      const width = this.#image.naturalWidth / (own?.scale ?? scaleNamedBy(address.pathname));
      this.#sizeStyle.replaceSync(`:host { --stitchfx-width: ${width}px; }`);
      if (!effect) throw new Error(`no exported effect is called '${this.effect}'`);
      this.#loaded = { effect, assets, subject: address.href };
      this.#defineProperties();
      this.#schedule();
    } catch (error) {
      if (count === this.#loadCount) this.#fail(error);
    }
  }

  #defineProperties() {
    for (const name of this.#parameters.map(bareNameOf).filter((one) => one !== "params")) {
      this.#adopt(name, (value) => (this.params[name] = value));
      if (name in this) continue;
      Object.defineProperty(this, name, { get: () => this.params[name], set: (value) => (this.params[name] = value) });
    }
  }

  /**
   * A property's, or else an attribute's, or else the default.
   * @param {Protocol.Parameter} parameter
   */
  #valueOf(parameter) {
    const name = bareNameOf(parameter);
    const isOwnAttribute = name in StitchFXEffect.prototype || ["class", "alt", "touch"].includes(name);
    const given =
      this.#values[parameter.name] ?? this.#values[name] ?? (isOwnAttribute ? null : this.getAttribute(name));
    const text = `${given ?? defaultOf(parameter)}`;
    const isAddress = parameter.type === "image" && text && !this.#loaded?.assets.addressOf(text);
    return isAddress ? new URL(text, document.baseURI).href : text;
  }

  /** @param {PointerEvent} event */
  #point({ type, clientX, clientY }) {
    const interaction = this.#loaded && interactionOf(this.#loaded.effect);
    const isDrag = interaction === "drag";
    if (!interaction || interaction === "none" || (type !== "pointerdown" && !(isDrag && this.#touch?.isHeld))) return;
    const { left, top, width, height } = this.getBoundingClientRect();
    const place = [(clientX - left) / width, (clientY - top) / height];
    const time = this.time - (this.#isStopped && !isDrag ? STILL_TOUCH_AGE : 0);
    this.#touch = { place, time, isHeld: isDrag && ["pointerdown", "pointermove"].includes(type) };
    this.#schedule();
  }

  get #isStopped() {
    return this.paused || reducedMotion.matches;
  }

  /** @param {number} now */
  #draw(now) {
    this.#isScheduled = false;
    const last = this.#lastFrameTime;
    this.#lastFrameTime = undefined;
    this.#image.alt = this.getAttribute("alt") ?? "";
    if (!this.#loaded || !this.#isOnScreen || !this.clientWidth || !this.clientHeight) return;
    if (!this.#isStopped) this.#elapsed += Math.min((now - (last ?? now)) / 1000, MAX_STEP_SECONDS);
    const { effect, assets } = this.#loaded;
    const isFirst = !this.#image.className;
    try {
      if (!paintOnGPU(this.#canvas, this.#scene(this.#loaded), assets)) return;
    } catch (error) {
      return this.#fail(error);
    }
    this.#failure = "";
    this.#showCanvas(true);
    this.#canvas.style.touchAction = interactionOf(effect) === "drag" ? "none" : "";
    if (isFirst) this.dispatchEvent(new Event("load"));
    const moves =
      reads(effect, "time") ||
      reads(effect, "touchAge") ||
      effect.parameters.some((one) => motionOf(this.#valueOf(one)));
    if (this.#isStopped || !moves) return;
    this.#lastFrameTime = now;
    this.#schedule();
  }

  /** @param {{ effect: Protocol.Effect, assets: ExportedAssets, subject: string }} loaded @returns {GPU.Scene} */
  #scene({ effect, assets, subject }) {
    const { time, clientWidth: width, clientHeight: height } = this;
    const touch = this.#touch;
    const [x = width / 2, y = height / 2] = touch
      ? [touch.place[0] * width, touch.place[1] * height]
      : this.#numbers("touch");
    const firstAge = (this.#numbers("touch-age")[0] ?? STILL_TOUCH_AGE) + this.#elapsed;
    return {
      steps: stepsOf(effect, (parameter) => valueAt(parameter, this.#valueOf(parameter), time)),
      subject,
      size: [width, height],
      scale: Math.min(devicePixelRatio, MAX_SIDE / Math.max(width, height)),
      padding: 0,
      time,
      touch: [x, y],
      touchAge: touch ? (touch.isHeld ? 0 : time - touch.time) : firstAge,
      clampsEdges: assets.library.clampsEdges,
    };
  }

  /** @param {boolean} shows */
  #showCanvas(shows) {
    this.#image.className = shows ? "covered" : "";
    this.#canvas.hidden = !shows;
  }

  /**
   * Tells of each failure once.
   * @param {unknown} error
   */
  #fail(error) {
    this.#showCanvas(false);
    const message = error instanceof Error ? error.message : `${error}`;
    if (message === this.#failure) return;
    this.#failure = message;
    console.warn(`stitchfx-effect: ${message}`);
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }
}

/**
 * Without its step's number.
 * @param {Protocol.Parameter} parameter
 */
function bareNameOf({ name }) {
  return name.slice(name.indexOf(".") + 1);
}

if (!customElements.get("stitchfx-effect")) customElements.define("stitchfx-effect", StitchFXEffect);
