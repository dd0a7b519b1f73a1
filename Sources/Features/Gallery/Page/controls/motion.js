// The two ends, the curve and the timing of a param that is played.

import { make, setAttributes } from "../dom.js";
import { CURVES, motionOf, motionText } from "../model/motion.js";
import { defaultOf } from "../model/notation.js";
import { menuControl } from "./choice.js";
import { numberControl, sliderRange } from "./number.js";
import { controlFor, limitsOf } from "./parameter.js";

/**
 * A motion over a number's whole slider, or else from the default to the value.
 * @param {Protocol.Parameter} parameter
 * @param {string} value
 */
export function firstMotion(parameter, value) {
  const { low, high } = sliderRange(limitsOf(parameter, Number(parameter.default), 0));
  const [from, to] = parameter.type === "float" ? [`${low}`, `${high}`] : [defaultOf(parameter) || value, value];
  return motionText({ from, to, curve: "ease-in-out", duration: 1, bounce: 0.3 });
}

/** @param {Protocol.Parameter} parameter @param {Controls.Change} change @returns {Controls.Control} */
export function motionControl(parameter, change) {
  const { name } = parameter;
  /** @type {import("../model/motion.js").Motion} */
  let motion;
  /** @param {"from" | "to" | "curve" | "duration" | "bounce"} key @returns {Controls.Change} */
  const edit = (key) => (text) => text && change(motionText({ ...motion, [key]: text }));
  const parts = {
    from: controlFor({ ...parameter, name: `${name} from` }, edit("from")),
    to: controlFor({ ...parameter, name: `${name} to` }, edit("to")),
    curve: menuControl(
      `${name} curve`,
      CURVES.map((id) => ({ id, title: id })),
      edit("curve"),
    ),
    duration: numberControl(`${name} seconds`, { min: 0.05, max: 10, step: 0.05, start: 1 }, edit("duration")),
    bounce: numberControl(`${name} bounce`, { min: -0.9, max: 0.9, step: 0.05, start: 0 }, edit("bounce")),
  };
  const lines = Object.entries(parts).map(([key, { element }]) =>
    make("div", { class: "line" }, make("span", { class: "hint", "aria-hidden": "true" }, key), element),
  );
  return {
    element: make("div", { class: "lines motion" }, ...lines),
    show(text) {
      motion = motionOf(text) ?? motion;
      for (const [key, value] of Object.entries(motion))
        parts[/** @type {keyof typeof parts} */ (key)].show(`${value}`);
      setAttributes(lines[4], { hidden: motion.curve !== "spring" });
    },
  };
}
