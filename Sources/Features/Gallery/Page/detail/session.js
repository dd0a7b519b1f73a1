// The state that the parts of the detail view share.

import { find } from "../dom.js";
import { LivePicture } from "../link/live-picture.js";
import { persisted, persistedTable } from "../model/storage.js";
import { newPlayback, reducedMotion, sceneOf } from "../model/playback.js";
import { viewOf } from "../model/view.js";
import { refresh } from "../refresh.js";

export const PACING = { maxPending: 2, minIntervalMs: 0, budgetMs: 10, isExactWhenStill: true };
export const picture = new LivePicture(find("canvas", "output"), PACING);

/** @type {Record<string, import("../model/playback.js").Playback | undefined>} */
const playbacks = persistedTable("playbacks");
const player = persisted("player", { isPaused: false });

/** The state of one open effect. It lasts across the effect's rebuilds. */
export class Session {
  isComparing = false;
  /**
   * The traced pixel, as fractions of the view.
   * @type {Protocol.Pair | undefined}
   */
  tracedPlace;
  #step = Infinity;

  /** @param {Protocol.Effect} effect @param {boolean} isPageLoad Whether the page was loaded at this address. */
  constructor(effect, isPageLoad) {
    this.effect = effect;
    this.playback = playbacks[effect.name] ??= newPlayback();
    player.isPaused = reducedMotion.matches || (isPageLoad && player.isPaused);
  }

  get isPlaying() {
    return !player.isPaused;
  }

  set isPlaying(plays) {
    player.isPaused = !plays;
    if (plays) this.tracedPlace = undefined;
    refresh();
  }

  /** The step of a chain whose source shows, and which a trace is of. */
  get step() {
    return Math.min(this.#step, (this.effect.links?.length ?? 1) - 1);
  }

  set step(index) {
    this.#step = index;
  }

  /** That step's effect. */
  get inspected() {
    return this.effect.links?.[this.step] ?? this.effect;
  }

  get view() {
    return viewOf(this.effect);
  }

  get scene() {
    return sceneOf(this.effect, this.playback, this.view);
  }
}
