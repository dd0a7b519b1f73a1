// A chain is shown as an effect whose params are its steps'.

import { defaultOf } from "./notation.js";

/**
 * The chain with its steps' effects, and the state that follows from theirs. Undefined if one of them is missing.
 * @param {Protocol.Chain} chain
 * @param {Protocol.Effect[]} effects
 * @returns {Protocol.Effect | undefined}
 */
export function linkedChain(chain, effects) {
  const links = chain.steps.flatMap((step) => effects.find(({ name }) => name === step.effect) ?? []);
  if (links.length < chain.steps.length) return undefined;
  const states = links.map(({ state }) => state);
  return {
    ...chain,
    links,
    reads: links.flatMap(({ reads }) => reads ?? []),
    revision: links.reduce((sum, { revision }) => sum + revision, 0),
    state: states.includes("stale") ? "stale" : states.includes("building") ? "building" : "current",
    diagnostics: [...new Set(links)].flatMap(({ diagnostics }) => diagnostics),
    frame: links[0].frame,
    canSaveDefaults: false,
  };
}

/**
 * The chain's param that gives one of a step's its value: its own, or else the one that steps share.
 * @param {Protocol.Effect} chain
 * @param {number} index
 * @param {string} name
 */
export function stepParameter({ parameters }, index, name) {
  const named = (/** @type {string} */ wanted) => parameters.find((parameter) => parameter.name === wanted);
  return /** @type {Protocol.Parameter} */ (named(`${index + 1}.${name}`) ?? named(name));
}

/**
 * An effect's one step, or each of a chain's, with the values that differ from its effect's defaults.
 * @param {Protocol.Effect} effect
 * @param {(parameter: Protocol.Parameter) => string} value
 * @returns {GPU.Step[]}
 */
export function stepsOf(effect, value) {
  return (effect.links ?? [effect]).map((link, index) => {
    const values = link.parameters.flatMap((own) => {
      const text = value(effect.links ? stepParameter(effect, index, own.name) : own);
      return text === defaultOf(own) ? [] : [[own.name, text]];
    });
    return { effect: link, settings: Object.fromEntries(values) };
  });
}
