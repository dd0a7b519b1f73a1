// The WebSocket, which delivers the library and carries frame requests. It reconnects whenever it closes.

import { refresh } from "../refresh.js";
import { readFrame } from "./frames.js";
import { LinkSpeed } from "./link-speed.js";
import { encodePNG } from "./painting.js";
import { post } from "./requests.js";
import { ServedAssets } from "./served-assets.js";

const MAX_PENDING = 16;
const RETRY_MS = 1000;
/** The statuses for a missing token and for too many open pages. */
const REFUSAL_STATUSES = [403, 503];

/** @typedef {import("./frames.js").Frame} Frame */

/** The connection to the server, and the frame requests that are pending on it. */
export class Server {
  /** @type {"opening" | "open" | "lost"} */
  state = "opening";
  /**
   * Why the server rejects this page, if it does.
   * @type {string | undefined}
   */
  refusal;
  /** Counts connections. Revisions cannot be compared across them, since the server may have restarted. */
  epoch = 0;
  speed = new LinkSpeed();
  assets = new ServedAssets(this);
  /** What draws frames, of which an export has none. */
  server = this;

  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, { sentAt: number, resolve: (frame: Frame) => void, reject: (error: Error) => void }>} */
  #pending = new Map();
  #lastID = 0;
  #lastArrival = 0;

  /** @param {(library: Protocol.Library, isFirst: boolean) => void} onLibrary */
  open(onLibrary) {
    const socket = new WebSocket(new URL("/socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) return this.#receive(readFrame(data));
      const message = /** @type {Protocol.Library | Protocol.Refusal} */ (JSON.parse(data));
      if (message.type === "refusal") return this.#take(message.id)?.reject(new Error(message.message));
      const isFirst = this.state !== "open";
      if (isFirst) this.epoch += 1;
      this.state = "open";
      this.refusal = undefined;
      this.assets.prefetch(message);
      onLibrary(message, isFirst);
      refresh();
    };
    socket.onclose = () => {
      if (this.state === "open") this.state = "lost";
      this.#askWhyClosed();
      for (const id of [...this.#pending.keys()]) this.#take(id)?.reject(new Error("The connection was lost."));
      setTimeout(() => this.open(onLibrary), RETRY_MS);
      refresh();
    };
  }

  /** A browser hides the response to a failed handshake, so this fetches the same address to read it. */
  async #askWhyClosed() {
    const refusal = await fetch("/socket")
      .then((response) => (REFUSAL_STATUSES.includes(response.status) ? response.text() : undefined))
      .catch(() => undefined);
    if (this.state === "open") return;
    this.state = "lost";
    this.refusal = refusal;
    refresh();
  }

  /** Whether a view may request another frame. Two requests are reserved for the user's own actions. */
  get hasRoom() {
    return this.state === "open" && this.#pending.size < MAX_PENDING - 2;
  }

  /**
   * @param {Protocol.Drawing} drawing
   * @param {Protocol.FrameRequest["encoding"]} encoding
   * @returns {Promise<Frame>}
   */
  draw(drawing, encoding) {
    return new Promise((resolve, reject) => {
      if (this.state !== "open") throw new Error("The server is not connected.");
      const id = ++this.#lastID;
      this.#pending.set(id, { sentAt: performance.now(), resolve, reject });
      this.#socket?.send(JSON.stringify({ ...drawing, id, encoding }));
    });
  }

  /** @param {string} name */
  source(name) {
    return post("/source", { effect: name });
  }

  /**
   * Returns its id.
   * @param {ImageBitmap} bitmap
   */
  async addPicture(bitmap) {
    return (await post("/subject", await encodePNG(await createImageBitmap(bitmap)))).id;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const request = this.#take(frame.id);
    if (!request) return;
    // Time spent queued behind an earlier frame does not count as transit time.
    const departure = Math.max(request.sentAt + frame.serverMs, this.#lastArrival);
    this.#lastArrival = performance.now();
    if (frame.colorBytes === 0) this.speed.record(frame.bytes.length, this.#lastArrival - departure);
    request.resolve(frame);
  }

  /** @param {number} id */
  #take(id) {
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    return request;
  }
}
