// The controls under the preview: play, the scrubber, the touch's buttons, and the frame rate.

import { fillTrack, onNumberEntered, showNumber } from "../controls/number.js";
import { changeDetector, find, setAttributes, setText } from "../dom.js";
import { interactionOf } from "../model/library.js";
import { isAnimated } from "../model/playback.js";
import { clamp } from "../numbers.js";
import { refresh } from "../refresh.js";
import { picture } from "./session.js";
import { canTrace, press, takesDrags, touchPlace, trace, tapLabel } from "./touches.js";

/** @typedef {import("./session.js").Session} Session */

/** A day. A float holds later times too coarsely to animate. */
const MAX_TIME = 86_400;
const MIN_SCRUBBER_SECONDS = 10;
const RATE_WINDOW_MS = 1000;

const play = find("button", "play");
const scrubber = find("input", "scrubber");
const clock = find("input", "clock");
const buttons = { press: find("button", "press"), compare: find("button", "compare"), trace: find("button", "trace") };
const sessionChanged = changeDetector();
const timeChanged = changeDetector();
let stats = { since: 0, frames: 0, rate: 0, drawMs: 0 };

/** @param {Session} session @param {number} time */
export function seek(session, time) {
  session.playback.time = clamp(time, 0, MAX_TIME);
  session.isPlaying = false;
}

/** @param {Session} session */
export function updateTransport(session) {
  const { effect, playback } = session;
  const isStill = !isAnimated(effect);
  const isScene = effect.kind === "scene";
  const isPlaying = session.isPlaying && !isStill;
  if (sessionChanged(session)) addListeners(session);
  setAttributes(play, { "aria-label": isPlaying ? "Pause" : "Play", "data-playing": isPlaying });
  for (const element of [play, scrubber, clock]) setAttributes(element, { disabled: isStill });

  // A focused field that changed as it played could not be typed in, and a screen reader would never stop reading it.
  const isInUse = isPlaying && [scrubber, clock].some((element) => element === document.activeElement);
  const time = playback.time.toFixed(isPlaying ? 1 : 2);
  if (!isInUse && timeChanged(session, time)) {
    while (Number(scrubber.max) < Number(time)) scrubber.max = `${2 * Number(scrubber.max)}`;
    scrubber.value = time;
    scrubber.setAttribute("aria-valuetext", `${time} seconds`);
    fillTrack(scrubber);
    showNumber(clock, time);
  }

  setText(buttons.press, playback.touch?.isHeld && isScene ? "Let go" : tapLabel(effect));
  setAttributes(buttons.press, { hidden: interactionOf(effect) !== "tap" });
  setAttributes(buttons.compare, { hidden: isScene, "aria-pressed": `${session.isComparing}` });
  setAttributes(buttons.trace, { hidden: !canTrace(session), "aria-pressed": `${!!session.tracedPlace}` });
  setAttributes(find("div", "surface"), { "data-takes": takesDrags(effect) ? "drag" : interactionOf(effect) });
  setText(find("span", "frame-time"), frameTime(isPlaying));
}

/** @param {Session} session */
function addListeners(session) {
  scrubber.max = `${MIN_SCRUBBER_SECONDS}`;
  stats = { since: performance.now(), frames: picture.framesShown, rate: 0, drawMs: 0 };
  play.onclick = () => (session.isPlaying = !session.isPlaying);
  scrubber.oninput = () => seek(session, scrubber.valueAsNumber);
  onNumberEntered(clock, (time) => seek(session, time));
  buttons.press.onclick = () => press(session);
  buttons.compare.onclick = () => {
    session.isComparing = !session.isComparing && session.effect.kind !== "scene";
    refresh();
  };
  buttons.trace.onclick = () => {
    if (session.tracedPlace) session.tracedPlace = undefined;
    else trace(session, touchPlace(session));
    refresh();
  };
}

/**
 * Says what drew the picture, and how fast. While playing it changes once a second, so that it can be read.
 * @param {boolean} isPlaying
 */
function frameTime(isPlaying) {
  const { shown, framesShown } = picture;
  if (!shown) return "";
  const elapsed = performance.now() - stats.since;
  if (!isPlaying || elapsed >= RATE_WINDOW_MS) {
    const rate = isPlaying ? Math.round((1000 * (framesShown - stats.frames)) / elapsed) : 0;
    stats = { since: performance.now(), frames: framesShown, rate, drawMs: 0 };
  }
  const { header } = shown;
  stats.drawMs ||= header?.drawMs ?? 0;
  const parts = header
    ? [header.colorBytes ? "Server, as JPEG" : "Server, exact", `${stats.drawMs.toFixed(1)} ms`]
    : ["Your GPU, by WebGL2"];
  const reason = header && isPlaying && picture.obstacle ? ` (${picture.obstacle})` : "";
  return [...parts, ...(stats.rate > 1 ? [`${stats.rate} fps`] : [])].join(" · ") + reason;
}
