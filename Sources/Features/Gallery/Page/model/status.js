// A picture's status: current, building, stale or offline.

import { connection } from "../link/connection.js";
import { placeText } from "./library.js";

/** @typedef {{ name: "current" | "building" | "stale" | "offline", label: string, reason?: string }} Status */

/**
 * @param {Protocol.Effect} effect
 * @param {import("../link/live-picture.js").LivePicture} picture
 * @returns {Status}
 */
export function statusOf(effect, picture) {
  if (connection.state !== "open") return { name: "offline", label: "Offline" };
  const label = picture.shown ? "Stale" : "Not drawn";
  if (effect.state === "stale") {
    const fault = firstError(effect);
    return { name: "stale", label, reason: fault && [placeText(fault), fault.message].filter(Boolean).join(": ") };
  }
  if (effect.state === "building") return { name: "building", label: "Building" };
  if (picture.refusal !== undefined) return { name: "stale", label, reason: picture.refusal };
  if (picture.isLoading) return { name: "building", label: "Building" };
  if (picture.isBehind) return { name: "building", label: "Updating" };
  return { name: "current", label: "" };
}

/** @param {Protocol.Effect} effect */
export function firstError(effect) {
  return effect.diagnostics.find(({ severity }) => severity === "error");
}
