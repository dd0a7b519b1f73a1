// Shows premultiplied pixels over a backdrop as a phone does: colour + (1 - alpha) × backdrop.
//
// A canvas has straight alpha, so it cannot hold colour above alpha. That excess goes on a second canvas, the glow,
// which CSS adds to the first.

import { make } from "../dom.js";

/**
 * @typedef {object} Layers
 * @property {ImageData | ImageBitmap} image With its colour clamped to its alpha.
 * @property {ImageData} [glow] Opaque. Absent if no colour is above its alpha.
 */

/**
 * @param {ImageData} image Premultiplied. It is changed in place.
 * @returns {Layers}
 */
export function splitLayers(image) {
  const pixels = image.data;
  /** @type {Uint32Array | undefined} */
  let glow;
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3];
    if (alpha === 255) continue;
    const red = pixels[at];
    const green = pixels[at + 1];
    const blue = pixels[at + 2];
    if (red > alpha || green > alpha || blue > alpha) {
      glow ??= new Uint32Array(pixels.length / 4).fill(packed(0, 0, 0));
      glow[at / 4] = packed(Math.max(red - alpha, 0), Math.max(green - alpha, 0), Math.max(blue - alpha, 0));
    }
    if (alpha === 0) continue;
    const gain = 255 / alpha;
    pixels[at] = red * gain;
    pixels[at + 1] = green * gain;
    pixels[at + 2] = blue * gain;
  }
  return { image, glow: glow && new ImageData(new Uint8ClampedArray(glow.buffer), image.width) };
}

/**
 * An opaque pixel, as a little-endian word.
 * @param {number} red @param {number} green @param {number} blue
 */
function packed(red, green, blue) {
  return red | (green << 8) | (blue << 16) | (255 << 24);
}

/**
 * Paints the image on the canvas, and keeps a canvas of the glow after it for as long as there is one.
 * @param {HTMLCanvasElement} canvas Inside a `.picture`.
 * @param {Layers} layers
 */
export function paintLayers(canvas, { image, glow }) {
  paint(canvas, image);
  const next = canvas.nextElementSibling;
  const earlier = next instanceof HTMLCanvasElement && next.matches(".glow") ? next : undefined;
  if (!glow) return earlier?.remove();
  const glowCanvas = earlier ?? make("canvas", { class: "glow", "aria-hidden": "true" });
  if (!earlier) canvas.after(glowCanvas);
  paint(glowCanvas, glow);
}

/**
 * Gives the canvas the image's size. A bitmap is used up.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData | ImageBitmap} image
 */
function paint(canvas, image) {
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  const context = contextOf(canvas);
  if (image instanceof ImageData) return context.putImageData(image, 0, 0);
  context.globalCompositeOperation = "copy";
  context.drawImage(image, 0, 0);
  image.close();
}

/** @param {ImageData | ImageBitmap} image @returns {Promise<Blob>} */
export function encodePNG(image) {
  const canvas = document.createElement("canvas");
  paint(canvas, image);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The browser could not make a PNG.")))),
  );
}

const scratch = document.createElement("canvas");
contextOf(scratch, { willReadFrequently: true });

/** @param {ImageBitmap} bitmap */
export function pixelsOf(bitmap) {
  paint(scratch, bitmap);
  return contextOf(scratch).getImageData(0, 0, scratch.width, scratch.height);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings] Only the first call's count.
 */
function contextOf(canvas, settings) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}
