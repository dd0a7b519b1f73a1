// The findings and the source of the open effect. Each is shown only with the build that it is about.

import { choiceControl } from "../controls/choice.js";
import { changeDetector, find, make, setAttributes, setChildren, setText } from "../dom.js";
import { connection } from "../link/connection.js";
import { LatestRequest, post } from "../link/requests.js";
import { fileName, library, libraryVersion } from "../model/library.js";
import { reducedMotion } from "../model/playback.js";
import { notify, notifyFailure } from "../notices.js";
import { pluralized } from "../numbers.js";
import { refresh } from "../refresh.js";
import { listing } from "./listing.js";
import { problemRow } from "./problem-row.js";
import { updateTrace } from "./trace.js";
import { traceLabels } from "./trace-text.js";

/** @typedef {Protocol.Source & { effect: Protocol.Effect }} Build */
/** @typedef {{ line?: number, takesFocus: boolean }} ScrollTarget */

/** @type {LatestRequest<Build>} */
const sources = new LatestRequest();
/** @type {LatestRequest<Protocol.Routes["/findings"]["reply"] & { buildKey: string }>} */
const checks = new LatestRequest();
const panel = find("div", "listing");
const findingCount = find("button", "finding-count");
const changed = { problems: changeDetector(), tabs: changeDetector(), listing: changeDetector() };
/** @type {Controls.Control | undefined} */
let tabs;
let chosenFile = "";
/** @type {ScrollTarget | undefined} */
let scrollTarget;
let wasTraced = false;

/** @param {Protocol.Place} place */
export function revealPlace({ file, line }, takesFocus = true) {
  chosenFile = file ?? chosenFile;
  scrollTarget = { line, takesFocus };
  refresh();
}

/** @param {import("../detail/session.js").Session} session */
export function updateCode(session) {
  const effect = session.inspected;
  const hasCode = effect.kind !== "scene" && !!library?.hasSource;
  setAttributes(find("div", "code"), { hidden: !hasCode });
  setAttributes(find("div", "traced"), { hidden: !session.tracedPlace });
  setAttributes(findingCount, { hidden: !hasCode });
  setAttributes(find("section", "findings-section"), { hidden: !connection.server });
  if (!hasCode) return;

  const buildKey = `${connection.epoch} ${effect.name} ${effect.revision}`;
  const source =
    effect.state === "building"
      ? undefined
      : sources.get(`${libraryVersion} ${effect.name}`, async () => ({
          ...(await connection.source(effect.name)),
          effect,
        }));
  const check = effect.state === "current" && connection.server ? checkOf(effect, buildKey) : undefined;
  if (changed.problems(effect, check)) showProblems(effect, check);

  // The previous text stays up, dimmed, until the new one arrives.
  const build = sources.last?.value?.effect.name === effect.name ? sources.last.value : undefined;
  const isBuilt = !!source && build?.effect.revision === effect.revision;
  const trace = updateTrace(session, buildKey);
  if (trace && !wasTraced) revealPlace({ file: effect.file, line: effect.line }, false);
  wasTraced = !!session.tracedPlace && (wasTraced || !!trace);
  setAttributes(panel, { "aria-busy": `${!source}` });
  setText(find("span", "build-time"), buildText(effect));
  showSource(build, source?.failure, isBuilt ? check?.value?.findings : undefined, isBuilt ? trace : undefined);
  if (scrollTarget && source) scrollToLine(scrollTarget);
}

/**
 * A catalog's edit can change the findings of an unchanged build, so they are asked for after any change.
 * @param {Protocol.Effect} effect
 * @param {string} buildKey
 */
function checkOf({ name }, buildKey) {
  const ask = async () => ({ ...(await post("/findings", { effect: name })), buildKey });
  const sameBuild = checks.last?.value?.buildKey === buildKey ? checks.last : undefined;
  return checks.get(`${libraryVersion} ${name}`, ask) ?? sameBuild;
}

/** @param {Protocol.Effect} effect */
function buildText({ state, buildMs }) {
  if (state === "current") return buildMs === undefined ? "" : `Built in ${Math.round(buildMs)} ms`;
  return state === "building" ? "Building…" : "The picture is not from this text";
}

/** @param {Protocol.Effect} effect @param {typeof checks.last} check */
function showProblems(effect, check) {
  const problems = problemsOf(effect, check?.value?.findings);
  const rows = problems.map((problem) => {
    const row = problemRow(problem, revealPlace);
    const isFixable = check?.value?.findings.some((one) => one === problem && check.value?.fixable.includes(one.code));
    if (isFixable && library?.canSave) row.append(fixButton(effect));
    return row;
  });
  const remark = check ? (check.failure ?? (rows.length ? "" : "Every check passed.")) : "Checking…";
  const isClean = !!check?.value && !rows.length;
  if (remark && effect.state !== "stale") rows.push(make("li", { class: isClean ? "remark clean" : "remark" }, remark));
  setChildren(find("ul", "findings"), rows);

  const count = problems.filter(({ severity }) => severity !== "note").length;
  setText(findingCount, count ? pluralized(count, "finding") : "");
  findingCount.className = problems.some(({ severity }) => severity === "error") ? "error" : "warning";
}

/** @param {Protocol.Effect} effect */
function fixButton({ name }) {
  const button = make("button", { class: "plain fix", title: "As stitchfx check --fix would" }, "Fix");
  button.onclick = async () => {
    setAttributes(button, { disabled: true, "aria-busy": "true" });
    await post("/fix", { effect: name }).then(({ file }) => notify(`Fixed in ${fileName(file)}`), notifyFailure);
    setAttributes(button, { disabled: false, "aria-busy": false });
  };
  return button;
}

/** @param {Protocol.Effect} effect @param {Protocol.Finding[]} findings */
function problemsOf({ diagnostics }, findings = []) {
  return [...diagnostics.filter(({ message }) => !findings.some((other) => other.message === message)), ...findings];
}

/**
 * @param {Build | undefined} build
 * @param {string | undefined} failure
 * @param {Protocol.Finding[] | undefined} findings
 * @param {Protocol.Trace | undefined} trace
 */
function showSource(build, failure, findings, trace) {
  const files = build?.files ?? [];
  if (changed.tabs(files.map(({ file }) => file).join("\n"))) {
    tabs = choiceControl(
      "File",
      files.map(({ file }) => ({ id: file, title: fileName(file) })),
      (file) => {
        chosenFile = file;
        refresh();
      },
    );
    setChildren(find("div", "files"), files.length ? [tabs.element] : []);
  }
  const shown = files.find(({ file }) => file === chosenFile) ?? files[0];
  if (!changed.listing(build, shown, failure, findings, trace)) return;
  if (build && shown) {
    tabs?.show(shown.file);
    setChildren(panel, [listing(shown, problemsOf(build.effect, findings), trace ? traceLabels(trace) : [])]);
  } else {
    const text = failure ?? (build ? "A library carries no source." : "Loading…");
    setChildren(panel, [make("p", { class: "remark" }, text)]);
  }
}

/** @param {ScrollTarget} to */
function scrollToLine({ line = 1, takesFocus }) {
  scrollTarget = undefined;
  bringIntoView(panel.querySelectorAll("li")[line - 1] ?? panel, takesFocus);
}

/** @param {HTMLElement} element @param {boolean} takesFocus */
function bringIntoView(element, takesFocus) {
  const behavior = reducedMotion.matches ? "auto" : "smooth";
  element.scrollIntoView({ behavior, block: takesFocus ? "center" : "start" });
  if (takesFocus) element.focus({ preventScroll: true });
}

findingCount.onclick = () => bringIntoView(find("ul", "findings"), true);
