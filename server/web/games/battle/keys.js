// A key presses the button that names it.

import { h } from "../../ui/dom.js";

/** For a button's `aria-keyshortcuts`. It shows only where there is a mouse, and so most likely a keyboard. @param {string | number} key */
export function keyCap(key) {
  return h("span.key-cap", { "data-key": key, "aria-hidden": true });
}

/** @param {KeyboardEvent} press */
function pressButton(press) {
  const isTyping = press.target instanceof Element && press.target.closest("input, select, textarea, dialog");
  // Enter on a button or a link presses that one.
  if (press.key === "Enter" && press.target instanceof Element && press.target.closest("button, a")) return;
  if (isTyping || press.repeat || press.ctrlKey || press.altKey || press.metaKey) return;
  const button = document.querySelector(`main [aria-keyshortcuts="${CSS.escape(press.key)}" i]`);
  if (!(button instanceof HTMLElement)) return;
  press.preventDefault();
  button.click();
}

addEventListener("keydown", pressButton);
