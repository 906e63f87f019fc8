// The one state, with what is only on the screen beside it, and the way to have both drawn again.

import { emptyState } from "./messages.js";

export const state = emptyState();

export const screen = {
  /** A short message, and when it goes. @type {{ text: string, until: number } | null} */
  toast: null,
  /** What is being confirmed. @type {{ text: string, choices: Choice[] } | null} */
  question: null,
  /** Why the screen has nothing to show. @type {string | null} */
  failure: null,
  /** The entrant whose results are open. */
  entrant: "",
  /** Has the page drawn again, after some milliseconds. @type {(delay?: number) => void} */
  redraw: () => {},
};

const TOAST_MS = 6000;

/** @param {string} text */
export function toast(text) {
  screen.toast = { text, until: Date.now() + TOAST_MS };
  screen.redraw();
}

/** Asks before doing what cannot be undone. @param {string} text @param {string} yes @param {() => void} action */
export function confirmThen(text, yes, action) {
  askWhich(text, [{ label: yes, action }]);
}

/** @param {string} text @param {Choice[]} choices Besides "Cancel". */
export function askWhich(text, choices) {
  screen.question = { text, choices };
  screen.redraw();
}
