// A card: one effect's live thumbnail and caption in the grid.

import { addressOf } from "../address.js";
import { make, setAttributes, setText } from "../dom.js";
import { LivePicture } from "../link/live-picture.js";
import { statusOf } from "../model/status.js";
import { interactionOf, titleOf } from "../model/library.js";
import { isAnimated, newPlayback, sceneOf } from "../model/playback.js";
import { subjectOf } from "../model/subjects.js";
import { changedParameters } from "../model/values.js";
import { ownSizeOf } from "../model/view.js";
import { clamp } from "../numbers.js";
import { refresh } from "../refresh.js";

/** A card's width over its height. */
const ASPECT = 16 / 10;
const PACING = { maxPending: 1, minIntervalMs: 28, budgetMs: 3, isExactWhenStill: false };

/** One effect in the grid. It animates only while it is on screen. */
export class Card {
  #canvas = make("canvas", { "aria-hidden": "true" });
  #badge = make("span", { class: "badge" });
  #title = make("h3");
  #traits = make("span", { class: "traits" });
  #summary = make("p");
  #playback = newPlayback();
  #isOnScreen = false;
  #width = 0;
  #observer = new IntersectionObserver((entries) => {
    const { isIntersecting, boundingClientRect } = entries[entries.length - 1];
    this.#isOnScreen = isIntersecting;
    this.#width = boundingClientRect.width;
    refresh();
  });

  picture = new LivePicture(this.#canvas, PACING);

  /** @param {Protocol.Effect} effect */
  constructor(effect) {
    this.effect = effect;
    this.element = make(
      "a",
      { class: "card", href: addressOf(effect.name) },
      make("div", { class: "caption" }, this.#title, this.#traits, this.#summary),
      make("div", { class: "picture" }, this.#canvas, this.#badge),
    );
    this.#observer.observe(this.#canvas);
  }

  dispose() {
    this.#observer.disconnect();
  }

  /** @param {number} elapsed @param {boolean} isPlaying */
  update(elapsed, isPlaying) {
    if (!this.#isOnScreen || this.effect.revision === 0) return;
    if (isPlaying && isAnimated(this.effect)) {
      this.#playback.time += elapsed;
      refresh();
    }
    const size = ownSizeOf(this.effect);
    const fit = (this.#width * devicePixelRatio) / Math.max(size[0], size[1] * ASPECT);
    // Rounding to a few scales lets a scaled subject serve many cards.
    const scale = clamp(2 ** (Math.round(2 * Math.log2(fit)) / 2), 1 / 16, 3);
    const view = { size, scale, padding: 0, subject: subjectOf(this.effect).id };
    this.picture.update(sceneOf(this.effect, this.#playback, view), Math.min(scale, fit / devicePixelRatio));
  }

  updateCaption() {
    const { effect } = this;
    const status = statusOf(effect, this.picture);
    const interaction = interactionOf(effect);
    const traits = [effect.kind, interaction !== "none" && interaction, changedParameters(effect).length && "edited"];
    setText(this.#title, titleOf(effect));
    setText(this.#traits, traits.filter(Boolean).join(" · "));
    setText(this.#summary, status.reason ?? effect.summary ?? effect.file ?? "");
    setText(this.#badge, status.label);
    setAttributes(this.element, { "data-status": status.name });
  }
}
