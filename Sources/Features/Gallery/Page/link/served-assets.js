import { subjectNamed } from "../model/library.js";
import { post } from "./requests.js";

/**
 * Programs and pictures from the server. It scales each picture, so that the GPU has the very input that a plugin does.
 * @implements {GPU.Assets}
 */
export class ServedAssets {
  #server;
  /**
   * The latest program of each effect that has been drawn.
   * @type {Map<string, { key: string, program: Promise<Protocol.Program> }>}
   */
  #programs = new Map();

  /** @param {import("./server.js").Server} server */
  constructor(server) {
    this.#server = server;
  }

  /** @param {Protocol.Effect} effect */
  programKey({ name, revision }) {
    return `${this.#server.epoch} ${revision} ${name}`;
  }

  /** @param {Protocol.Effect} effect */
  program(effect) {
    const key = this.programKey(effect);
    const known = this.#programs.get(effect.name);
    if (known?.key === key) return known.program;
    const program = post("/program", { effect: effect.name });
    this.#programs.set(effect.name, { key, program });
    program.catch(() => this.#programs.delete(effect.name));
    return program;
  }

  /**
   * Asks for the programs that a save has changed, without waiting for the next frame to need them.
   * @param {Protocol.Library} library
   */
  prefetch({ effects }) {
    for (const effect of effects) if (this.#programs.has(effect.name) && !effect.obstacle) this.program(effect);
  }

  /** @param {string} id */
  pictureKey(id) {
    return `${this.#server.epoch} ${subjectNamed(id)?.revision} ${id}`;
  }

  /** @param {string} subject @param {Protocol.Pair} [pixels] */
  async picture(subject, pixels) {
    const size = pixels ?? subjectNamed(subject)?.pixels ?? [1, 1];
    const view = { subject, size, scale: 1, padding: 0 };
    const frame = await this.#server.draw(
      { ...view, effect: null, settings: {}, time: 0, touch: [0, 0], touchAge: 0 },
      "exact",
    );
    return new ImageData(frame.bytes, frame.width, frame.height);
  }
}
