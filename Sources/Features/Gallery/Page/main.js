// Connects to the server, and shows the view that the address names.

import { addressedName } from "./address.js";
import { updateDetail } from "./detail/detail.js";
import { stopRecording } from "./detail/recording.js";
import { readSteps } from "./detail/sharing.js";
import { changeDetector, find, setAttributes, setChildren, setText } from "./dom.js";
import { brokenFile } from "./grid/broken-file.js";
import { leaveGrid, returnToGrid, updateGrid } from "./grid/grid.js";
import { connection } from "./link/connection.js";
import { setServedLibrary } from "./model/drafts.js";
import { library, titleOf } from "./model/library.js";
import { restoreOwnPicture, useOwnPicture } from "./model/subjects.js";
import { dropSavedValues } from "./model/values.js";
import { options } from "./model/view.js";
import { notifyFailure } from "./notices.js";
import { onRefresh, refresh } from "./refresh.js";

find("p", "unstarted").remove();

const CONNECTION_LABELS = { opening: "Connecting", open: "Live", lost: "Offline" };

const views = { grid: find("main", "grid"), detail: find("main", "detail"), missing: find("main", "missing") };
const missingChanged = changeDetector();
/**
 * The effect whose address was last shown; null before any view.
 * @type {string | undefined | null}
 */
let lastName = null;

onRefresh((elapsed) => {
  setAttributes(document.body, { "data-connection": connection.state, "data-backdrop": options.backdrop });
  setText(find("span", "connection"), connection.server ? CONNECTION_LABELS[connection.state] : "");
  const cause = connection.refusal ?? "The server is not answering. Reconnecting…";
  setText(find("p", "lost"), connection.state === "lost" ? cause : "");
  if (!library) return;

  readSteps();
  const name = addressedName();
  const effect = library.effects.find((candidate) => candidate.name === name);
  const view = name === undefined ? "grid" : effect ? "detail" : "missing";
  const previous = lastName;
  const isNew = name !== previous;
  lastName = name;
  if (isNew && previous === undefined) leaveGrid();
  if (isNew) stopRecording();
  for (const [key, element] of Object.entries(views)) setAttributes(element, { hidden: key !== view });
  setAttributes(document.body, { "data-view": view });
  setText(find("span", "project"), library.project ?? "");
  const title = `${effect ? titleOf(effect) : (library.project ?? "Gallery")} · StitchFX`;
  if (document.title !== title) document.title = title;

  if (effect) {
    updateDetail(effect, library, elapsed, isNew);
  } else if (name === undefined) {
    updateGrid(library, elapsed);
    if (isNew && previous) returnToGrid(previous);
  } else if (missingChanged(name, library)) {
    setText(find("h1", "missing-title"), library.isBuilding ? "Building…" : `No effect is called “${name}”`);
    setChildren(find("div", "missing-causes"), library.broken.map(brokenFile));
  }
});

connection.open((latest, isFirst) => {
  setServedLibrary(latest);
  library?.effects.forEach(dropSavedValues);
  if (isFirst) restoreOwnPicture();
});

// The token is in a cookie now. Left in the address, it would be copied with every link to an effect.
history.replaceState(null, "", location.pathname + location.hash);
history.scrollRestoration = "manual";
addEventListener("hashchange", refresh);
addEventListener("resize", refresh);

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("[type=text], [type=number], select");
  if (event.key === "Escape" && lastName && !isTyping && !document.querySelector("dialog[open]")) location.hash = "#/";
});

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => event.relatedTarget ?? document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  useOwnPicture(file).catch(notifyFailure);
});
