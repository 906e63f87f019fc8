// A cup and confetti, for a win or a podium.

import { h } from "./dom.js";

const CUP = "M7 2h10v8a5 5 0 0 1-10 0zM7 4H3q0 6 4 6m10-6h4q0 6-4 6M11 15v4l-4 3h10l-4-3v-4";
const PIECES = 36;

export function cup() {
  return h("svg.cup", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: CUP }));
}

/** It fills the nearest parent that has a `position`, and takes no taps. With reduced motion it hangs still. */
export function confetti() {
  // Multiples of an irrational number look scattered, and are the same at each drawing.
  const piece = (/** @type {number} */ n) => h("i", { "--x": (n * 0.618) % 1, "--y": (n * 0.414) % 1, "--n": n });
  const pieces = Array.from({ length: PIECES }, (_, n) => piece(n));
  return h("div.confetti", { "aria-hidden": true }, pieces);
}
