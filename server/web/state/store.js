// The one state, with what is only on the screen beside it, and the way to have both drawn again.

import { emptyState } from "./messages.js";

export const state = emptyState();

export const screen = {
  /** A short message, and when it goes. @type {{ text: string, until: number } | null} */
  toast: null,
  /** What is being asked or told. @type {{ text: string, choices: Choice[], isTyped?: boolean, body?: () => Child } | null} */
  question: null,
  /** Why the screen has nothing to show. @type {string | null} */
  failure: null,
  /** The entrant whose results are open. */
  entrant: "",
  /** Any order may change what a question was answered with. */
  ordersGiven: 0,
  /** Has the page drawn again, after some milliseconds. @type {(delay?: number) => void} */
  redraw: () => {},
};

/** What is going on at the entry. None of it is ever stored, since it may be a full name, a number or a card. */
export const door = {
  /** @type {Typed | null} */
  typed: null,
  /** The way into a class that the student has chosen. @type {Way | null} */
  way: null,
  /** What the server offered in place of a name that is somebody's. */
  freeName: "",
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

/** Asks for a line of text. @param {string} text @param {string} label @param {Choice["action"]} action */
export function askFor(text, label, action) {
  screen.question = { text, choices: [{ label, action }], isTyped: true };
  screen.redraw();
}

/** Asks with more to see or choose. @param {string} text @param {() => Child} body @param {string} label @param {() => void} action */
export function askAbout(text, body, label, action) {
  screen.question = { text, body, choices: [{ label, action }] };
  screen.redraw();
}

/** Shows what must stay until it has been copied. @param {string} text */
export function tell(text) {
  askWhich(text, []);
}

/** @param {string} text @param {Choice[]} choices Besides "Cancel". */
export function askWhich(text, choices) {
  screen.question = { text, choices };
  screen.redraw();
}
