// Keeps the traced pixel's values up to date with the picture, and shows its result.

import { find, setText } from "../dom.js";
import { LatestAnswer, post } from "../link/requests.js";
import { fullDrawingOf } from "../model/playback.js";
import { outcomeOf, swatchOf } from "./trace-text.js";

/** @type {LatestAnswer<Protocol.Trace>} */
const traces = new LatestAnswer();

/**
 * Gives the trace of the present frame, once it has come.
 * @param {import("../detail/session.js").Session} session
 * @param {string} buildKey
 */
export function updateTrace(session, buildKey) {
  const { effect, tracedPlace } = session;
  if (!tracedPlace) return undefined;

  const drawing = fullDrawingOf(effect, session.playback, session.view);
  const [x, y] = drawing.size.map((side, axis) => Math.min(tracedPlace[axis] * side, side - 0.01));
  const body = { ...drawing, at: /** @type {Protocol.Pair} */ ([x, y]) };
  const isCurrent = effect.state === "current";
  const answer = isCurrent ? traces.get(buildKey + JSON.stringify(body), () => post("/trace", body)) : undefined;
  const wait = isCurrent ? "Tracing…" : "The trace waits for a build that works.";
  setText(find("span", "outcome"), answer?.value ? outcomeOf(answer.value) : answer?.failure ?? wait);
  find("span", "swatch").style.background = answer?.value ? swatchOf(answer.value) : "";
  return answer?.value;
}
