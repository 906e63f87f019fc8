// Small parts that several screens use.

import { screen, state } from "../state/store.js";
import { minutes, t } from "../text/text.js";
import { h } from "./dom.js";

const HURRY_SECONDS = 15;
const CREATURES = new URL("../creature/", import.meta.url).pathname;

/** A screen's title, which takes the focus when the screen comes. @param {Child[]} children */
export function title(...children) {
  return h("h1", { tabindex: -1 }, children);
}

/** @param {string} heading */
export function titleWithWayOut(heading) {
  return h("div.heading", {}, title(heading), wayOut());
}

export function wayOut() {
  return link(t("Lobby"), "", { class: "small quiet" });
}

/** Links to the parts of one screen. @param {string} name @param {string} current @param {[string, string][]} parts Each with its label. */
export function tabs(name, current, parts) {
  const links = parts.map(([part, label]) =>
    link(label, `${name}/-/${part}`, {
      "aria-current": part === current && "page",
      class: part === current && "primary",
    }),
  );
  return h("nav.actions.tabs", {}, links);
}

/** @param {string} heading @param {Child[]} children */
export function card(heading, ...children) {
  return h("section.card", {}, h("h2", {}, heading), children);
}

/** While an action waits for the server, its button looks busy and takes no more taps. @param {Child} label @param {() => unknown} action @param {Props} [props] */
export function button(label, action, props = {}) {
  const onclick = (/** @type {{ currentTarget: Element }} */ { currentTarget }) =>
    currentTarget.hasAttribute("data-busy") || whileBusy(currentTarget, action());
  return h("button", { type: "button", onclick, ...props }, label);
}

/** @param {Element | null} control @param {unknown} outcome */
async function whileBusy(control, outcome) {
  if (!(outcome instanceof Promise)) return outcome;
  control?.setAttribute("data-busy", "");
  return outcome.finally(() => control?.removeAttribute("data-busy"));
}

/** A button for one row of a list, which a screen reader tells from the others by `subject`. @param {string} label @param {string} subject @param {() => unknown} action */
export function rowButton(label, subject, action) {
  return button(label, action, { class: "small", "aria-label": `${label}: ${subject}` });
}

/** @param {string} label @param {string} path @param {Props} [props] */
export function link(label, path, props = {}) {
  return h("a.button", { href: `#/${path}`, ...props }, label);
}

/** @param {string} label @param {string} name @param {Props} [props] */
export function field(label, name, props = {}) {
  return h(
    "label",
    {},
    label,
    // With a key, what was typed never passes to another field that takes this one's place.
    h("input", { key: name, name, autocomplete: "off", autocorrect: "off", spellcheck: "false", ...props }),
  );
}

/** @param {string} label @param {string} name @param {[string | number, string][]} choices @param {string} [chosen] @param {() => void} [onchange] */
export function select(label, name, choices, chosen, onchange) {
  const options = choices.map(([value, text]) => h("option", { value, selected: String(value) === chosen }, text));
  return h("label", {}, label, h("select", { key: name, name, onchange }, options));
}

/** What a field of a form on the page holds now. @param {string} name */
export function typed(name) {
  const control = document.querySelector(`[name="${name}"]`);
  return control instanceof HTMLInputElement || control instanceof HTMLSelectElement ? control.value.trim() : "";
}

/** It is cleared if `action` gives true. @param {string} classes @param {() => unknown} action @param {Child[]} children */
export function form(classes, action, ...children) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const submit = async (event) => {
    event.preventDefault();
    // Nothing but spaces is as good as nothing.
    for (const input of event.target.querySelectorAll("input")) if (!input.value.trim()) input.value = "";
    if (!event.target.reportValidity()) return;
    if ((await whileBusy(event.submitter, action())) === true) event.target.reset();
  };
  return h("form", { class: classes, onsubmit: submit }, children);
}

/**
 * A list, or what to say while it has not come or is empty.
 * @template Item @param {Item[] | null | undefined} items @param {string} whenEmpty @param {(item: Item) => Tag} row
 */
export function list(items, whenEmpty, row, classes = "rows") {
  if (!items?.length) return h("p.muted", {}, items ? whenEmpty : t("Loading"));
  return h("ul", { class: classes }, items.map(row));
}

/** A box that scrolls, which the keyboard can reach. @param {string} label @param {Child[]} children */
export function scroller(label, ...children) {
  return h("div.scroller", { tabindex: 0, role: "group", "aria-label": label }, children);
}

/** @param {string[]} headings @param {Child[]} rows */
export function table(headings, rows) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", {}, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}

/** @param {Pick<Species, "name" | "element">} species @param {Props} [props] */
export function creature({ name, element }, props = {}) {
  const picture = `${CREATURES}${element}/${encodeURIComponent(name)}.svg`;
  // A picture that failed in a drop is asked for again when the link is back.
  return h("img.creature", { src: picture, alt: "", key: `${name} ${state.link}`, ...props });
}

/** @param {number} left @param {number} most @param {string} [label] Leave it out if the figures are beside it. */
export function bar(left, most, label) {
  const share = left / most;
  const health = share > 0.5 ? "good" : share > 0.2 ? "hurt" : "low";
  const name = label ? { role: "img", "aria-label": label } : {};
  return h(`span.bar.${health}`, { "--share": share, ...name });
}

/** The seconds until a deadline, by clocks that a pause stops. The page is drawn again as each one passes. @param {number} deadline */
export function secondsUntil(deadline) {
  const left = deadline - (state.pausedAt ?? Date.now());
  if (left > 0 && state.pausedAt === null) screen.redraw(left % 1000 || 1000);
  return left / 1000;
}

/** @param {number} seconds @param {string} label */
export function clock(seconds, label) {
  // With no link, there is no telling whether the server has stopped its clocks.
  const isKnown = state.link === "online";
  return h(
    "span.clock",
    { role: "timer", "aria-label": label, class: isKnown && seconds < HURRY_SECONDS && "hurry" },
    isKnown ? minutes(seconds) : "–:––",
  );
}

/** A list does not say whether four play in pairs, so only two get a ×. @param {{ players: string[] }} match */
export function versus({ players }) {
  return players.join(players.length > 2 ? ", " : " × ");
}
