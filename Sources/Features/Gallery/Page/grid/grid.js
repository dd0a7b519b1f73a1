// The cards, in a section for each folder and scene, with the filter and the pause button above them.

import { changeDetector, find, make, setAttributes, setChildren, setText } from "../dom.js";
import { fileName } from "../model/library.js";
import { reducedMotion } from "../model/playback.js";
import { pluralized } from "../numbers.js";
import { refresh } from "../refresh.js";
import { brokenFile } from "./broken-file.js";
import { Card } from "./card.js";

const filter = find("input", "filter");
const playButton = find("button", "play-all");
const listChanged = changeDetector();
/** @type {Map<string, Card>} */
const cards = new Map();
/** @type {Map<string, HTMLElement>} */
const sections = new Map();
let isPlaying = !reducedMotion.matches;
let savedScroll = 0;

/** @param {Protocol.Library} library @param {number} elapsed */
export function updateGrid(library, elapsed) {
  if (listChanged(library, filter.value)) arrange(library);
  setAttributes(playButton, { "aria-label": isPlaying ? "Pause all" : "Play all", "data-playing": isPlaying });
  // The number of pending requests is limited, so the card that has waited longest goes first.
  for (const card of [...cards.values()].sort((a, b) => a.picture.requestedAt - b.picture.requestedAt || 0)) {
    card.update(elapsed, isPlaying);
    card.updateCaption();
  }
}

export function leaveGrid() {
  savedScroll = scrollY;
}

/** @param {string} name The effect that was open. */
export function returnToGrid(name) {
  scrollTo(0, savedScroll);
  cards.get(name)?.element.focus();
}

/** @param {Protocol.Library} library */
function arrange({ effects, broken, isBuilding }) {
  for (const [name, card] of cards) {
    if (effects.some((effect) => effect.name === name)) continue;
    card.dispose();
    cards.delete(name);
  }
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  const scenes = effects.filter(({ kind }) => kind === "scene");
  for (const effect of inOrder(effects, scenes)) {
    const card = cards.get(effect.name) ?? new Card(effect);
    card.effect = effect;
    cards.set(effect.name, card);
    const group = groupOf(effect, scenes);
    if (matches(effect, group)) groups.set(group, [...(groups.get(group) ?? []), card.element]);
  }
  setChildren(
    find("div", "sections"),
    [...groups].map(([title, elements]) => section(title, elements)),
  );
  setChildren(find("div", "broken"), broken.map(brokenFile));

  const count = [...groups.values()].flat().length;
  const total = pluralized(effects.length, "effect");
  // A rebuild is marked on its card, and should not make a screen reader say the count again.
  const isGrowing = isBuilding && !effects.some(({ state }) => state === "building");
  const countText = count === effects.length ? total : `${count} of ${total}`;
  setText(find("p", "count"), isGrowing ? `${countText}, and building…` : countText);
  const advice = effects.length ? "Nothing matches the filter." : "Save a shader in the folder, and it appears here.";
  setText(find("p", "empty"), count || isBuilding ? "" : advice);
}

/**
 * The scenes come last, each followed by its parts. A part that several use goes with the first.
 * @param {Protocol.Effect[]} effects
 * @param {Protocol.Effect[]} scenes
 */
function inOrder(effects, scenes) {
  const staged = new Set(
    scenes.flatMap((scene) => [scene, ...effects.filter(({ name }) => scene.parts?.includes(name))]),
  );
  return [...effects.filter((effect) => !staged.has(effect)), ...staged];
}

/** @param {Protocol.Effect} effect @param {Protocol.Effect[]} scenes */
function groupOf({ name, file = "" }, scenes) {
  const scene = scenes.find((scene) => scene.name === name || scene.parts?.includes(name));
  if (scene) return `${scene.title} and its parts`;
  return fileName(file.slice(0, Math.max(file.lastIndexOf("/"), 0))) || "Effects";
}

/** @param {Protocol.Effect} effect @param {string} group */
function matches(effect, group) {
  const { name, title, summary, kind, interaction } = effect;
  const text = [name, title, summary, kind, interaction, group].join(" ").toLowerCase();
  return filter.value
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** @param {string} title @param {HTMLElement[]} elements */
function section(title, elements) {
  const element = sections.get(title) ?? make("section", {}, make("h2", {}, title), make("div", { class: "cards" }));
  sections.set(title, element);
  setChildren(element.children[1], elements);
  return element;
}

/** @param {boolean} plays */
function setPlaying(plays) {
  isPlaying = plays;
  refresh();
}

playButton.onclick = () => setPlaying(!isPlaying);
reducedMotion.addEventListener("change", () => setPlaying(!reducedMotion.matches));
filter.oninput = refresh;
filter.addEventListener("keydown", (event) => {
  if (event.key === "Enter") find("div", "sections").querySelector("a")?.click();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === filter || find("main", "grid").hidden) return;
  event.preventDefault();
  filter.focus();
});
