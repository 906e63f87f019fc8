// Confetti, for a win or a podium.

import { h } from "./dom.js";

const PIECES = 36;

/** It fills the nearest parent that has a `position`, and takes no taps. With reduced motion it hangs still. */
export function confetti() {
  // Multiples of an irrational number look scattered, and are the same at each drawing.
  const piece = (/** @type {number} */ n) => h("i", { "--x": (n * 0.618) % 1, "--y": (n * 0.414) % 1, "--n": n });
  const pieces = Array.from({ length: PIECES }, (_, n) => piece(n));
  return h("div.confetti", { "aria-hidden": true }, pieces);
}
