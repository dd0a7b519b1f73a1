// A control for each of the effect's params, under its step if it is a chain's.

import { firstMotion, motionControl } from "../controls/motion.js";
import { controlFor, row } from "../controls/parameter.js";
import { changeDetector, find, iconButton, make, setAttributes, setChildren } from "../dom.js";
import { canShare, editChain, stepChoices } from "../model/drafts.js";
import { subjects } from "../model/library.js";
import { motionOf } from "../model/motion.js";
import { defaultOf, isNumeric } from "../model/notation.js";
import { setValue, valueOf } from "../model/values.js";
import { stepAdder, stepHeader } from "./steps.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {{ element: HTMLElement, update?: () => void }} Part */

const panel = find("div", "parameters");
const parametersChanged = changeDetector();
const effectChanged = changeDetector();
/** @type {Part[]} */
let parts = [];

/** @param {Session} session */
export function updateParameters(session) {
  const { effect } = session;
  // A rebuild with the same params keeps the controls, and so a drag or the focus.
  const shape = () => [effect.name, effect.parameters, effect.steps, subjects(), stepChoices().map(({ name }) => name)];
  if (effectChanged(session, effect, subjects().at(-1)) && parametersChanged(session, JSON.stringify(shape())))
    build(session);
  for (const part of parts) part.update?.();
}

/** @param {Session} session */
function build(session) {
  const { parameters, links, kind } = session.effect;
  const rows = (/** @type {(name: string) => boolean} */ isOwn) =>
    parameters.filter(({ name }) => isOwn(name)).map((parameter) => parameterRow(session, parameter));
  parts = rows((name) => !name.includes("."));
  links?.forEach((_, index) =>
    parts.push(stepHeader(session, index), ...rows((name) => name.startsWith(`${index + 1}.`))),
  );
  if (!parts.length) parts.push({ element: make("p", { class: "remark" }, "This effect has no params.") });
  if (kind !== "scene") parts.push(stepAdder(session));
  setChildren(
    panel,
    parts.map(({ element }) => element),
  );
}

/** @param {Session} session @param {Protocol.Parameter} parameter @returns {Part} */
function parameterRow(session, parameter) {
  const value = () => valueOf(session.effect, parameter);
  const change = (/** @type {string} */ text) => setValue(session.effect, parameter, text);
  const name = parameter.name.slice(parameter.name.indexOf(".") + 1);
  const plain = controlFor(parameter, change);
  const element = row(name, plain.element);
  let control = plain;
  let resting = defaultOf(parameter);

  const play = iconButton("curve", `Play ${parameter.name} by a curve`, () => {
    if (motionOf(value())) return change(resting);
    resting = value();
    change(firstMotion(parameter, resting));
    session.playback.time = 0;
    session.isPlaying = true;
  });
  const isShared = name === parameter.name;
  const share = iconButton("link", `One ${name} for all steps`, () => {
    const text = value();
    editChain(session.effect, (steps, shared) => {
      if (!shared.delete(name)) shared.add(name);
      for (const { values } of steps) if (values.has(name)) values.set(name, text);
    });
  });
  setAttributes(share, { "aria-pressed": `${isShared}` });
  if (canShare(name, session.effect.links ?? [])) element.firstElementChild?.after(share);
  if (isNumeric(parameter)) element.append(play);

  const valueChanged = changeDetector();
  function update() {
    const text = value();
    if (!valueChanged(text)) return;
    const isPlayed = !!motionOf(text);
    if (isPlayed === (control === plain)) {
      const next = isPlayed ? motionControl(parameter, change) : plain;
      control.element.replaceWith(next.element);
      control = next;
    }
    control.show(text);
    setAttributes(play, { "aria-pressed": `${isPlayed}`, disabled: !text });
    setAttributes(element, { "data-edited": text !== defaultOf(parameter) });
  }
  return { element, update };
}
