// Params' values, in the notation of `--set`.

import { clamp } from "../numbers.js";

const COUNTS = new Map([
  ["float", 1],
  ["float2", 2],
  ["float3", 3],
  ["float4", 4],
  ["color", 4],
]);

/** @param {Protocol.Parameter} parameter */
export function defaultOf(parameter) {
  return `${parameter.default ?? ""}`;
}

/** @param {Protocol.Parameter} parameter */
export function isNumeric({ type }) {
  return COUNTS.has(type) || type.endsWith("Array");
}

/**
 * The components or elements, within the param's range, with colours premultiplied. Throws if the text is no such value.
 * @param {Protocol.Parameter} parameter
 * @param {string} text
 */
export function numbersOf({ name, type, min, max }, text) {
  const items = text.trim() ? text.split(",").map((item) => item.trim()) : [];
  const isColor = type.startsWith("color");
  const numbers = items.flatMap((item) => (isColor && item.startsWith("#") ? channelsOf(item) : Number(item || NaN)));
  if (type === "color" && numbers.length === 3) numbers.push(1);
  const fits = numbers.length === (COUNTS.get(type) ?? numbers.length) && !(isColor && numbers.length % 4);
  if (!fits || !numbers.every((number) => Number.isFinite(Math.fround(number)))) {
    throw new Error(`param '${name}' is a ${type}, which '${text}' is not`);
  }
  if (isColor)
    return numbers.map((number, at) => clamp(number, 0, 1) * (at % 4 < 3 ? clamp(numbers[at | 3], 0, 1) : 1));
  const limit = (/** @type {typeof min} */ limits, /** @type {number} */ at) =>
    Array.isArray(limits) ? limits[at] : limits;
  return numbers.map((number, at) => clamp(number, limit(min, at) ?? -Infinity, limit(max, at) ?? Infinity));
}

/**
 * The text that `numbersOf` reads as these.
 * @param {Protocol.Parameter} parameter
 * @param {number[]} numbers
 */
export function textOf({ type }, numbers) {
  if (!type.startsWith("color")) return numbers.join();
  return numbers.map((number, at) => clamp(at % 4 < 3 ? number / numbers[at | 3] || 0 : number, 0, 1)).join();
}

/**
 * The scale that a name such as `label@2x.png` gives.
 * @param {string} name
 */
export function scaleNamedBy(name) {
  return Number(/@([23])x(~\w+)?\.\w+$/i.exec(name)?.[1] ?? 1);
}

/** @param {string} hex */
function channelsOf(hex) {
  if (!/^#([0-9a-f]{6}|[0-9a-f]{8})$/i.test(hex)) return [NaN];
  return [1, 3, 5, 7].map((at) => parseInt(hex.slice(at, at + 2) || "ff", 16) / 255);
}
