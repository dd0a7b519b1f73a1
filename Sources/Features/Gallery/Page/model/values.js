// The params' values that the user has changed, as `--set` text or as motions. A card and the detail view share them.

import { refresh } from "../refresh.js";
import { motionOf, valueAt } from "./motion.js";
import { defaultOf } from "./notation.js";
import { persistedTable } from "./storage.js";

/** @type {Record<string, string | undefined>} */
const changes = persistedTable("values");

/**
 * A param that changes type starts afresh.
 * @param {Protocol.Effect} effect
 * @param {Protocol.Parameter} parameter
 */
function keyOf(effect, parameter) {
  return `${effect.name} ${parameter.name} ${parameter.type}`;
}

/** @param {Protocol.Effect} effect @param {Protocol.Parameter} parameter */
export function valueOf(effect, parameter) {
  return changes[keyOf(effect, parameter)] ?? defaultOf(parameter);
}

/**
 * Gives each param's value at a moment.
 * @param {Protocol.Effect} effect
 * @param {number} time
 */
export function valuesAt(effect, time) {
  return (/** @type {Protocol.Parameter} */ parameter) => valueAt(parameter, valueOf(effect, parameter), time);
}

/**
 * Gives each param's value to save. One that is played keeps its default.
 * @param {Protocol.Effect} effect
 */
export function lastingValues(effect) {
  return (/** @type {Protocol.Parameter} */ parameter) =>
    motionOf(valueOf(effect, parameter)) ? defaultOf(parameter) : valueOf(effect, parameter);
}

/** @param {Protocol.Effect} effect @param {Protocol.Parameter} parameter @param {string} text */
export function setValue(effect, parameter, text) {
  if (text === defaultOf(parameter)) delete changes[keyOf(effect, parameter)];
  else changes[keyOf(effect, parameter)] = text;
  refresh();
}

/** @param {string} name An effect's. */
export function forgetValues(name) {
  for (const key of Object.keys(changes)) if (key.startsWith(`${name} `)) delete changes[key];
  refresh();
}

/** @param {Protocol.Effect} effect */
export function changedParameters(effect) {
  return effect.parameters.filter((parameter) => valueOf(effect, parameter) !== defaultOf(parameter));
}

/** @param {Protocol.Effect} effect */
export function hasMotion(effect) {
  return changedParameters(effect).some((parameter) => motionOf(valueOf(effect, parameter)));
}

/**
 * Drops changes that now equal the default, so that those params follow the catalog again.
 * @param {Protocol.Effect} effect
 */
export function dropSavedValues(effect) {
  for (const parameter of effect.parameters) setValue(effect, parameter, valueOf(effect, parameter));
}
