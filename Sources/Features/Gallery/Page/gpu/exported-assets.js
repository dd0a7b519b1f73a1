// The files that `stitchfx export` writes beside the page.

import { linkedChain } from "../model/chain.js";

const ROOT = new URL("../", import.meta.url);

/**
 * A later export keeps the names, so a cached file is always checked.
 * @param {string | URL} path
 */
export async function fetchExported(path) {
  const response = await fetch(new URL(path, ROOT), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path} could not be loaded (${response.status})`);
  return response;
}

/**
 * An export's programs and subjects, and any pictures that the viewer has added.
 * @implements {GPU.Assets}
 */
export class ExportedAssets {
  /** @type {Map<string, ImageBitmap>} */
  added = new Map();

  /** @param {Protocol.Library} library */
  constructor(library) {
    this.library = library;
  }

  static async load() {
    return new ExportedAssets(await (await fetchExported("library.json")).json());
  }

  /**
   * An effect or a chain.
   * @param {string} name
   */
  effect(name) {
    const { effects, chains } = this.library;
    const chain = chains.find((candidate) => candidate.name === name);
    return chain ? linkedChain(chain, effects) : effects.find((candidate) => candidate.name === name);
  }

  /** @param {"programs" | "sources"} folder @param {string} name */
  async json(folder, name) {
    const index = this.library.effects.findIndex((effect) => effect.name === name);
    return (await fetchExported(`${folder}/${index}.json`)).json();
  }

  /** @param {Protocol.Effect} effect */
  programKey({ name }) {
    return name;
  }

  /** @param {Protocol.Effect} effect @returns {Promise<Protocol.Program>} */
  program({ name }) {
    return this.json("programs", name);
  }

  /** @param {string} id */
  pictureKey(id) {
    return id;
  }

  /**
   * The address of a subject, if it is one.
   * @param {string} id
   */
  addressOf(id) {
    const index = this.library.subjects.findIndex((subject) => [subject.id, `subject:${subject.id}`].includes(id));
    return index < 0 ? undefined : new URL(`pictures/${index}.png`, ROOT);
  }

  /** @param {string} id A subject's, or else an address. @param {Protocol.Pair} [pixels] */
  async picture(id, pixels) {
    const whole =
      this.added.get(id) ?? (await createImageBitmap(await (await fetchExported(this.addressOf(id) ?? id)).blob()));
    const [width, height] = pixels ?? [whole.width, whole.height];
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const factor = Math.max(width / whole.width, height / whole.height);
    const [across, down] = [whole.width * factor, whole.height * factor];
    context.imageSmoothingQuality = factor === 1 ? "low" : "high";
    context.drawImage(whole, (width - across) / 2, (height - down) / 2, across, down);
    return createImageBitmap(canvas, { premultiplyAlpha: "premultiply" });
  }
}
