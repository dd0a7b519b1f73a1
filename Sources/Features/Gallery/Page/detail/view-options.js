// The subject, size, scale, padding, backdrop and touch of the view.

import { choiceControl, menuControl, switchControl } from "../controls/choice.js";
import { onNumberEntered, showNumber } from "../controls/number.js";
import { row } from "../controls/parameter.js";
import { changeDetector, find, setAttributes, setChildren } from "../dom.js";
import { connection } from "../link/connection.js";
import { interactionOf, subjects } from "../model/library.js";
import { chooseSubject, chosenSubjectID, useOwnPicture } from "../model/subjects.js";
import { MAX_SIDE, options, sizeOf } from "../model/view.js";
import { notifyFailure } from "../notices.js";
import { clamp, roundToDigits } from "../numbers.js";
import { refresh } from "../refresh.js";
import { moveTouch, touchPlace } from "./touches.js";

/** @typedef {keyof typeof options} Key */

const PHONES = [
  { id: "375x667", title: "iPhone SE", scale: "2.0" },
  { id: "390x844", title: "iPhone 14", scale: "3.0" },
  { id: "393x852", title: "iPhone 16", scale: "3.0" },
  { id: "402x874", title: "iPhone 17", scale: "3.0" },
  { id: "440x956", title: "iPhone 17 Pro Max", scale: "3.0" },
  { id: "820x1180", title: "iPad Air 11″", scale: "2.0" },
];
/** @type {Partial<Record<Key, Record<string, string>>>} */
const CHOICES = {
  scale: { auto: "Auto", "1.0": "1×", "2.0": "2×", "3.0": "3×" },
  backdrop: { light: "Light", dark: "Dark", checkered: "Checkered" },
  drawer: { auto: "Your GPU", server: "The server" },
  zoom: { fit: "Fit", "1.0": "100%", "2.0": "200%", "4.0": "400%", "8.0": "800%", "24.0": "Pixels" },
  padding: { false: "", true: "" },
};

const choicesOf = (/** @type {Key} */ key) => Object.entries(CHOICES[key] ?? {}).map(([id, title]) => ({ id, title }));
const setter = (/** @type {Key} */ key) => (/** @type {string} */ text) => {
  options[key] = text;
  refresh();
};

const sizes = menuControl(
  "Size",
  [{ id: "own", title: "Its own" }, ...PHONES, { id: "custom", title: "Custom" }],
  (id) => {
    options.scale = PHONES.find((phone) => phone.id === id)?.scale ?? options.scale;
    setter("size")(id === "custom" ? sizeFields.map(({ value }) => value).join("x") : id);
  },
);
const controls = {
  scale: choiceControl("Scale", choicesOf("scale"), setter("scale")),
  padding: switchControl("Show what is drawn outside the view", setter("padding")),
  backdrop: choiceControl("Backdrop", choicesOf("backdrop"), setter("backdrop")),
  drawer: choiceControl("What draws moving pictures", choicesOf("drawer"), setter("drawer")),
  zoom: menuControl("Zoom", choicesOf("zoom"), setter("zoom")),
};
const chooser = find("input", "own-picture");
const sizeFields = [find("input", "width"), find("input", "height")];
const touchFields = [find("input", "touch-x"), find("input", "touch-y")];
const changed = {
  subjects: changeDetector(),
  subject: changeDetector(),
  options: changeDetector(),
  touch: changeDetector(),
};
/** @type {Controls.Control | undefined} */
let subjectControl;

/**
 * Whether an option can have this value.
 * @param {Key} key
 * @param {string} text
 */
export function isViewOption(key, text) {
  return key === "size" ? !!sizeOf(text) : Object.hasOwn(CHOICES[key] ?? {}, text);
}

/** @param {import("./session.js").Session} session */
export function updateViewOptions(session) {
  const { effect, playback, view } = session;
  if (changed.subjects(JSON.stringify(subjects()))) {
    subjectControl = menuControl("Subject", [{ id: "", title: "Automatic" }, ...subjects()], chooseSubject);
    setChildren(find("div", "subjects"), [subjectControl.element]);
  }
  if (changed.subject(subjectControl, chosenSubjectID())) subjectControl?.show(chosenSubjectID());
  setAttributes(find("div", "subject-row"), { hidden: effect.kind === "scene" });
  setAttributes(find("div", "touch-row"), { hidden: interactionOf(effect) === "none" });
  setAttributes(find("button", "untouch"), { "aria-disabled": `${!playback.touch}` });
  if (changed.options(JSON.stringify(options), view.size.join())) showOptions(view.size);

  const points = playback.touch?.place.map((fraction, axis) => `${Math.round(fraction * view.size[axis])}`);
  if (!changed.touch(session, view.size.join(), points?.join())) return;
  touchFields.forEach((field, axis) => {
    showNumber(field, points?.[axis] ?? "");
    onNumberEntered(field, (value) => {
      const [x, y] = touchPlace(session).map((old, other) => (other === axis ? value / view.size[axis] : old));
      moveTouch(session, [x, y]);
    });
  });
  find("button", "untouch").onclick = () => {
    playback.touch = undefined;
    refresh();
  };
}

/** @param {Protocol.Pair} size */
function showOptions(size) {
  for (const [key, control] of Object.entries(controls)) control.show(options[/** @type {Key} */ (key)]);
  sizes.show(options.size === "own" || PHONES.some(({ id }) => id === options.size) ? options.size : "custom");
  sizeFields.forEach((field, axis) => {
    showNumber(field, `${roundToDigits(size[axis], 5)}`);
    onNumberEntered(field, (value) => {
      setter("size")(size.map((side, other) => clamp(other === axis ? value : side, 1, MAX_SIDE)).join("x"));
    });
  });
}

sizeFields[0].before(sizes.element);
find("span", "frame-time").before(controls.zoom.element);
find("div", "touch-row").before(
  row("Scale", controls.scale.element),
  row("Padding", controls.padding.element),
  row("Backdrop", controls.backdrop.element),
  connection.server ? row("Drawn by", controls.drawer.element) : "",
);

find("button", "choose-picture").onclick = () => chooser.click();
chooser.onchange = () => {
  const file = chooser.files?.[0];
  if (file) useOwnPicture(file).catch(notifyFailure);
  chooser.value = "";
};
