// The preview and its overlays: the status badge, the touch, the traced pixel, and the input for comparison.

import { changeDetector, find, setAttributes, setText } from "../dom.js";
import { LivePicture } from "../link/live-picture.js";
import { statusOf, firstError } from "../model/status.js";
import { titleOf } from "../model/library.js";
import { options } from "../model/view.js";
import { announce } from "../notices.js";
import { revealPlace } from "../source/code.js";
import { PACING, picture } from "./session.js";

const preview = find("div", "preview");
const split = find("input", "split");
const input = new LivePicture(find("canvas", "input"), PACING);
const sizeChanged = changeDetector();
const faultChanged = changeDetector();
let wasStale = false;

/** @param {import("./session.js").Session} session */
export function updatePreview(session) {
  const { effect, view, scene } = session;
  if (effect.revision > 0) picture.update(scene, options.scale === "auto" ? 1 : view.scale);
  if (session.isComparing) input.update({ ...scene, steps: [], time: 0, touch: [0, 0], touchAge: 0 });

  if (sizeChanged(JSON.stringify([view, effect.maxSampleOffset, options.zoom]))) layOut(session);
  const status = statusOf(effect, picture);
  setAttributes(preview, { "data-status": status.name, "data-comparing": session.isComparing });
  setAttributes(find("div", "surface"), { "aria-label": `Picture of ${titleOf(effect)}` });
  setText(find("span", "preview-badge"), status.label);
  placeMarker(find("span", "touch-mark"), session.playback.touch?.place);
  placeMarker(find("span", "trace-mark"), session.tracedPlace);

  const fault = find("button", "fault");
  setText(fault, status.reason ?? "");
  fault.onclick = () => revealPlace(firstError(effect) ?? {});
  if (status.name !== "building" && faultChanged(status.reason)) {
    if (status.reason) announce(`${status.label}. ${status.reason}`);
    else if (wasStale && status.name === "current") announce("The picture is current again.");
    wasStale = status.name === "stale";
  }
}

/**
 * Sizes the picture, and outlines the view and its offset within any padding.
 * @param {import("./session.js").Session} session
 */
function layOut({ effect, view: { size, scale, padding }, tracedPlace = [0.5, 0.5] }) {
  const [width, height] = size.map((side) => side + 2 * padding);
  const inset = (/** @type {number[]} */ [x, y]) =>
    `${(100 * (padding - y)) / height}% ${(100 * (padding - x)) / width}%`;
  const zoom = Number(options.zoom) || 1;
  preview.style.setProperty("--aspect", `${width / height}`);
  preview.style.setProperty("--width", `${width * zoom}px`);
  find("span", "view-box").style.inset = inset([0, 0]);
  find("span", "offset-box").style.inset = inset(effect.maxSampleOffset);
  setAttributes(preview, {
    "data-fits": options.zoom === "fit",
    "data-padded": padding > 0,
    "data-magnified": zoom * devicePixelRatio > scale && zoom > 1,
  });
  const stage = find("div", "stage");
  stage.scrollTo(
    stage.scrollWidth * tracedPlace[0] - stage.clientWidth / 2,
    stage.scrollHeight * tracedPlace[1] - stage.clientHeight / 2,
  );
}

/** @param {HTMLElement} element @param {Protocol.Pair | undefined} place */
function placeMarker(element, place) {
  setAttributes(element, { hidden: !place });
  if (place) Object.assign(element.style, { left: `${100 * place[0]}%`, top: `${100 * place[1]}%` });
}

split.oninput = () => preview.style.setProperty("--split", `${split.value}%`);
