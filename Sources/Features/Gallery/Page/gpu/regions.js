// Where each step of a chain draws, by the rules of docs/pixels.md.

/** @param {Pick<GPU.Scene, "size" | "scale">} scene @returns {GPU.Region} */
export function viewRegion({ size, scale }) {
  const [width, height] = size.map((side) => Math.max(pixels(side, scale), 1));
  return { x: 0, y: 0, width, height };
}

/** @param {GPU.Region} region @param {number[]} points @param {number} scale @returns {GPU.Region} */
export function grown({ x, y, width, height }, points, scale) {
  const [across, down] = points.map((length) => pixels(length, scale));
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

/** @param {Protocol.Effect} effect @param {GPU.Region} input @param {GPU.Scene} scene */
export function extentOf({ kind, maxSampleOffset }, input, scene) {
  if (kind === "fill") return viewRegion(scene);
  return kind === "color" ? input : grown(input, maxSampleOffset, scene.scale);
}

/** @param {GPU.Region} a @param {GPU.Region} b Both hold the view. @returns {GPU.Region} */
export function intersection(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * In floats, as the host rounds.
 * @param {number} points
 * @param {number} scale
 */
function pixels(points, scale) {
  return Math.round(Math.fround(Math.fround(points) * Math.fround(scale)));
}
