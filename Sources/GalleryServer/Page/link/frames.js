// Reading a binary frame, and putting it on a canvas.

const HEADER_BYTES = 28;

/** @typedef {Protocol.FrameHeader & { bytes: Uint8ClampedArray }} Frame */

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

/** @param {Frame} frame @returns {Promise<ImageData | ImageBitmap>} */
export async function decode({ width, height, colorBytes, bytes }) {
  if (colorBytes === 0) return new ImageData(bytes, width, height);
  const color = decodeJPEG(bytes.subarray(0, colorBytes));
  if (colorBytes === bytes.length) return color;

  const [image, alpha] = (await Promise.all([color, decodeJPEG(bytes.subarray(colorBytes))])).map(pixelsOf);
  const pixels = image.data;
  for (let at = 0; at < pixels.length; at += 4) {
    const opacity = alpha.data[at];
    const gain = opacity && 255 / opacity;
    pixels[at] *= gain;
    pixels[at + 1] *= gain;
    pixels[at + 2] *= gain;
    pixels[at + 3] = opacity;
  }
  return image;
}

/**
 * Gives the canvas the image's size. A bitmap is used up.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData | ImageBitmap} image
 */
export function paint(canvas, image) {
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

/** @param {Uint8ClampedArray} bytes */
function decodeJPEG(bytes) {
  return createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
}

const scratch = document.createElement("canvas");
contextOf(scratch, { willReadFrequently: true });

/** @param {ImageBitmap} bitmap */
function pixelsOf(bitmap) {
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
