import { ExportedAssets } from "../gpu/exported-assets.js";
import { messageOf } from "../notices.js";
import { refresh } from "../refresh.js";

/** Stands in for the server in an export. It draws nothing, so every picture is the GPU's. */
export class ExportedSite {
  /** @type {"opening" | "open" | "lost"} */
  state = "opening";
  /** @type {string | undefined} */
  refusal;
  epoch = 0;
  server = undefined;
  /** @type {ExportedAssets | undefined} */
  #assets;

  get assets() {
    return /** @type {ExportedAssets} */ (this.#assets);
  }

  /** @param {(library: Protocol.Library, isFirst: boolean) => void} onLibrary */
  async open(onLibrary) {
    try {
      this.#assets = await ExportedAssets.load();
      this.state = "open";
      onLibrary(this.#assets.library, true);
    } catch (error) {
      this.state = "lost";
      this.refusal = messageOf(error);
    }
    refresh();
  }

  /** @param {string} name @returns {Promise<Protocol.Source>} */
  source(name) {
    return this.assets.json("sources", name);
  }

  /**
   * Returns its id.
   * @param {ImageBitmap} bitmap
   */
  async addPicture(bitmap) {
    const id = `upload-${this.assets.added.size}`;
    this.assets.added.set(id, bitmap);
    return id;
  }
}
