// Chooses the control for a param.

import { make } from "../dom.js";
import { subjects } from "../model/library.js";
import { arrayControl } from "./array.js";
import { choiceControl, menuControl, switchControl, textControl } from "./choice.js";
import { colorControl } from "./color.js";
import { numberControl } from "./number.js";
import { vectorControl } from "./vector.js";

/** @param {Protocol.Parameter} parameter @param {Controls.Change} change @returns {Controls.Control} */
export function controlFor(parameter, change) {
  const { name, choices } = parameter;
  const starts = [parameter.default ?? []].flat().map(Number);
  switch (parameter.type) {
    case "float":
      return numberControl(name, limitsOf(parameter, starts[0], 0), change);
    case "float2":
    case "float3":
    case "float4":
      return vectorControl(
        name,
        starts.map((start, index) => limitsOf(parameter, start, index)),
        change,
      );
    case "color":
      return colorControl(name, change);
    case "floatArray": {
      const limits = limitsOf(parameter, Math.max(0, ...starts.map(Math.abs)), 0);
      return arrayControl(name, `${limits.min ?? 0}`, (label, own) => numberControl(label, limits, own), change);
    }
    case "colorArray":
      return arrayControl(name, "#ffffff", colorControl, change);
    case "image":
      return menuControl(name, [{ id: "", title: "Input" }, ...subjects()], change);
    case "data":
      return { element: make("span", { class: "hint" }, "Bytes are set with --set"), show() {} };
    case "text":
      if (!choices) return textControl(name, parameter.takes ?? "", change);
      if (choices.join() === "false,true") return switchControl(name, change);
      return choiceControl(
        name,
        choices.map((id) => ({ id, title: id })),
        change,
      );
  }
}

/** @param {Protocol.Parameter} parameter @param {number} start @param {number} index @returns {Controls.Limits} */
export function limitsOf(parameter, start, index) {
  const [min, max, step] = [parameter.min, parameter.max, parameter.step].map(
    (limit) => (Array.isArray(limit) ? limit[index] : limit) ?? null,
  );
  return { min, max, step, start };
}

/**
 * A named row of a panel.
 * @param {string} name
 * @param {HTMLElement} element
 */
export function row(name, element) {
  return make("div", { class: "row" }, make("span", { class: "name", "aria-hidden": "true" }, name), element);
}
