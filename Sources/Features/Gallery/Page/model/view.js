// The view that an effect is drawn in: its subject, size, scale and padding.

import { persisted } from "./storage.js";
import { hasChosenSubject, subjectOf } from "./subjects.js";

export const MAX_SIDE = 4096;
export const USUAL_OPTIONS = { size: "own", scale: "auto", padding: "false", zoom: "fit", backdrop: "dark" };
export const options = persisted("options", { ...USUAL_OPTIONS, drawer: "auto" });

/** @type {Protocol.Pair} */
const SCENE_SIZE = [640, 480];
/** Shows that nothing is drawn past the offset. */
const MARGIN = 16;

/** @typedef {Pick<Protocol.Drawing, "size" | "scale" | "subject" | "padding">} View */

/**
 * Undefined unless it is a size such as "390x844".
 * @param {string} text
 * @returns {Protocol.Pair | undefined}
 */
export function sizeOf(text) {
  const sides = text.split("x").map(Number);
  return sides.length === 2 && sides.every((side) => side >= 1 && side <= MAX_SIDE) ? [sides[0], sides[1]] : undefined;
}

/**
 * In points.
 * @param {Protocol.Effect} effect
 * @returns {Protocol.Pair}
 */
export function ownSizeOf(effect) {
  if (effect.kind === "scene") return SCENE_SIZE;
  if (effect.frame && !effect.subject && !hasChosenSubject()) return effect.frame;
  const { pixels, scale } = subjectOf(effect);
  return [pixels[0] / scale, pixels[1] / scale];
}

/**
 * The detail view's.
 * @param {Protocol.Effect} effect
 * @returns {View}
 */
export function viewOf(effect) {
  const size = sizeOf(options.size) ?? ownSizeOf(effect);
  const padding = options.padding === "true" ? Math.ceil(Math.max(...effect.maxSampleOffset)) + MARGIN : 0;
  const wanted = Number(options.scale) || devicePixelRatio;
  // A margin is rounded on each side.
  const largest = (MAX_SIDE - (padding ? 2 : 0)) / (Math.max(...size) + 2 * padding);
  const scale = wanted <= largest ? wanted : Math.floor(largest) || largest;
  return { size, scale, padding, subject: subjectOf(effect).id };
}
