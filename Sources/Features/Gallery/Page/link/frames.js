// Words a request for a frame, and parses and decodes the answer.

import { pixelsOf, splitLayers } from "./painting.js";

const HEADER_BYTES = 28;

/** @typedef {Protocol.FrameHeader & { bytes: Uint8ClampedArray }} Frame */

/** @param {import("./live-picture.js").Scene} scene @returns {Protocol.Drawing} */
export function drawingOf({ steps, ...rest }) {
  const before = steps.map(({ effect, settings }) => ({ effect: effect.name, settings }));
  return { ...rest, ...(before.pop() ?? { effect: null, settings: {} }), before };
}

/** @param {ArrayBuffer} message @returns {Frame} */
export function readFrame(message) {
  const fields = new DataView(message);
  return {
    id: fields.getUint32(0, true),
    revision: fields.getUint32(4, true),
    width: fields.getUint32(8, true),
    height: fields.getUint32(12, true),
    drawMs: fields.getFloat32(16, true),
    serverMs: fields.getFloat32(20, true),
    colorBytes: fields.getUint32(24, true),
    bytes: new Uint8ClampedArray(message, HEADER_BYTES),
  };
}

/** @param {Frame} frame @returns {Promise<import("./painting.js").Layers>} */
export async function decode({ width, height, colorBytes, bytes }) {
  if (colorBytes === 0) return splitLayers(new ImageData(bytes, width, height));
  const color = decodeJPEG(bytes.subarray(0, colorBytes));
  if (colorBytes === bytes.length) return { image: await color };

  const [image, alpha] = (await Promise.all([color, decodeJPEG(bytes.subarray(colorBytes))])).map(pixelsOf);
  const pixels = image.data;
  const alphas = alpha.data;
  for (let at = 0; at < pixels.length; at += 4) pixels[at + 3] = alphas[at];
  return splitLayers(image);
}

/** @param {Uint8ClampedArray} bytes */
function decodeJPEG(bytes) {
  return createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
}
