// The picture that effects are drawn over: one of the server's, or the user's own.

import { connection } from "../link/connection.js";
import { refresh } from "../refresh.js";
import { setOwnSubject, subjectNamed, subjects } from "./library.js";
import { scaleNamedBy } from "./notation.js";
import { persisted } from "./storage.js";

/** A phone's screenshot keeps its pixels. */
const MAX_SIDE = 3072;

const state = persisted("subject", { id: "", own: /** @type {Protocol.Subject | undefined} */ (undefined) });
/**
 * Kept to upload again if the server restarts.
 * @type {ImageBitmap | undefined}
 */
let ownBitmap;

/** Empty while each effect has its own. */
export function chosenSubjectID() {
  return subjectNamed(state.id)?.id ?? "";
}

export function hasChosenSubject() {
  return !!(chosenSubjectID() || subjectNamed("input"));
}

/**
 * The user's choice, or else `--input`, or else the one that the effect's entry names.
 * @param {Protocol.Effect} effect
 */
export function subjectOf(effect) {
  return subjectNamed(state.id) ?? subjectNamed("input") ?? subjectNamed(effect.subject) ?? subjects()[0];
}

/** @param {string} id */
export function chooseSubject(id) {
  state.id = id;
  refresh();
}

/**
 * Takes whatever kind of picture the browser can read.
 * @param {File} file
 */
export async function useOwnPicture(file) {
  const whole = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  });
  const shrink = Math.min(MAX_SIDE / Math.max(whole.width, whole.height), 1);
  const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((side) => Math.max(Math.round(side * shrink), 1));
  const bitmap = await createImageBitmap(whole, { resizeWidth, resizeHeight, resizeQuality: "high" });
  const id = await connection.addPicture(bitmap);
  const scale = scaleNamedBy(file.name) * shrink;
  state.own = { id, title: file.name, pixels: [resizeWidth, resizeHeight], scale, revision: 0, isVideo: false };
  ownBitmap = bitmap;
  setOwnSubject(state.own);
  chooseSubject(id);
}

/** After connecting: sends the user's picture again, or withdraws it if neither side has it any more. */
export async function restoreOwnPicture() {
  const own = state.own;
  if (!own) return;
  const wasChosen = state.id === own.id;
  state.own = undefined;
  setOwnSubject(undefined);
  try {
    if (ownBitmap) own.id = await connection.addPicture(ownBitmap);
    else await connection.assets.picture(own.id, [1, 1]);
  } catch {
    return;
  }
  state.own = own;
  setOwnSubject(own);
  chooseSubject(wasChosen ? own.id : state.id);
}
