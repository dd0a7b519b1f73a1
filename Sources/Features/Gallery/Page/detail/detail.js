// The detail view: its heading, and the parts that make up the rest.

import { addressOf, addressedName } from "../address.js";
import { changeDetector, find, setAttributes, setText } from "../dom.js";
import { titleOf } from "../model/library.js";
import { isAnimated, reducedMotion } from "../model/playback.js";
import { refresh } from "../refresh.js";
import { updateCode } from "../source/code.js";
import { updateActions } from "./actions.js";
import { updateParameters } from "./parameters.js";
import { Session, picture } from "./session.js";
import { updatePreview } from "./preview.js";
import { listenToPreview } from "./preview-input.js";
import { updateRecording } from "./recording.js";
import { updateAddress } from "./sharing.js";
import { updateTransport } from "./transport.js";
import { updateViewOptions } from "./view-options.js";

const headingChanged = changeDetector();
let isPageLoad = addressedName() !== undefined;
/** @type {Session | undefined} */
let session;

/**
 * @param {Protocol.Effect} effect
 * @param {Protocol.Library} library
 * @param {number} elapsed
 * @param {boolean} isNew Whether the user has just navigated here.
 */
export function updateDetail(effect, library, elapsed, isNew) {
  if (isNew || session?.effect.name !== effect.name) session = startSession(effect);
  session.effect = effect;
  updateAddress(session);
  if (session.isPlaying && isAnimated(effect)) {
    session.playback.time += elapsed;
    refresh();
  }
  if (headingChanged(effect, library)) showHeading(effect, library.effects);
  updatePreview(session);
  updateTransport(session);
  updateViewOptions(session);
  updateParameters(session);
  updateActions(session);
  updateCode(session);
  updateRecording(session);
}

/** @param {Protocol.Effect} effect */
function startSession(effect) {
  const started = new Session(effect, isPageLoad);
  isPageLoad = false;
  picture.clear();
  listenToPreview(started);
  scrollTo(0, 0);
  // Someone stepping through the effects stays on the link that they are pressing.
  if (!document.activeElement?.matches(".neighbours a")) find("h1", "title").focus({ preventScroll: true });
  return started;
}

/** @param {Protocol.Effect} effect @param {Protocol.Effect[]} effects */
function showHeading(effect, effects) {
  setText(find("h1", "title"), titleOf(effect));
  setText(find("span", "kind"), effect.kind);
  setText(find("p", "summary"), effect.summary ?? "");
  for (const [id, step] of Object.entries({ previous: effects.length - 1, next: 1 })) {
    const other = effects[(effects.indexOf(effect) + step) % effects.length];
    const label = `${id === "next" ? "Next" : "Previous"}: ${titleOf(other)}`;
    setAttributes(find("a", id), { href: addressOf(other.name), "aria-label": label, title: label });
  }
}

reducedMotion.addEventListener("change", () => {
  if (session && reducedMotion.matches) session.isPlaying = false;
});
