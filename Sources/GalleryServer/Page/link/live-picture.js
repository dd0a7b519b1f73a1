// A canvas that keeps up with a drawing. It asks for a frame only when the picture would differ and few enough are on
// their way, so a slow server or link loses frames and builds no queue.

import { messageOf } from "../notices.js";
import { refresh } from "../refresh.js";
import { connection } from "./connection.js";
import { decode, paint } from "./frames.js";

/** A picture that has rested this long is drawn once more, at its best. */
const SETTLE_MS = 200;
const RETRY_MS = 1000;

/**
 * @typedef {object} Pacing
 * @property {number} mostUnanswered
 * @property {number} leastGapMs
 * @property {number} budgetMs A drawing that takes longer has its rough scale while it moves.
 * @property {boolean} restsExact Whether a resting picture is worth exact pixels on a slow link.
 *
 * @typedef {Protocol.FrameHeader & { drawing: Protocol.Drawing, epoch: number }} Shown
 */

export class LivePicture {
  /**
   * What is on the canvas.
   * @type {Shown | undefined}
   */
  shown;
  /**
   * Why the newest frame was not drawn.
   * @type {string | undefined}
   */
  refusal;
  askedAt = -Infinity;
  framesShown = 0;

  #canvas;
  #pacing;
  #asked = { key: "", isBest: false };
  #refusedSetup = "";
  #unanswered = 0;
  #lastAsked = 0;
  #lastAnswered = 0;

  /** @param {HTMLCanvasElement} canvas @param {Pacing} pacing */
  constructor(canvas, pacing) {
    this.#canvas = canvas;
    this.#pacing = pacing;
  }

  /** Empties the canvas, and disowns the frames on their way. */
  clear() {
    this.shown = this.refusal = undefined;
    this.#asked.key = "";
    this.#lastAnswered = this.#lastAsked;
    paint(this.#canvas, new ImageData(1, 1));
  }

  /** Whether the first frame is on its way. A scene's takes seconds, as its effects compile. */
  get isAwaited() {
    return !this.shown && this.#unanswered > 0;
  }

  /**
   * Whether the canvas shows older code than this revision's.
   * @param {number} revision
   */
  isBehind(revision) {
    return !!this.shown && (this.shown.epoch !== connection.epoch || this.shown.revision < revision);
  }

  /**
   * Call it on every refresh.
   * @param {Protocol.Drawing} drawing
   * @param {number} revision
   */
  follow(drawing, revision, roughScale = drawing.scale) {
    const { time, touch, touchAge, ...rest } = drawing;
    const setup = JSON.stringify([connection.epoch, revision, rest]);
    const key = `${setup} ${time} ${touch} ${touchAge}`;
    const isResting = key === this.#asked.key;
    if (isResting && this.#asked.isBest) return;
    // Every answer causes a refresh, so there is no need to wait here for one.
    if (this.#unanswered >= this.#pacing.mostUnanswered || !connection.hasRoom) return;
    const isRetry = this.refusal !== undefined && setup === this.#refusedSetup;
    const gap = isRetry ? RETRY_MS : isResting ? SETTLE_MS : this.#pacing.leastGapMs;
    if (performance.now() - this.askedAt < gap) return refresh();

    const { restsExact } = this.#pacing;
    const encoding = isResting && restsExact ? "exact" : connection.speed.nextEncoding();
    const scale = !isResting && this.#isCostly(drawing) ? Math.min(roughScale, drawing.scale) : drawing.scale;
    this.#asked = { key, isBest: scale === drawing.scale && (encoding === "exact" || !restsExact) };
    this.askedAt = performance.now();
    this.#fetch({ ...drawing, scale }, encoding, setup);
  }

  /** @param {Protocol.Drawing} drawing */
  #isCostly({ size, scale }) {
    const msPerPixel = this.shown ? this.shown.drawMs / (this.shown.width * this.shown.height) : 0;
    return connection.speed.isSlow || msPerPixel * size[0] * size[1] * scale ** 2 > this.#pacing.budgetMs;
  }

  /** @param {Protocol.Drawing} drawing @param {Protocol.FrameRequest["encoding"]} encoding @param {string} setup */
  async #fetch(drawing, encoding, setup) {
    const [turn, epoch] = [++this.#lastAsked, connection.epoch];
    this.#unanswered += 1;
    try {
      const frame = await connection.draw(drawing, encoding);
      const image = await decode(frame);
      if (turn > this.#lastAnswered) {
        paint(this.#canvas, image);
        this.shown = { ...frame, drawing, epoch };
        this.refusal = undefined;
        this.framesShown += 1;
      }
    } catch (error) {
      if (turn > this.#lastAnswered && connection.state === "open") {
        this.refusal = messageOf(error);
        this.#refusedSetup = setup;
      }
    }
    this.#lastAnswered = Math.max(this.#lastAnswered, turn);
    this.#unanswered -= 1;
    refresh();
  }
}
