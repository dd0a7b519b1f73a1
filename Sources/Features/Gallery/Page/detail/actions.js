// The buttons that reset, save or export the values and the picture.

import { addressOf } from "../address.js";
import { changeDetector, download, find, setAttributes } from "../dom.js";
import { connection } from "../link/connection.js";
import { decode, drawingOf } from "../link/frames.js";
import { encodePNG } from "../link/painting.js";
import { post } from "../link/requests.js";
import { stepsOf } from "../model/chain.js";
import { NEW_CHAIN, drafts, offSteps, savedFormOf, setDraft } from "../model/drafts.js";
import { fileName, isMetal, library, libraryWhere } from "../model/library.js";
import { chosenSubjectID } from "../model/subjects.js";
import { changedParameters, forgetValues, lastingValues } from "../model/values.js";
import { notify, notifyFailure } from "../notices.js";
import { linkTo } from "./sharing.js";

/** @typedef {import("./session.js").Session} Session */

const CLAMPED =
  "This frame has colour above its alpha, which a PNG cannot hold, so it was clamped. " +
  "To keep the glow, use stitchfx render --background COLOR.";
const ACTIONS = {
  reset,
  "save-defaults": saveDefaults,
  "save-chain": saveChain,
  "copy-swift": copySwift,
  "copy-link": (/** @type {Session} */ session) => copy(Promise.resolve(linkTo(session)), "link"),
  "save-frame": saveFrame,
};
const chainName = find("input", "chain-name");
const sessionChanged = changeDetector();

/** @param {Session} session */
export function updateActions(session) {
  const { effect } = session;
  const isEdited = changedParameters(effect).length > 0 || !!drafts[effect.name];
  const hasDefaults = Object.keys(stepsOf(effect, lastingValues(effect))[0].settings).length > 0;
  const savesChain = !!effect.links && !!library?.canSave;
  // Unlike `disabled`, this lets a button keep the focus once it has done its work.
  setAttributes(find("button", "reset"), { "aria-disabled": `${!isEdited}` });
  setAttributes(find("button", "save-defaults"), {
    "aria-disabled": `${!hasDefaults}`,
    hidden: !effect.canSaveDefaults,
  });
  setAttributes(find("button", "save-chain"), {
    "aria-disabled": `${!isEdited && !chosenSubjectID()}`,
    hidden: !savesChain,
  });
  setAttributes(chainName, { hidden: !savesChain || effect.name !== NEW_CHAIN });
  setAttributes(find("button", "copy-swift"), {
    hidden: !connection.server || !(effect.links ?? [effect]).every(isMetal),
  });
  if (!sessionChanged(session)) return;
  for (const [id, action] of Object.entries(ACTIONS)) {
    const button = find("button", id);
    button.onclick = async () => {
      if (button.matches("[aria-disabled=true], [aria-busy]")) return;
      setAttributes(button, { "aria-busy": "true" });
      await action(session).catch(notifyFailure);
      setAttributes(button, { "aria-busy": false });
    };
  }
  chainName.onkeydown = ({ key }) => void (key === "Enter" && find("button", "save-chain").click());
}

/** @param {Session} session */
async function reset({ effect }) {
  if (effect.links && effect.name !== NEW_CHAIN) setDraft(effect.name);
  else forgetValues(effect.name);
}

/** @param {Session} session */
async function saveDefaults({ effect }) {
  const [{ settings }] = stepsOf(effect, lastingValues(effect));
  const { file } = await post("/defaults", { effect: effect.name, settings });
  notify(`Saved in ${fileName(file)}`);
}

/** @param {Session} session */
async function saveChain({ effect }) {
  const isNew = effect.name === NEW_CHAIN;
  const name = isNew ? chainName.value.trim() : effect.name;
  if (!/^[a-z_]\w*$/i.test(name)) {
    chainName.focus();
    throw new Error("Name the chain as you would a function, such as softBlur.");
  }
  const subject = chosenSubjectID() || undefined;
  const item = (/** @type {Protocol.Library | undefined} */ one) =>
    JSON.stringify(one?.chains.find((chain) => chain.name === name));
  const before = item(library);
  const { file } = await post("/chain", { name, isNew, subject, ...savedFormOf(effect, lastingValues(effect)) });
  notify(`Saved in ${fileName(file)}`);
  await libraryWhere((latest) => item(latest) !== before);
  const off = offSteps[effect.name];
  if (drafts[effect.name]) setDraft(effect.name);
  offSteps[name] = off;
  chainName.value = "";
  if (isNew) location.replace(addressOf(name));
}

/** @param {Session} session */
async function copySwift({ scene }) {
  const calls = scene.steps.map(({ effect, settings }) => post("/swift", { effect: effect.name, settings }));
  await copy(
    Promise.all(calls).then((replies) => replies.map(({ text }) => text).join("\n")),
    "Swift",
  );
}

/** @param {Promise<string>} text @param {"Swift" | "link"} noun */
async function copy(text, noun) {
  try {
    // Safari allows a write only during the click, so it is handed the promise.
    const blob = text.then((contents) => new Blob([contents], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    notify(noun === "Swift" ? "Copied as Swift" : "Copied the link");
  } catch {
    // Away from localhost, a page served over plain HTTP has no clipboard.
    const field = find("textarea", "swift-text");
    field.value = await text;
    find("h2", "swift-title").textContent = `Copy this ${noun}`;
    find("dialog", "swift").showModal();
    field.select();
  }
}

/** @param {Session} session */
async function saveFrame({ effect, scene }) {
  const { image, glow } = connection.server
    ? await decode(await connection.server.draw(drawingOf(scene), "exact"))
    : { image: await createImageBitmap(find("canvas", "output")), glow: undefined };
  download(
    await encodePNG(image),
    `${effect.name.replaceAll("::", "-")}${effect.state === "current" ? "" : "-stale"}.png`,
  );
  if (glow) notify(CLAMPED, "warning");
}
