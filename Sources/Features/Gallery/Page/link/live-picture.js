// A moving picture is drawn on the GPU where it can be, and one at rest is the server's. The server is asked only when
// the picture would differ and few requests are pending, so a slow server or link drops frames and builds no queue.

import { gpuEvents, paintOnGPU } from "../gpu/context.js";
import { library, subjectNamed } from "../model/library.js";
import { options } from "../model/view.js";
import { messageOf } from "../notices.js";
import { refresh } from "../refresh.js";
import { connection } from "./connection.js";
import { decode, drawingOf } from "./frames.js";
import { paintLayers, removeGlow } from "./painting.js";

/** A picture that has been still for this long is drawn once more, at full quality. */
const SETTLE_MS = 200;
const RETRY_MS = 1000;

/**
 * @typedef {object} Pacing
 * @property {number} maxPending
 * @property {number} minIntervalMs
 * @property {number} budgetMs A frame that takes the server longer has its draft scale while it moves.
 * @property {boolean} isExactWhenStill Whether a still picture is worth the server's exact pixels.
 *
 * @typedef {object} Shown
 * @property {number} revision
 * @property {number} epoch
 * @property {Protocol.FrameHeader} [header] Absent if the GPU drew it.
 *
 * @typedef {Omit<GPU.Scene, "clampsEdges">} Scene
 * @typedef {import("./server.js").Server} Server
 */

gpuEvents.addEventListener("change", refresh);

/** A canvas that keeps showing the latest frame of a scene. */
export class LivePicture {
  /**
   * What is on the canvas.
   * @type {Shown | undefined}
   */
  shown;
  /**
   * Why the newest frame was not drawn.
   * @type {string | undefined}
   */
  refusal;
  /**
   * Why the GPU did not draw the last moving frame.
   * @type {string | undefined}
   */
  obstacle;
  requestedAt = -Infinity;
  framesShown = 0;

  #canvas;
  #pacing;
  #requested = { key: "", inputKey: "", sceneKey: "", isFullQuality: false };
  #refusedSetupKey = "";
  #pending = 0;
  #lastRequested = 0;
  #lastAnswered = 0;
  #msPerPixel = 0;
  #revision = 0;
  /**
   * Settles once the browser has shown what is on the canvas.
   * @type {Promise<void> | undefined}
   */
  #repaint;

  /** @param {HTMLCanvasElement} canvas @param {Pacing} pacing */
  constructor(canvas, pacing) {
    this.#canvas = canvas;
    this.#pacing = pacing;
  }

  /** Empties the canvas, and ignores the frames that are still pending. */
  clear() {
    this.shown = this.refusal = this.obstacle = undefined;
    this.#requested.key = this.#requested.sceneKey = "";
    this.#lastAnswered = this.#lastRequested;
    this.#msPerPixel = 0;
    paintLayers(this.#canvas, { image: new ImageData(1, 1) });
  }

  /** Whether the first frame is on its way. A scene's takes seconds, as its effects compile. */
  get isLoading() {
    return !this.shown && (this.#pending > 0 || !connection.server);
  }

  /** Whether the canvas shows older code than that of the last update. */
  get isBehind() {
    return !!this.shown && (this.shown.epoch !== connection.epoch || this.shown.revision < this.#revision);
  }

  /**
   * Draws or requests a frame if one is due. Call it on every refresh.
   * @param {Scene} scene
   */
  update(scene, draftScale = scene.scale) {
    const { time, touch, touchAge, ...rest } = drawingOf(scene);
    const revision = (this.#revision = scene.steps.reduce((sum, { effect }) => sum + effect.revision, 0));
    const version = [connection.epoch, revision, subjectNamed(scene.subject)?.revision];
    const setupKey = JSON.stringify([version, rest]);
    const inputKey = `${setupKey} ${touch}`;
    const key = `${inputKey} ${time} ${touchAge}`;
    const sceneKey = JSON.stringify([rest, touch, time, touchAge]);
    const isStill = key === this.#requested.key;
    if (isStill && this.#requested.isFullQuality) return;
    const isRetry = this.refusal !== undefined && setupKey === this.#refusedSetupKey;
    const gap = isRetry ? RETRY_MS : isStill ? SETTLE_MS : this.#pacing.minIntervalMs;
    if (performance.now() - this.requestedAt < gap) return refresh();

    const { server } = connection;
    const { isExactWhenStill } = this.#pacing;
    const isMoving = ![sceneKey, ""].includes(this.#requested.sceneKey);
    if ((isMoving || !server) && this.#paint(scene, revision)) {
      this.#requested = { key, inputKey, sceneKey, isFullQuality: !server || !isExactWhenStill };
      return refresh();
    }
    // Every answer causes a refresh, so there is no need to wait here for one.
    if (!server?.hasRoom || this.#pending >= this.#pacing.maxPending) return;
    const encoding = isStill && isExactWhenStill ? "exact" : server.speed.nextEncoding();
    const scale = !isStill && this.#isCostly(scene, server) ? Math.min(draftScale, scene.scale) : scene.scale;
    const isPlayback = inputKey === this.#requested.inputKey;
    const isFullQuality = scale === scene.scale && (encoding === "exact" || !isExactWhenStill);
    this.#requested = { key, inputKey, sceneKey, isFullQuality };
    this.requestedAt = performance.now();
    this.#fetch(() => server.draw(drawingOf({ ...scene, scale }), encoding), setupKey, isPlayback);
  }

  /**
   * Returns whether the GPU has drawn it.
   * @param {Scene} scene
   * @param {number} revision
   */
  #paint(scene, revision) {
    try {
      requireDrawable(scene);
      this.obstacle = undefined;
      if (!paintOnGPU(this.#canvas, { ...scene, clampsEdges: !!library?.clampsEdges }, connection.assets)) return false;
    } catch (error) {
      this.obstacle = messageOf(error);
      if (!connection.server) this.refusal = `It cannot be drawn: ${this.obstacle}.`;
      return false;
    }
    removeGlow(this.#canvas);
    this.#lastAnswered = this.#lastRequested;
    this.requestedAt = performance.now();
    this.#show({ revision, epoch: connection.epoch });
    return true;
  }

  /** @param {Shown} shown */
  #show(shown) {
    this.shown = shown;
    this.refusal = undefined;
    this.framesShown += 1;
  }

  /** @param {Scene} scene @param {Server} server */
  #isCostly({ size, scale }, server) {
    return server.speed.isSlow || this.#msPerPixel * size[0] * size[1] * scale ** 2 > this.#pacing.budgetMs;
  }

  /**
   * @param {() => Promise<import("./frames.js").Frame>} request
   * @param {string} setupKey
   * @param {boolean} isPlayback Whether nothing but the clocks has moved since the last frame.
   */
  async #fetch(request, setupKey, isPlayback) {
    const sequence = ++this.#lastRequested;
    const epoch = connection.epoch;
    try {
      const { frame, layers } = await this.#decode(request);
      // In playback, wait until the previous frame has been shown. A frame for user input is painted at once.
      if (isPlayback) await this.#repaint;
      if (sequence > this.#lastAnswered) {
        paintLayers(this.#canvas, layers);
        this.#repaint = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        this.#msPerPixel = frame.drawMs / (frame.width * frame.height);
        this.#show({ revision: frame.revision, epoch, header: frame });
      }
    } catch (error) {
      if (sequence > this.#lastAnswered && connection.state === "open") {
        this.refusal = messageOf(error);
        this.#refusedSetupKey = setupKey;
      }
    }
    this.#lastAnswered = Math.max(this.#lastAnswered, sequence);
    refresh();
  }

  /** @param {() => Promise<import("./frames.js").Frame>} request */
  async #decode(request) {
    this.#pending += 1;
    try {
      const frame = await request();
      return { frame, layers: await decode(frame) };
    } finally {
      this.#pending -= 1;
    }
  }
}

/**
 * Throws the reason, if the GPU is not to draw it.
 * @param {Scene} scene
 */
function requireDrawable({ steps, subject }) {
  if (!connection.server) return;
  if (options.drawer === "server") throw new Error("you chose it");
  if (connection.state !== "open") throw new Error("the server is offline");
  if (subjectNamed(subject)?.isVideo) throw new Error("the subject is a video");
  for (const { effect } of steps) {
    if (effect.obstacle) throw new Error(`${effect.name} ${effect.obstacle}`);
    // It may be stale because it hung.
    if (effect.state === "stale") throw new Error(`${effect.name} is stale`);
  }
}
