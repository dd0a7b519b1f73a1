// Keeps the values, the steps and the view in the address, so that a link shows what its sender saw.

import { addressOf, addressedName, addressedQuery } from "../address.js";
import { STEP_LIMIT, drafts, offSteps, setDraft } from "../model/drafts.js";
import { subjectNamed } from "../model/library.js";
import { motionOf } from "../model/motion.js";
import { isNumeric, numbersOf } from "../model/notation.js";
import { chooseSubject, chosenSubjectID } from "../model/subjects.js";
import { changedParameters, forgetValues, setValue, valueOf } from "../model/values.js";
import { USUAL_OPTIONS, options } from "../model/view.js";
import { notify } from "../notices.js";
import { clamp } from "../numbers.js";
import { refresh } from "../refresh.js";
import { isViewOption } from "./view-options.js";
import { seek } from "./transport.js";

/** @typedef {import("./session.js").Session} Session */

/** Safari refuses more than about three changes of address a second. */
const WRITE_INTERVAL_MS = 400;
const VIEW_KEYS = /** @type {(keyof typeof USUAL_OPTIONS)[]} */ (Object.keys(USUAL_OPTIONS));

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** The address that the page's state is from. After a reload the tab's own state is the newer. */
let known = navigation?.type === "reload" ? location.hash : "";
let writtenAt = -Infinity;
let timer = 0;

/** Takes the steps of a new address, since they decide what params there are. */
export function readSteps() {
  const name = addressedName();
  const query = addressedQuery();
  if (location.hash === known || name === undefined || !query.toString()) return;
  const [effects, shared] = ["chain.steps", "chain.shared"].map((key) => query.get(key)?.split(",") ?? []);
  const draft = effects.length ? { effects: effects.slice(0, STEP_LIMIT), shared } : undefined;
  if (JSON.stringify(draft) !== JSON.stringify(drafts[name])) setDraft(name, draft);
}

/**
 * Reads the address if it is new, and otherwise brings it up to date.
 * @param {Session} session
 */
export function updateAddress(session) {
  const query = addressedQuery();
  if (location.hash !== known && query.toString()) read(query, session);
  known = location.hash;
  const address = addressOf(session.effect.name, entriesOf(session));
  if (address === known) return;
  const wait = writtenAt + WRITE_INTERVAL_MS - performance.now();
  clearTimeout(timer);
  if (wait > 0) return void (timer = setTimeout(refresh, wait));
  history.replaceState(null, "", address);
  known = location.hash;
  writtenAt = performance.now();
}

/** @param {Session} session */
export function linkTo(session) {
  return new URL(addressOf(session.effect.name, entriesOf(session)), location.href).href;
}

/** @param {Session} session @returns {string[][]} */
function entriesOf({ effect, playback, isPlaying }) {
  const draft = drafts[effect.name];
  const { touch, time } = playback;
  const others = {
    "chain.steps": draft?.effects.join(),
    "chain.shared": draft?.shared.join(),
    "chain.off": offSteps[effect.name]?.map((index) => index + 1).join(),
    "view.subject": chosenSubjectID(),
    "view.time": isPlaying ? "" : `${Number(time.toFixed(4))}`,
    "view.touch":
      touch && !isPlaying ? [...touch.place, touch.time].map((number) => Number(number.toFixed(4))).join() : "",
    ...Object.fromEntries(
      VIEW_KEYS.map((key) => [`view.${key}`, options[key] === USUAL_OPTIONS[key] ? "" : options[key]]),
    ),
  };
  const values = changedParameters(effect).map((parameter) => [parameter.name, valueOf(effect, parameter)]);
  return [...values, ...Object.entries(others).flatMap(([key, text]) => (text ? [[key, text]] : []))];
}

/** @param {URLSearchParams} query @param {Session} session */
function read(query, session) {
  const { effect, playback } = session;
  const numbers = (/** @type {string} */ key) => query.get(key)?.split(",").map(Number).filter(Number.isFinite) ?? [];
  forgetValues(effect.name);
  const unfit = [...query]
    .filter(([name]) => !/^(view|chain)\./.test(name))
    .filter(([name, text]) => {
      const parameter = effect.parameters.find((candidate) => candidate.name === name);
      if (!parameter || !fits(text, parameter)) return true;
      setValue(effect, parameter, text);
      return false;
    });
  if (unfit.length) notify(`The link's ${unfit.map(([name]) => name).join(", ")} could not be used.`, "warning");
  offSteps[effect.name] = numbers("chain.off").map((number) => number - 1);
  chooseSubject(query.get("view.subject") ?? "");
  for (const key of VIEW_KEYS) {
    const text = query.get(`view.${key}`) ?? "";
    options[key] = isViewOption(key, text) ? text : USUAL_OPTIONS[key];
  }
  const [x, y, time] = numbers("view.touch");
  playback.touch = time === undefined ? undefined : { place: [clamp(x, 0, 1), clamp(y, 0, 1)], time };
  for (const moment of numbers("view.time")) seek(session, moment);
}

/**
 * Whether the param's control can show the text.
 * @param {string} text
 * @param {Protocol.Parameter} parameter
 */
function fits(text, parameter) {
  if (parameter.type === "image") return !text || !!subjectNamed(text);
  if (!isNumeric(parameter)) return parameter.type === "text";
  const motion = motionOf(text);
  try {
    const ends = motion ? [motion.from, motion.to] : [text];
    return ends.every(
      (end) => numbersOf(parameter, end) && (!parameter.type.startsWith("color") || /^(#\w+,?)*$/.test(end)),
    );
  } catch {
    return false;
  }
}
