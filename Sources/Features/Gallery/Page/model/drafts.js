// The chains that the user is rearranging, and the steps that are switched off.

import { refresh } from "../refresh.js";
import { linkedChain, stepParameter } from "./chain.js";
import { library, setLibrary } from "./library.js";
import { defaultOf } from "./notation.js";
import { persistedTable } from "./storage.js";
import { forgetValues, setValue, valueOf } from "./values.js";

/** No function's name has a hyphen. */
export const NEW_CHAIN = "new-chain";
export const STEP_LIMIT = 16;

/**
 * @typedef {{ effects: string[], shared: string[] }} Draft Its params have their effects' own defaults.
 * @typedef {{ effect: Protocol.Effect, values: Map<string, string>, isOff: boolean }} EditedStep
 */

/** @type {Record<string, Draft | undefined>} */
export const drafts = persistedTable("drafts");
/**
 * Each chain's steps that are off, counted from 0.
 * @type {Record<string, number[] | undefined>}
 */
export const offSteps = persistedTable("off");
/** @type {Protocol.Library} */
let served;

/**
 * Sets the library, with its chains and the drafts among its effects.
 * @param {Protocol.Library} latest
 */
export function setServedLibrary(latest) {
  served = latest;
  const { effects, chains } = served;
  const linked = [...chains, { name: NEW_CHAIN, title: "New chain" }].flatMap((chain) => {
    const draft = drafts[chain.name];
    const drafted = draft && linkedChain(listingOf(draft, chain), effects);
    return drafted ?? ("steps" in chain ? linkedChain(chain, effects) : undefined) ?? [];
  });
  setLibrary({ ...served, effects: [...linked, ...effects] });
  refresh();
}

/** The effects that a step may be. */
export function stepChoices() {
  return served.effects.filter(({ kind }) => kind !== "scene");
}

/**
 * Undefined goes back to the catalog's chain. Its values start afresh.
 * @param {string} name
 * @param {Draft} [draft]
 */
export function setDraft(name, draft) {
  drafts[name] = draft;
  offSteps[name] = undefined;
  forgetValues(name);
  setServedLibrary(served);
}

/**
 * Rearranges a chain, or starts one from an effect. The values stay with their steps. Returns the chain's name.
 * @param {Protocol.Effect} effect
 * @param {(steps: EditedStep[], shared: Set<string>) => void} edit
 */
export function editChain(effect, edit) {
  const steps = (effect.links ?? [effect]).map((link, index) => {
    const source = (/** @type {Protocol.Parameter} */ own) =>
      effect.links ? stepParameter(effect, index, own.name) : own;
    const values = new Map(link.parameters.map((own) => [own.name, valueOf(effect, source(own))]));
    return { effect: link, values, isOff: offSteps[effect.name]?.includes(index) ?? false };
  });
  const names = effect.links ? effect.parameters.map(({ name }) => name) : [];
  const shared = new Set(
    names.filter((name) => !name.includes(".") && !names.some((other) => other.endsWith(`.${name}`))),
  );
  edit(steps, shared);

  const name = effect.links ? effect.name : NEW_CHAIN;
  const links = steps.map((step) => step.effect);
  setDraft(name, {
    effects: links.map((link) => link.name),
    shared: [...shared].filter((own) => canShare(own, links)),
  });
  offSteps[name] = steps.flatMap(({ isOff }, index) => (isOff ? index : []));
  const chain = /** @type {Protocol.Effect} */ (library?.effects.find((candidate) => candidate.name === name));
  // Last to first, so that a shared param takes the earliest step's value.
  for (const [index, { values }] of [...steps.entries()].reverse()) {
    for (const [own, text] of values) setValue(chain, stepParameter(chain, index, own), text);
  }
  return name;
}

/**
 * Whether several steps have a param of this name, and all of one type.
 * @param {string} name
 * @param {Protocol.Effect[]} links
 */
export function canShare(name, links) {
  const types = links.flatMap(({ parameters }) => parameters.find((parameter) => parameter.name === name)?.type ?? []);
  return types.length > 1 && new Set(types).size === 1 && types[0] !== "data";
}

/**
 * What a chain's catalog item would say. A value is left out if it is its effect's default, and the item never set it.
 * @param {Protocol.Effect} chain
 * @param {(parameter: Protocol.Parameter) => string} value
 */
export function savedFormOf(chain, value) {
  const shared = chain.parameters.filter(({ name }) => !name.includes(".")).map((own) => [own.name, value(own)]);
  const steps = (chain.links ?? []).map((link, index) => {
    const settings = link.parameters.flatMap((own) => {
      const parameter = stepParameter(chain, index, own.name);
      const isSet = value(parameter) !== defaultOf(own) || chain.steps?.[index].set.includes(own.name);
      return parameter.name !== own.name && isSet ? [[own.name, value(parameter)]] : [];
    });
    return { effect: link.name, settings: Object.fromEntries(settings) };
  });
  return { shared: Object.fromEntries(shared), steps };
}

/** @param {Draft} draft @param {Partial<Protocol.Chain> & { name: string }} base @returns {Protocol.Chain} */
function listingOf({ effects, shared }, base) {
  const links = effects.flatMap((name) => stepChoices().find((effect) => effect.name === name) ?? []);
  const names = shared.filter((name) => canShare(name, links));
  const all = links.flatMap(({ parameters }) => parameters);
  const own = links.flatMap(({ parameters }, index) =>
    parameters.filter(({ name }) => !names.includes(name)).map((one) => ({ ...one, name: `${index + 1}.${one.name}` })),
  );
  const offset = (/** @type {number} */ axis) => links.reduce((sum, link) => sum + link.maxSampleOffset[axis], 0);
  return {
    subject: links[0]?.subject,
    ...base,
    kind: "chain",
    interaction: links.find(({ interaction }) => interaction !== "none")?.interaction ?? "none",
    maxSampleOffset: [offset(0), offset(1)],
    parameters: [...names.flatMap((name) => all.find((parameter) => parameter.name === name) ?? []), ...own],
    steps: effects.map((effect) => ({ effect, set: [] })),
  };
}
