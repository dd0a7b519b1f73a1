// The page's one WebGL2 context, which is made when it is first needed, and again after it is lost.

import { Renderer } from "./renderer.js";

const SETTINGS = { antialias: false, depth: false, stencil: false };

/** Dispatches "change" when something has loaded, and when the context comes or goes. */
export const gpuEvents = new EventTarget();
const changed = () => void gpuEvents.dispatchEvent(new Event("change"));

/** @type {WebGL2RenderingContext | null | undefined} */
let gl;
/** @type {Renderer | undefined} */
let renderer;

/**
 * As `Renderer.paint`.
 * @param {HTMLCanvasElement} canvas
 * @param {GPU.Scene} scene
 * @param {GPU.Assets} assets
 */
export function paintOnGPU(canvas, scene, assets) {
  if (gl === undefined) gl = makeContext();
  if (!gl) throw new Error("this browser has no WebGL2");
  if (gl.isContextLost()) throw new Error("the browser has lost its GPU context");
  renderer ??= new Renderer(gl, changed);
  return renderer.paint(canvas, scene, assets);
}

function makeContext() {
  const canvas = document.createElement("canvas");
  canvas.addEventListener("webglcontextlost", (event) => {
    // This lets the browser restore it.
    event.preventDefault();
    renderer = undefined;
    changed();
  });
  canvas.addEventListener("webglcontextrestored", changed);
  return /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2", SETTINGS));
}
