// Runs before the page does, and lets a test see what it asks for and what it shows.

const spy = {
  /** @type {Protocol.FrameRequest[]} */
  requests: [],
  /** Makes every frame come as it does over a slow link. */
  forcesCompact: false,
  /** @type {(string | null)[]} */
  recorded: [],
  /** @type {unknown} */
  context: undefined,

  /**
   * Keeps every text that an element takes from now on.
   * @param {string} selector
   */
  record(selector) {
    const element = /** @type {Element} */ (document.querySelector(selector));
    new MutationObserver(() => this.recorded.push(element.textContent)).observe(element, { childList: true });
  },

  /** @param {string} selector @param {number} x @param {number} y */
  pixel(selector, x, y) {
    const canvas = document.querySelector(selector);
    if (!(canvas instanceof HTMLCanvasElement)) return [];
    return [...(canvas.getContext("2d")?.getImageData(x * canvas.width, y * canvas.height, 1, 1).data ?? [])];
  },

  /** @param {number} count */
  async repaints(count) {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  },
};

const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (/** @type {unknown} */ text) {
  const request = JSON.parse(`${text}`);
  if (spy.forcesCompact) request.encoding = "compact";
  spy.requests.push(request);
  send.call(this, JSON.stringify(request));
};

HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
  apply(getContext, canvas, values) {
    if (values[0] !== "webgl2") return Reflect.apply(getContext, canvas, values);
    return (spy.context = sessionStorage.getItem("lacksWebGL") ? null : Reflect.apply(getContext, canvas, values));
  },
});
