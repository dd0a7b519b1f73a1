// Draws chains with WebGL2. A browser allows few contexts, so one draws every picture, and each is copied to its canvas.

import { defaultOf } from "../model/notation.js";
import { SAMPLERS, bindNewTexture, compile, makeTexture } from "./objects.js";
import { extentOf, grown, intersection, viewRegion } from "./regions.js";
import { Resources } from "./resources.js";
import { LIST_WIDTH, STRIDE_WORD, uniformsOf } from "./uniforms.js";

/** A probe is this many pixels a side. Each may run for a second, where a whole view would hang the GPU. */
const PROBE_SIDE = 4;
const KEPT_PROBES = 64;
/** The shared canvas shrinks once no picture has needed its size for this long. */
const SHRINK_MS = 1000;

/** @typedef {{ program: WebGLProgram, mayNotEnd: boolean, probed: Map<string, boolean> }} Compiled */

/** One context, and all that has been loaded into it. */
export class Renderer {
  #gl;
  /** @type {Resources<Compiled>} */
  #programs;
  /** @type {Resources<GPU.Texture>} */
  #textures;
  #framebuffer;
  #lists;
  #lastLargeAt = 0;

  /** @param {WebGL2RenderingContext} gl @param {() => void} onLoad */
  constructor(gl, onLoad) {
    this.#gl = gl;
    gl.hint(gl.FRAGMENT_SHADER_DERIVATIVE_HINT, gl.NICEST);
    this.#programs = new Resources(({ program }) => gl.deleteProgram(program), onLoad);
    this.#textures = new Resources(({ texture }) => gl.deleteTexture(texture), onLoad);
    this.#framebuffer = gl.createFramebuffer();
    gl.disable(gl.DITHER);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    this.#lists = bindNewTexture(gl, gl.NEAREST);
    this.#setLists(new Uint32Array(LIST_WIDTH));
  }

  /**
   * Returns false, and leaves the canvas alone, while a program or a picture loads. Throws if it cannot be drawn.
   * @param {HTMLCanvasElement} canvas
   * @param {GPU.Scene} scene
   * @param {GPU.Assets} assets
   */
  paint(canvas, scene, assets) {
    const gl = this.#gl;
    const view = viewRegion(scene);
    const programs = scene.steps.map(({ effect }) => this.#program(effect, assets));
    const readsInput = scene.steps[0]?.effect.kind !== "fill";
    const input = readsInput
      ? this.#picture(scene.subject, assets, [view.width, view.height])
      : this.#target("blank", { width: 1, height: 1 });
    const images = scene.steps.map(({ effect, settings }) => {
      const parameter = effect.parameters.find(({ type }) => type === "image");
      const id = parameter && (settings[parameter.name] ?? defaultOf(parameter));
      return id ? this.#picture(id, assets) : null;
    });
    if (!input || programs.includes(undefined) || images.includes(undefined)) return false;

    const padded = grown(view, [scene.padding, scene.padding], scene.scale);
    this.#fitCanvas(padded);
    if (!scene.steps.length) this.#showAlone(input, padded);
    let source = { ...input, region: view };
    scene.steps.forEach((step, index) => {
      const isLast = index === scene.steps.length - 1;
      const extent = extentOf(step.effect, source.region, scene);
      const output = isLast ? padded : extent;
      const target = isLast ? undefined : this.#target(`step ${index % 2}`, output);
      const takesImage = step.effect.parameters.some(({ type }) => type === "image");
      const image = images[index] ?? (takesImage ? this.#cropped(source, view) : source);
      const { block, lists } = uniformsOf(step, scene, { input: source.region, output, image });
      const compiled = /** @type {Compiled} */ (programs[index]);
      const probe = compiled.mayNotEnd ? this.#target("probe", { width: PROBE_SIDE, height: PROBE_SIDE }) : undefined;
      if (lists) this.#setLists(lists);
      [source.texture, image.texture, this.#lists].forEach((texture, unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, texture);
      });
      gl.activeTexture(gl.TEXTURE0 + SAMPLERS.length);
      gl.useProgram(compiled.program);
      if (probe) this.#requireEnd(compiled, probe, block, JSON.stringify([step.settings, scene.size]), output);
      this.#drawPass(block, target, intersection(extent, output), output);
      if (target) source = { ...target, region: output };
    });
    this.#copy(canvas, padded);
    return true;
  }

  /** @param {Protocol.Effect} effect @param {GPU.Assets} assets */
  #program(effect, assets) {
    return this.#programs.get(assets.programKey(effect), async () => {
      const { source, mayNotEnd } = await assets.program(effect);
      return { program: await compile(this.#gl, source), mayNotEnd, probed: new Map() };
    });
  }

  /** @param {string} id @param {GPU.Assets} assets @param {Protocol.Pair} [size] */
  #picture(id, assets, size) {
    return this.#textures.get(`picture ${size} ${assets.pictureKey(id)}`, async () => {
      const pixels = await assets.picture(id, size);
      return makeTexture(this.#gl, pixels, pixels);
    });
  }

  /** @param {string} role @param {{ width: number, height: number }} size */
  #target(role, size) {
    const key = `${role} ${size.width} ${size.height}`;
    return /** @type {GPU.Texture} */ (this.#textures.get(key, () => makeTexture(this.#gl, size)));
  }

  /**
   * An image param with no picture is the step's input, within the view.
   * @param {GPU.Texture & { region: GPU.Region }} source
   * @param {GPU.Region} view
   */
  #cropped(source, view) {
    if (source.width === view.width && source.height === view.height) return source;
    const gl = this.#gl;
    const crop = this.#target("crop", view);
    this.#attach(source);
    gl.bindTexture(gl.TEXTURE_2D, crop.texture);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, -source.region.x, -source.region.y, view.width, view.height);
    return crop;
  }

  /** @param {Uint32Array} words */
  #setLists(words) {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#lists);
    const rows = words.length / LIST_WIDTH;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32UI, LIST_WIDTH, rows, 0, gl.RED_INTEGER, gl.UNSIGNED_INT, words);
  }

  /** @param {GPU.Texture | undefined} target Undefined is the canvas. */
  #attach(target) {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target ? this.#framebuffer : null);
    if (target) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.texture, 0);
  }

  /**
   * @param {Int32Array} block
   * @param {GPU.Texture | undefined} target
   * @param {GPU.Region} drawn
   * @param {{ x: number, y: number }} origin That of the target.
   */
  #drawPass(block, target, drawn, origin) {
    const gl = this.#gl;
    this.#attach(target);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.UNIFORM_BUFFER, block, gl.STREAM_DRAW);
    gl.viewport(drawn.x - origin.x, drawn.y - origin.y, drawn.width, drawn.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /**
   * Throws if a loop does not end at one of a few pixels. It looks once for each `key`.
   * @param {Compiled} compiled
   * @param {GPU.Texture} probe
   * @param {Int32Array} block
   * @param {string} key
   * @param {GPU.Region} output
   */
  #requireEnd(compiled, probe, block, key, { width, height }) {
    if (!compiled.probed.has(key)) {
      if (compiled.probed.size > KEPT_PROBES) compiled.probed.clear();
      const gl = this.#gl;
      const spread = block.slice();
      spread.set(
        [width, height].map((side) => Math.max(Math.floor(side / PROBE_SIDE), 1)),
        STRIDE_WORD,
      );
      this.#drawPass(spread, probe, { ...probe, x: 0, y: 0 }, { x: 0, y: 0 });
      const loops = new Uint8Array(4 * PROBE_SIDE ** 2);
      gl.readPixels(0, 0, PROBE_SIDE, PROBE_SIDE, gl.RGBA, gl.UNSIGNED_BYTE, loops);
      compiled.probed.set(
        key,
        loops.every((byte) => byte === 0),
      );
    }
    if (!compiled.probed.get(key)) throw new Error("a loop does not end");
  }

  /** @param {GPU.Texture} input @param {GPU.Region} padded */
  #showAlone(input, { x, y }) {
    const gl = this.#gl;
    const { width, height } = input;
    this.#attach(input);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.blitFramebuffer(0, 0, width, height, -x, -y, width - x, height - y, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  /**
   * To resize the canvas is slow, so pictures of several sizes share the largest.
   * @param {GPU.Region} size
   */
  #fitCanvas({ width, height }) {
    const gl = this.#gl;
    const { canvas } = gl;
    if (2 * width * height > canvas.width * canvas.height) this.#lastLargeAt = performance.now();
    const shrinks = performance.now() - this.#lastLargeAt > SHRINK_MS;
    if (shrinks || width > canvas.width) canvas.width = width;
    if (shrinks || height > canvas.height) canvas.height = height;
    if (gl.drawingBufferWidth === canvas.width && gl.drawingBufferHeight === canvas.height) return;
    canvas.width = canvas.height = 1;
    throw new Error(`${width}×${height} pixels are too many for this browser's WebGL`);
  }

  /**
   * WebGL has its first row at the bottom.
   * @param {HTMLCanvasElement} canvas
   * @param {GPU.Region} size
   */
  #copy(canvas, { width, height }) {
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const shared = this.#gl.canvas;
    context.globalCompositeOperation = "copy";
    context.setTransform(1, 0, 0, -1, 0, height);
    context.drawImage(shared, 0, shared.height - height, width, height, 0, 0, width, height);
    context.resetTransform();
  }
}
