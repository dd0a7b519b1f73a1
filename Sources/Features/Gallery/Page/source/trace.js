// Keeps the traced pixel's values up to date with the picture, and shows its result.

import { changeDetector, find, setText } from "../dom.js";
import { drawingOf } from "../link/frames.js";
import { paintLayers, splitLayers } from "../link/painting.js";
import { LatestRequest, post } from "../link/requests.js";
import { fullSceneOf } from "../model/playback.js";
import { outcomeOf } from "./trace-text.js";

/** @type {LatestRequest<Protocol.Trace>} */
const traces = new LatestRequest();
const colorChanged = changeDetector();

/**
 * Gives the trace of the present frame, once it has come.
 * @param {import("../detail/session.js").Session} session
 * @param {string} buildKey
 */
export function updateTrace(session, buildKey) {
  const { effect, tracedPlace } = session;
  if (!tracedPlace) return undefined;

  const drawing = drawingOf(fullSceneOf(effect, session.playback, session.view, session.step));
  const [x, y] = drawing.size.map((side, axis) => Math.min(tracedPlace[axis] * side, side - 0.01));
  const body = { ...drawing, at: /** @type {Protocol.Pair} */ ([x, y]) };
  const isCurrent = effect.state === "current";
  const answer = isCurrent
    ? traces.get(`${buildKey} ${effect.revision} ${JSON.stringify(body)}`, () => post("/trace", body))
    : undefined;
  const wait = isCurrent ? "Tracing…" : "The trace waits for a build that works.";
  setText(find("span", "outcome"), answer?.value ? outcomeOf(answer.value) : (answer?.failure ?? wait));
  if (colorChanged(answer?.value?.color)) showSwatch(answer?.value?.color ?? [0, 0, 0, 0]);
  return answer?.value;
}

/** @param {(number | string)[]} color Premultiplied, from 0 to 1. */
function showSwatch(color) {
  const pixel = Uint8ClampedArray.from(color, (channel) => 255 * Number(channel));
  paintLayers(find("canvas", "swatch"), splitLayers(new ImageData(pixel, 1)));
}
