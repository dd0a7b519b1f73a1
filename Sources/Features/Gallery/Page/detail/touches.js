// What a tap, a drag and a trace do, whether they come from a pointer, a key or a button.

import { connection } from "../link/connection.js";
import { interactionOf, isMetal } from "../model/library.js";
import { persistedTable } from "../model/storage.js";
import { stillAge, touchOf } from "../model/playback.js";
import { defaultOf } from "../model/notation.js";
import { setValue, valueOf } from "../model/values.js";
import { clamp } from "../numbers.js";
import { refresh } from "../refresh.js";

/** @typedef {import("./session.js").Session} Session */

const randomBelow = (/** @type {number} */ count) => Math.floor(Math.random() * count);

/** For each scene: its button's label, and the param that a tap sets at random. */
const GAMES = new Map([
  ["roulette", { label: "Spin", outcome: "number", roll: () => `${randomBelow(37)}` }],
  ["craps", { label: "Throw", outcome: "dice", roll: () => `${1 + randomBelow(6)},${1 + randomBelow(6)}` }],
  ["squeeze", { label: "Squeeze" }],
]);
/**
 * Each scene's last random outcome, to tell it from one that the user chose.
 * @type {Record<string, string | undefined>}
 */
const rolled = persistedTable("rolled");

/** @param {Protocol.Effect} effect */
function gameOf(effect) {
  return effect.kind === "scene" ? GAMES.get(effect.name) : undefined;
}

/** @param {Protocol.Effect} effect */
export function tapLabel(effect) {
  return gameOf(effect)?.label ?? "Tap";
}

/** @param {Protocol.Effect} effect */
export function takesDrags(effect) {
  if (effect.kind === "scene") return effect.parameters.some(({ name }) => name === "followsTouch");
  return interactionOf(effect) === "drag";
}

/** @param {Session} session */
export function touchPlace({ effect, playback }) {
  return touchOf(effect, playback).place;
}

/**
 * While paused, the tap is dated slightly in the past, so that its result is visible.
 * @param {Session} session
 * @param {Protocol.Pair} place
 */
export function tap({ effect, playback, isPlaying }, place) {
  playback.touch = { place, time: playback.time - (isPlaying ? 0 : stillAge(effect)) };
  const game = gameOf(effect);
  const outcome = effect.parameters.find(({ name }) => name === game?.outcome);
  if (outcome && game?.roll && [defaultOf(outcome), rolled[effect.name]].includes(valueOf(effect, outcome))) {
    const result = game.roll();
    rolled[effect.name] = result;
    setValue(effect, outcome, result);
  }
  refresh();
}

/**
 * Moves the touch, and holds it down if the effect takes drags.
 * @param {Session} session
 * @param {Protocol.Pair} to
 */
export function moveTouch({ effect, playback }, to) {
  const isDrag = takesDrags(effect);
  const time = playback.time - touchOf(effect, playback).age;
  playback.touch = { place: [clamp(to[0], 0, 1), clamp(to[1], 0, 1)], time, isDrag, isHeld: isDrag };
  refresh();
}

/**
 * Releases a held touch, and returns whether there was one.
 * @param {Session} session
 */
export function release({ playback: { touch, time } }) {
  if (!touch?.isHeld) return false;
  Object.assign(touch, { isHeld: false, time });
  refresh();
  return true;
}

/**
 * Lets go of a held touch, or else taps where the touch is.
 * @param {Session} session
 */
export function press(session) {
  if (!release(session)) tap(session, touchPlace(session));
}

/**
 * Traces a pixel. A trace is of one frame, so this pauses playback.
 * @param {Session} session
 * @param {Protocol.Pair} place
 */
export function trace(session, place) {
  if (!canTrace(session)) return;
  session.isPlaying = false;
  session.tracedPlace = place;
}

/** @param {Session} session */
export function canTrace({ inspected }) {
  return !!connection.server && isMetal(inspected);
}
