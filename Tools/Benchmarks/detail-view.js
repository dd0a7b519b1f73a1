// Runs before the gallery's page does, and times what reaches the detail view's canvas.

const stopwatch = {
  paints: 0,
  onPaint() {},

  /**
   * Two frames painted between repaints count as one, since only the second is seen.
   * @param {number} seconds
   */
  async framesPerSecond(seconds) {
    const start = await new Promise(requestAnimationFrame);
    let [now, seen, count] = [start, this.paints, 0];
    while (now - start < 1000 * seconds) {
      now = await new Promise(requestAnimationFrame);
      if (this.paints > seen) count += 1;
      seen = this.paints;
    }
    return (1000 * count) / (now - start);
  },

  /**
   * Moves a slider of a paused view, and waits for one frame.
   * @param {HTMLInputElement} slider
   * @param {number} value
   */
  async slide(slider, value) {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("output"));
    const before = canvas.toDataURL();
    const start = performance.now();
    slider.valueAsNumber = value;
    slider.dispatchEvent(new Event("input"));
    await new Promise((resolve) => (this.onPaint = () => resolve(undefined)));
    return { ms: performance.now() - start, shows: canvas.toDataURL() !== before };
  },
};

for (const method of /** @type {const} */ (["putImageData", "drawImage"])) {
  const timed = new Proxy(CanvasRenderingContext2D.prototype[method], {
    apply(paint, context, values) {
      Reflect.apply(paint, context, values);
      if (context.canvas.id !== "output") return;
      stopwatch.paints += 1;
      stopwatch.onPaint();
    },
  });
  Object.assign(CanvasRenderingContext2D.prototype, { [method]: timed });
}
