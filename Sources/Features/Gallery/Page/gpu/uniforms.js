// Lays out a step's uniforms and lists, as the compiler's frame.glsl declares them.

import { defaultOf, numbersOf } from "../model/notation.js";

export const LIST_WIDTH = 1024;
/** The word that holds a probe's stride, and that at which the params start. */
export const STRIDE_WORD = 10;
const PARAMS_WORD = 20;

/**
 * @param {GPU.Step} step
 * @param {GPU.Scene} scene
 * @param {{ input: GPU.Region, output: GPU.Region, image: GPU.Texture }} pass
 * @returns {{ block: Int32Array, lists?: Uint32Array }}
 */
export function uniformsOf({ effect, settings }, scene, { input, output, image }) {
  const block = new Int32Array(PARAMS_WORD + 4 * effect.parameters.length);
  const floats = new Float32Array(block.buffer);
  const edge = scene.clampsEdges ? 0 : 1;
  floats.set([...scene.size, ...scene.touch, scene.time, scene.touchAge, scene.scale]);
  block.set([2, 0, 0, 0, 0, output.x, output.y, input.x, input.y, input.width, input.height, edge, edge], 7);

  /** @type {number[]} */
  let listed = [];
  effect.parameters.forEach((parameter, index) => {
    const at = PARAMS_WORD + 4 * index;
    if (parameter.type === "data") return;
    if (parameter.type === "image") return block.set([image.width, image.height], at);
    const numbers = numbersOf(parameter, settings[parameter.name] ?? defaultOf(parameter));
    if (!parameter.type.endsWith("Array")) return floats.set(numbers, at);
    block.set([listed.length, numbers.length / (parameter.type === "colorArray" ? 4 : 1)], at);
    listed = listed.concat(numbers.length ? numbers : [0, 0, 0, 0]);
  });
  if (!listed.length) return { block };
  const lists = new Float32Array(LIST_WIDTH * Math.ceil(listed.length / LIST_WIDTH));
  lists.set(listed);
  return { block, lists: new Uint32Array(lists.buffer) };
}
