// Whether the link can carry exact pixels at full rate. An SSH forward looks like loopback, so only timing tells.

const ALLOWED_MS = 8;
const ALLOWED_MS_PER_BYTE = 15e-6;
/** One late frame may be the browser's own fault. */
const LATE_FRAMES_TO_GIVE_UP = 4;
const LONGEST_WAIT_MS = 60_000;

export class LinkSpeed {
  #lateFrames = LATE_FRAMES_TO_GIVE_UP;
  #nextTrial = 0;
  #wait = 500;

  /** A link counts as slow until it has shown otherwise. */
  get isSlow() {
    return this.#lateFrames >= LATE_FRAMES_TO_GIVE_UP;
  }

  /** For a moving picture. A slow link gets an exact frame ever more seldom, to see whether it still is. */
  nextEncoding() {
    if (!this.isSlow) return "exact";
    if (performance.now() < this.#nextTrial) return "compact";
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
    this.#nextTrial = performance.now() + this.#wait;
    return "exact";
  }

  /**
   * Of an exact frame.
   * @param {number} bytes
   * @param {number} transitMs
   */
  record(bytes, transitMs) {
    this.#lateFrames = transitMs > ALLOWED_MS + bytes * ALLOWED_MS_PER_BYTE ? this.#lateFrames + 1 : 0;
  }
}
