// Pointer and keyboard input on the preview.

import { find } from "../dom.js";
import { announce } from "../notices.js";
import { clamp } from "../numbers.js";
import { moveTouch, press, release, takesDrags, tap, touchPlace, trace } from "./touches.js";
import { seek } from "./transport.js";

/** @typedef {import("./session.js").Session} Session */

/** In CSS pixels. A shorter move counts as a tap. */
const DRAG_THRESHOLD = 4;
const TIME_STEP = 1 / 60;
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

const surface = find("div", "surface");

/** @param {Session} session */
export function listenToPreview(session) {
  /** @type {PointerEvent | undefined} */
  let down;
  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    if (event.altKey) return trace(session, placeOf(event));
    down = event;
    surface.setPointerCapture(event.pointerId);
    if (takesDrags(session.effect) && session.effect.kind !== "scene") moveTouch(session, placeOf(event));
    else tap(session, placeOf(event));
  };
  surface.onpointermove = (event) => {
    if (event.pointerId !== down?.pointerId) return;
    const isDrag = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= DRAG_THRESHOLD;
    if (isDrag || session.playback.touch?.isHeld) moveTouch(session, placeOf(event));
  };
  surface.onpointerup = surface.onpointercancel = () => {
    if (down) release(session);
    down = undefined;
  };
  surface.onkeydown = (event) => {
    if (!event.metaKey && !event.ctrlKey && !event.altKey && handleKey(event, session)) event.preventDefault();
  };
}

/** @param {PointerEvent} event @returns {Protocol.Pair} */
function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = find("span", "view-box").getBoundingClientRect();
  return [clamp((clientX - left) / width, 0, 1), clamp((clientY - top) / height, 0, 1)];
}

/**
 * Returns whether the key was handled.
 * @param {KeyboardEvent} event
 * @param {Session} session
 */
function handleKey({ key, shiftKey }, session) {
  const arrow = ARROWS.get(key);
  if (arrow)
    nudge(
      session,
      arrow.map((sign) => sign * (shiftKey ? 1 : 16)),
    );
  else if (key === "Enter") press(session);
  else if (key === " ") session.isPlaying = !session.isPlaying;
  else if (key === "," || key === ".") seek(session, session.playback.time + (key === "." ? TIME_STEP : -TIME_STEP));
  else if (key.toLowerCase() === "t") find("button", "trace").click();
  else if (key.toLowerCase() === "c") find("button", "compare").click();
  else return false;
  return true;
}

/**
 * Moves the traced pixel if there is one, and else the touch.
 * @param {Session} session
 * @param {number[]} points
 */
function nudge(session, points) {
  const { size } = session.view;
  const from = session.tracedPlace ?? touchPlace(session);
  const [x, y] = size.map((side, axis) => clamp(from[axis] * side + points[axis], 0, side));
  if (session.tracedPlace) return trace(session, [x / size[0], y / size[1]]);
  moveTouch(session, [x / size[0], y / size[1]]);
  announce(`Touch at ${Math.round(x)}, ${Math.round(y)}`);
}
