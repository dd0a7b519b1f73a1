// A param that a curve or a spring plays, in the notation of `--animate`. It goes there, rests, and comes back.

import { numbersOf, textOf } from "./notation.js";

/** @typedef {{ from: string, to: string, curve: string, duration: number, bounce: number }} Motion */

/** Each one's control points. */
const BEZIERS = new Map([
  ["linear", [0, 0, 1, 1]],
  ["ease-in", [0.42, 0, 1, 1]],
  ["ease-out", [0, 0, 0.58, 1]],
  ["ease-in-out", [0.42, 0, 0.58, 1]],
]);
export const CURVES = [...BEZIERS.keys(), "spring"];
const REST_SECONDS = 0.5;
const NOTATION = /^(.+?)\.\.(.+):(?:spring\(([\d.]+),(-?[\d.]+)\)|([a-z-]+)@0\+([\d.]+))$/;

/**
 * Undefined for any other value.
 * @param {string} text
 * @returns {Motion | undefined}
 */
export function motionOf(text) {
  const [, from, to, period, bounce = "0", curve = "spring", length] = NOTATION.exec(text) ?? [];
  const motion = { from, to, curve, duration: Number(period ?? length), bounce: Number(bounce) };
  return CURVES.includes(curve) && motion.duration > 0 && Math.abs(motion.bounce) < 1 ? motion : undefined;
}

/** @param {Motion} motion */
export function motionText({ from, to, curve, duration, bounce }) {
  return `${from}..${to}:${curve === "spring" ? `spring(${duration},${bounce})` : `${curve}@0+${duration}`}`;
}

/**
 * The value at a moment. A list keeps the length of the end that it is leaving.
 * @param {Protocol.Parameter} parameter
 * @param {string} text A motion, or any other value.
 * @param {number} time
 */
export function valueAt(parameter, text, time) {
  const motion = motionOf(text);
  if (!motion) return text;
  const points = BEZIERS.get(motion.curve);
  const spring = springOf(motion);
  const leg = (points ? motion.duration : spring.settlingTime) + REST_SECONDS;
  const ends = [motion.from, motion.to].map((end) => numbersOf(parameter, end));
  const [from, to] = Math.floor(time / leg) % 2 ? ends.reverse() : ends;
  const progress = points ? bezierAt(points, Math.min((time % leg) / motion.duration, 1)) : spring.at(time % leg);
  return textOf(
    parameter,
    from.map((start, at) => Math.fround(start + ((to[at] ?? start) - start) * progress)),
  );
}

/** @param {number[]} points @param {number} fraction */
function bezierAt([x1, y1, x2, y2], fraction) {
  if (fraction <= 0 || fraction >= 1) return fraction;
  /** @type {(first: number, second: number, t: number) => number} */
  const cubic = (first, second, t) => 3 * t * (1 - t) * ((1 - t) * first + t * second) + t ** 3;
  let t = 0.5;
  for (let step = 0.25; step > 1e-9; step /= 2) t += cubic(x1, x2, t) < fraction ? step : -step;
  return cubic(y1, y2, t);
}

/**
 * SwiftUI's spring, let go from rest at 0 towards 1.
 * @param {Motion} motion
 */
function springOf({ duration, bounce }) {
  const ratio = bounce >= 0 ? 1 - bounce : 1 / (1 + bounce);
  const decay = (ratio * 2 * Math.PI) / duration;
  const damped = (Math.sqrt(Math.abs(1 - ratio ** 2)) * 2 * Math.PI) / duration;
  /** @param {number} t */
  function at(t) {
    if (ratio === 1) return 1 - Math.exp(-decay * t) * (1 + decay * t);
    if (ratio < 1) return 1 - Math.exp(-decay * t) * (Math.cos(damped * t) + (decay * Math.sin(damped * t)) / damped);
    const [slow, fast] = [Math.exp((damped - decay) * t), Math.exp(-(damped + decay) * t)];
    return 1 - (slow + fast) / 2 - (decay * (slow - fast)) / (2 * damped);
  }
  // Within half a percent of its target.
  return { at, settlingTime: 7.5 / (ratio > 1 ? decay - damped : decay) };
}
