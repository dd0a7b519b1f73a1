// Records the picture as it plays, over its backdrop, into a clip.

import { download, find, make, setAttributes, setText } from "../dom.js";
import { options } from "../model/view.js";
import { notify } from "../notices.js";
import { refresh } from "../refresh.js";

/** The first that the browser can write. QuickTime opens only the MP4s. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm", "video/mp4"];
const MAX_SECONDS = 60;
const BITS_PER_PIXEL = 12;

const button = find("button", "record");
/** @type {{ recorder: MediaRecorder, canvas: HTMLCanvasElement, startedAt: number } | undefined} */
let recording;

/** @param {import("./session.js").Session} session */
export function updateRecording(session) {
  const seconds = recording ? (performance.now() - recording.startedAt) / 1000 : 0;
  setText(button, recording ? `Stop ${seconds.toFixed(0)} s` : "Record");
  setAttributes(button, { "aria-pressed": `${!!recording}` });
  button.onclick = () => (recording ? stopRecording() : start(session));
  if (!recording) return;
  if (seconds >= MAX_SECONDS) return stopRecording();
  composite(recording.canvas);
  refresh();
}

/** Downloads the clip, if one is being recorded. */
export function stopRecording() {
  recording?.recorder.stop();
  recording = undefined;
  refresh();
}

/** @param {import("./session.js").Session} session */
function start(session) {
  const mimeType = TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) return notify("This browser cannot record. stitchfx render writes clips too.", "failed");
  const { size, scale, padding } = session.view;
  // Video codecs need even sides.
  const [width, height] = size.map((side) => 2 * Math.ceil(((side + 2 * padding) * scale) / 2));
  const canvas = make("canvas", { width, height });
  composite(canvas);
  const videoBitsPerSecond = Math.max(BITS_PER_PIXEL * width * height, 2e6);
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType, videoBitsPerSecond });
  const name = `${session.effect.name.replaceAll("::", "-")}.${mimeType.includes("mp4") ? "mp4" : "webm"}`;
  recorder.ondataavailable = ({ data }) =>
    data.size ? download(data, name) : notify("Nothing was recorded.", "failed");
  recorder.start();
  recording = { recorder, canvas, startedAt: performance.now() };
  session.isPlaying = true;
}

/** @param {HTMLCanvasElement} canvas */
function composite(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.globalCompositeOperation = "source-over";
  context.fillStyle = options.backdrop === "light" ? "#fff" : "#111114";
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const layer of /** @type {NodeListOf<HTMLCanvasElement>} */ (
    document.querySelectorAll("#output, #output + .glow")
  )) {
    context.drawImage(layer, 0, 0, canvas.width, canvas.height);
    context.globalCompositeOperation = "lighter";
  }
}
