// Controls for words: a few choices, a switch, or free text.

import { make } from "../dom.js";

let groupCount = 0;

/**
 * @param {string} label
 * @param {{ id: string, title: string }[]} choices
 * @param {Controls.Change} change
 * @returns {Controls.Control}
 */
export function choiceControl(label, choices, change) {
  const name = `choice-${++groupCount}`;
  const radios = choices.map(({ id }) => make("input", { type: "radio", name, value: id }));
  for (const radio of radios) radio.onchange = () => change(radio.value);
  const segments = choices.map(({ title }, index) => make("label", {}, radios[index], make("span", {}, title)));
  return {
    element: make("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...segments),
    show: (text) => radios.forEach((radio) => (radio.checked = radio.value === text)),
  };
}

/**
 * As `choiceControl`, for a longer list.
 * @param {string} label
 * @param {{ id: string, title: string }[]} choices
 * @param {Controls.Change} change
 * @returns {Controls.Control}
 */
export function menuControl(label, choices, change) {
  const items = choices.map(({ id, title }) => make("option", { value: id }, title));
  const element = make("select", { "aria-label": label }, ...items);
  element.onchange = () => change(element.value);
  return { element, show: (text) => (element.value = text) };
}

/** @param {string} label @param {Controls.Change} change @returns {Controls.Control} */
export function switchControl(label, change) {
  const element = make("input", { type: "checkbox", role: "switch", "aria-label": label });
  element.onchange = () => change(`${element.checked}`);
  return { element, show: (text) => (element.checked = text === "true") };
}

/** @param {string} label @param {string} hint @param {Controls.Change} change @returns {Controls.Control} */
export function textControl(label, hint, change) {
  const field = make("input", { type: "text", spellcheck: "false", "aria-label": `${label}: ${hint}` });
  field.onchange = () => change(field.value.trim());
  return {
    element: make("div", { class: "line" }, make("span", { class: "hint", "aria-hidden": "true" }, hint), field),
    show: (text) => (field.value = text),
  };
}
