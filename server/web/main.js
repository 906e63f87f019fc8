// Starts the page, and draws it whenever anything changes.

import { followRoute, start } from "./connection/session.js";
import { advance } from "./games/animation.js";
import { screen, state } from "./state/store.js";
import { language } from "./text/text.js";
import { showCall } from "./ui/attention.js";
import { draw } from "./ui/dom.js";
import { page } from "./ui/frame.js";
import { guardTaps } from "./ui/taps.js";

const root = document.querySelector("#page") ?? document.body;
/** An Enter that comes sooner than this after the end, or after another Enter, was meant for a turn. */
const TYPED_AHEAD_MS = 750;

/** When the next drawing is. A view that changes with the time asks for another as it is drawn. */
let dueAt = Infinity;
let timer = 0;
let lastEnter = 0;

function redraw() {
  dueAt = Infinity;
  clearTimeout(timer);
  if (state.match) advance(state.match);
  const [mainBefore, pickerBefore] = [root.querySelector("main"), root.querySelector(".is-choosing")];
  draw(root, page());
  const heading = root.querySelector("h1");
  showCall(heading?.textContent ?? "");
  const lang = language() === "pt" ? "pt-BR" : "en";
  // Setting it, even to the same, has every element's style worked out again.
  if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
  // The keyboard and the screen reader start at the top of a new screen, and are never left on nothing.
  const isNewScreen = root.querySelector("main") !== mainBefore;
  const hasChosenTeam = pickerBefore && !root.querySelector(".is-choosing");
  if (isNewScreen || hasChosenTeam) scrollTo(0, 0);
  if (isNewScreen || document.activeElement === document.body) {
    const start = root.querySelector("[data-start]") ?? heading;
    if (start instanceof HTMLElement && (isNewScreen || !hasSelection())) start.focus({ preventScroll: true });
  }
  const dialog = root.querySelector("dialog");
  if (dialog && !dialog.open && screen.question) dialog.showModal();
}

function hasSelection() {
  return getSelection()?.isCollapsed === false;
}

function followAddress() {
  // The host's terminal opens `#host=KEY`. The key must not stay where a projector would show it.
  const key = new URLSearchParams(location.hash.slice(1)).get("host");
  if (key !== null) {
    history.replaceState(null, "", "#/host");
    start(key);
  }
  screen.question = null;
  followRoute();
  screen.redraw();
}

/** Enter means a rematch, where it means nothing else. @param {KeyboardEvent} press */
function followEnter(press) {
  if (press.key !== "Enter" || !(press.target instanceof Element)) return;
  const isMeant = !press.repeat && Date.now() - Math.max(lastEnter, state.match?.heardAt ?? 0) > TYPED_AHEAD_MS;
  lastEnter = Date.now();
  const rematch = document.getElementById("rematch");
  if (isMeant && press.target.matches("body, h1")) rematch?.click();
  // Nor may a held key agree to rules that have only just been shown.
  if (press.repeat && press.target.closest("dialog")) press.preventDefault();
}

/** A timer would come a frame later. A link or a form has yet to act, so it must not change. @param {Event} click */
function answerTap({ target }) {
  if (dueAt <= performance.now() && target instanceof Element && target.closest("[type=button]")) redraw();
}

screen.redraw = (delay = 0) => {
  if (performance.now() + delay >= dueAt) return;
  dueAt = performance.now() + delay;
  clearTimeout(timer);
  timer = window.setTimeout(redraw, delay);
};
guardTaps();
addEventListener("click", answerTap);
addEventListener("keydown", followEnter);
addEventListener("hashchange", followAddress);
followAddress();
