// Makes WebGL's programs and textures, for the interface that the compiler's es.glsl declares.

/** One triangle that covers the viewport. */
const VERTEX_SHADER = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }`;
const POLL_MS = 4;

/** Each one's place is its texture unit. */
export const SAMPLERS = ["fx_input", "fx_image", "fx_lists"];

/**
 * Does not block the page while the driver compiles, where the browser allows that.
 * @param {WebGL2RenderingContext} gl
 * @param {string} source
 */
export async function compile(gl, source) {
  const parallel = gl.getExtension("KHR_parallel_shader_compile");
  const program = /** @type {WebGLProgram} */ (gl.createProgram());
  const shaders = [VERTEX_SHADER, source].map((text, index) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  while (parallel && !gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR)) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS);
  const log = isLinked ? "" : gl.getShaderInfoLog(shaders[1]) || gl.getProgramInfoLog(program);
  for (const shader of shaders) gl.deleteShader(shader);
  if (!isLinked) {
    gl.deleteProgram(program);
    throw new Error(`this browser could not compile the effect (${log?.split("\n")[0]})`);
  }
  gl.useProgram(program);
  SAMPLERS.forEach((name, unit) => gl.uniform1i(gl.getUniformLocation(program, name), unit));
  return program;
}

/**
 * A texture that filters linearly, and can be drawn into. It stays bound.
 * @param {WebGL2RenderingContext} gl
 * @param {{ width: number, height: number }} size
 * @param {GPU.Pixels} [pixels]
 * @returns {GPU.Texture}
 */
export function makeTexture(gl, { width, height }, pixels) {
  if (Math.max(width, height) > gl.getParameter(gl.MAX_TEXTURE_SIZE)) {
    throw new Error(`${width}×${height} pixels are too many for this GPU`);
  }
  const texture = bindNewTexture(gl, gl.LINEAR);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  if (pixels) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return { texture, width, height };
}

/** @param {WebGL2RenderingContext} gl @param {number} filter */
export function bindNewTexture(gl, filter) {
  const texture = /** @type {WebGLTexture} */ (gl.createTexture());
  gl.bindTexture(gl.TEXTURE_2D, texture);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, filter);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  return texture;
}
