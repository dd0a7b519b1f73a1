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

/** Lookup tables, indexed by alpha × 256 + premultiplied channel: the straight channel, and its excess over alpha. */
const STRAIGHT = Uint8ClampedArray.from({ length: 1 << 16 }, (_, key) => (255 * (key & 255)) / (key >> 8));
const EXCESS = Uint8ClampedArray.from({ length: 1 << 16 }, (_, key) => (key & 255) - (key >> 8));
/** As a little-endian pixel. */
const OPAQUE_BLACK = 255 << 24;

/**
 * @param {ImageData} image Premultiplied. It is changed in place.
 * @returns {Layers}
 */
export function splitLayers(image) {
  const pixels = new Int32Array(image.data.buffer, image.data.byteOffset, image.data.length / 4);
  if (isOpaque(pixels)) return { image };
  const glow = new ImageData(image.width, image.height);
  return moveExcess(pixels, new Int32Array(glow.data.buffer)) ? { image, glow } : { image };
}

/** @param {Int32Array} pixels */
function isOpaque(pixels) {
  for (let at = 0; at < pixels.length; at++) if (pixels[at] >>> 24 !== 255) return false;
  return true;
}

/**
 * Unpremultiplies the pixels, and fills the glow with what they cannot hold. Returns whether there was any.
 * @param {Int32Array} pixels
 * @param {Int32Array} glow
 */
function moveExcess(pixels, glow) {
  const straight = STRAIGHT;
  const above = EXCESS;
  let anyExcess = 0;
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at];
    const row = (pixel >>> 16) & 0xff00;
    const red = row | (pixel & 255);
    const green = row | ((pixel >> 8) & 255);
    const blue = row | ((pixel >> 16) & 255);
    const excess = above[red] | (above[green] << 8) | (above[blue] << 16);
    pixels[at] = straight[red] | (straight[green] << 8) | (straight[blue] << 16) | (row << 16);
    glow[at] = excess | OPAQUE_BLACK;
    anyExcess |= excess;
  }
  return anyExcess !== 0;
}

/**
 * Paints the image on the canvas, and keeps a canvas of the glow after it for as long as there is one.
 * @param {HTMLCanvasElement} canvas Inside a `.picture`.
 * @param {Layers} layers
 */
export function paintLayers(canvas, { image, glow }) {
  paint(canvas, image);
  if (!glow) return removeGlow(canvas);
  if (!glowAfter(canvas)) canvas.after(make("canvas", { class: "glow", "aria-hidden": "true" }));
  paint(/** @type {HTMLCanvasElement} */ (glowAfter(canvas)), glow);
}

/** @param {HTMLCanvasElement} canvas */
export function removeGlow(canvas) {
  glowAfter(canvas)?.remove();
}

/** @param {HTMLCanvasElement} canvas */
function glowAfter({ nextElementSibling: next }) {
  return next?.matches(".glow") ? next : undefined;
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
 * @param {CanvasRenderingContext2DSettings} [settings] They apply only on a canvas's first call.
 */
function contextOf(canvas, settings) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}
