// A view's clock and touch. Until someone touches it, an effect gets simulated touches as a demonstration.

import { stepsOf } from "./chain.js";
import { offSteps } from "./drafts.js";
import { interactionOf, reads } from "./library.js";
import { hasMotion, valuesAt } from "./values.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** As in `stitchfx render`. */
const START_TIME = 1;
const STILL_TAP_AGE = 0.35;
const TAP_PERIOD = 2.8;
const SCENE_PAUSE = 1.5;
/** @type {Protocol.Pair[]} */
const TAP_PLACES = [
  [0.5, 0.5],
  [0.3, 0.38],
  [0.68, 0.6],
  [0.42, 0.68],
  [0.64, 0.34],
];

/**
 * @typedef {object} Playback
 * @property {number} time
 * @property {Touch} [touch]
 *
 * @typedef {object} Touch
 * @property {Protocol.Pair} place As fractions of the view.
 * @property {number} time When it began, or when a drag ended.
 * @property {boolean} [isHeld] A drag's age stays 0 for as long as it lasts.
 * @property {boolean} [isDrag]
 */

/** @returns {Playback} */
export function newPlayback() {
  return { time: START_TIME };
}

/**
 * An age at which a still shows a tap's result.
 * @param {Protocol.Effect} effect
 */
export function stillAge(effect) {
  return effect.duration ? 0.52 * effect.duration : STILL_TAP_AGE;
}

/**
 * @param {Protocol.Effect} effect
 * @param {Playback} playback
 * @returns {{ place: Protocol.Pair, age: number }}
 */
export function touchOf(effect, { time, touch }) {
  if (touch) return { place: touch.place, age: touch.isHeld ? 0 : time - touch.time };
  switch (interactionOf(effect)) {
    case "none":
      return { place: TAP_PLACES[0], age: STILL_TAP_AGE };
    case "drag":
      return { place: [0.5 + 0.3 * Math.sin(0.53 * time), 0.5 + 0.24 * Math.sin(0.81 * time)], age: -1 };
    case "tap": {
      const period = effect.duration ? effect.duration + SCENE_PAUSE : TAP_PERIOD;
      const sinceFirst = time - START_TIME + stillAge(effect);
      const count = Math.max(Math.floor(sinceFirst / period), 0);
      return { place: TAP_PLACES[count % TAP_PLACES.length], age: sinceFirst - count * period };
    }
  }
}

/**
 * Whether time alone can change the picture.
 * @param {Protocol.Effect} effect
 */
export function isAnimated(effect) {
  return reads(effect, "time") || reads(effect, "touchAge") || reads(effect, "touch") || hasMotion(effect);
}

/**
 * @param {Protocol.Effect} effect
 * @param {Playback} playback
 * @param {import("./view.js").View} view
 * @param {number} [lastStep] The chain stops here, and this step is applied even if it is switched off.
 * @returns {import("../link/live-picture.js").Scene}
 */
export function fullSceneOf(effect, playback, view, lastStep = Infinity) {
  const { place, age } = touchOf(effect, playback);
  const isOn = (/** @type {number} */ index) => index < lastStep && !offSteps[effect.name]?.includes(index);
  const steps = stepsOf(effect, valuesAt(effect, playback.time)).filter(
    (_, index) => index === lastStep || isOn(index),
  );
  if (effect.kind === "scene" && playback.touch?.isDrag) steps[0].settings.followsTouch = "true";
  return {
    ...view,
    steps,
    time: playback.time,
    touch: [place[0] * view.size[0], place[1] * view.size[1]],
    touchAge: Math.min(age, effect.duration ?? Infinity),
  };
}

/**
 * The scene with unused uniforms zeroed, so that equal pictures have equal scenes.
 * @param {Protocol.Effect} effect
 * @param {Playback} playback
 * @param {import("./view.js").View} view
 */
export function sceneOf(effect, playback, view) {
  const scene = fullSceneOf(effect, playback, view);
  if (!reads(effect, "time")) scene.time = 0;
  if (!reads(effect, "touch")) scene.touch = [0, 0];
  if (!reads(effect, "touchAge")) scene.touchAge = 0;
  return scene;
}
