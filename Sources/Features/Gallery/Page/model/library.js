// The effects and subjects, as the server last described them.

/** @type {Protocol.Library | undefined} */
export let library;
/** Increases each time that the server sends the library. */
export let libraryVersion = 0;

/**
 * The user's own picture.
 * @type {Protocol.Subject | undefined}
 */
let ownSubject;
const events = new EventTarget();
/** An edit that changes nothing brings no new library. */
const PATIENCE_MS = 3000;

/** @param {Protocol.Library} latest */
export function setLibrary(latest) {
  library = latest;
  libraryVersion += 1;
  events.dispatchEvent(new Event("change"));
}

/**
 * Settles once the library is as wanted, or has had time enough.
 * @param {(latest: Protocol.Library) => boolean} isWanted
 */
export async function libraryWhere(isWanted) {
  const deadline = performance.now() + PATIENCE_MS;
  while (library && !isWanted(library) && performance.now() < deadline) {
    await new Promise((resolve) => {
      events.addEventListener("change", resolve, { once: true });
      setTimeout(resolve, PATIENCE_MS);
    });
  }
}

/** @param {Protocol.Subject | undefined} subject */
export function setOwnSubject(subject) {
  ownSubject = subject;
}

export function subjects() {
  return [...(library?.subjects ?? []), ...(ownSubject ? [ownSubject] : [])];
}

/** @param {string | undefined} id */
export function subjectNamed(id) {
  return subjects().find((subject) => subject.id === id);
}

/** @param {Protocol.Effect} effect */
export function titleOf(effect) {
  return effect.title || effect.name;
}

/**
 * Whether the uniform can change the picture.
 * @param {Protocol.Effect} effect
 * @param {Protocol.Uniform} uniform
 */
export function reads(effect, uniform) {
  return effect.reads?.includes(uniform) ?? uniform !== "time";
}

/**
 * Whether it can be traced and called from SwiftUI. Only Metal has a line.
 * @param {Protocol.Effect} effect
 */
export function isMetal(effect) {
  return effect.line !== undefined && !effect.links;
}

/**
 * The catalog's interaction, or else one inferred from the uniforms that Metal reads. C and Swift claim to read all.
 * @param {Protocol.Effect} effect
 */
export function interactionOf(effect) {
  if (effect.interaction !== "none" || !(effect.links ?? [effect]).every(isMetal)) return effect.interaction;
  return reads(effect, "touchAge") ? "tap" : reads(effect, "touch") ? "drag" : "none";
}

/** @param {string} path */
export function fileName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {Protocol.Place} place */
export function placeText({ file, line }) {
  return file ? fileName(file) + (line ? `:${line}` : "") : "";
}
