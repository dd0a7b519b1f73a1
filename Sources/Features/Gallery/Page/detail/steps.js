// The controls that add, move, remove and switch off a chain's steps.

import { addressOf } from "../address.js";
import { menuControl, switchControl } from "../controls/choice.js";
import { iconButton, make, setAttributes } from "../dom.js";
import { connection } from "../link/connection.js";
import { STEP_LIMIT, editChain, offSteps, stepChoices } from "../model/drafts.js";
import { isMetal, titleOf } from "../model/library.js";
import { refresh } from "../refresh.js";
import { touchPlace, trace } from "./touches.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./parameters.js").Part} Part */

/** @param {Session} session @param {number} index @returns {Part} */
export function stepHeader(session, index) {
  const { name, links = [] } = session.effect;
  const label = `step ${index + 1}`;
  const isOff = () => offSteps[name]?.includes(index) ?? false;
  const power = switchControl(`Apply ${label}`, (isOn) => {
    const others = offSteps[name]?.filter((other) => other !== index) ?? [];
    offSteps[name] = isOn === "true" ? others : [...others, index];
    refresh();
  });
  const title = make(
    "button",
    { class: "plain name", title: "Show its source" },
    `${index + 1}  ${titleOf(links[index])}`,
  );
  title.onclick = () => {
    session.step = index;
    refresh();
  };
  const tracer = make("button", { class: "plain", "aria-label": `Trace ${label}` }, "Trace");
  tracer.hidden = !connection.server || !isMetal(links[index]);
  tracer.onclick = () => {
    session.step = index;
    trace(session, session.tracedPlace ?? touchPlace(session));
  };
  const up = iconButton("up", `Move ${label} earlier`, () =>
    editChain(session.effect, (steps) => steps.splice(index - 1, 0, ...steps.splice(index, 1))),
  );
  // A fill ignores its input, so nothing may come before it.
  up.disabled = index === 0 || links[index - 1].kind === "fill";
  const remove = iconButton("remove", `Remove ${label}`, () =>
    editChain(session.effect, (steps) => steps.splice(index, 1)),
  );
  remove.disabled = links.length === 1;
  const element = make("div", { class: "row step" }, title, tracer, up, remove, power.element);
  function update() {
    power.show(`${!isOff()}`);
    setAttributes(element, { "data-off": isOff() });
    setAttributes(title, { "aria-current": `${session.step === index}` });
  }
  return { element, update };
}

/**
 * Adds a step to the chain, or makes a new chain of the effect and another.
 * @param {Session} session
 * @returns {Part}
 */
export function stepAdder(session) {
  const effects = stepChoices().filter(({ kind }) => kind !== "fill");
  const choices = [{ id: "", title: "Add a step…" }, ...effects.map((one) => ({ id: one.name, title: titleOf(one) }))];
  const menu = menuControl("Add a step", choices, (chosen) => {
    menu.show("");
    const effect = stepChoices().find(({ name }) => name === chosen);
    if (!effect) return;
    const name = editChain(session.effect, (steps) => steps.push({ effect, values: new Map(), isOff: false }));
    if (name !== session.effect.name) location.hash = addressOf(name);
  });
  const hidden = !effects.length || (session.effect.links?.length ?? 1) >= STEP_LIMIT;
  return { element: make("div", { class: "row", hidden }, menu.element) };
}
