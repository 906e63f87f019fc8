// What is said at a match.

import { send } from "../../actions.js";
import { screen, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { form, scroller } from "../../ui/widgets.js";

const JUST_SAID_MS = 6000;

/** Lines that are on their way to the server. @type {Set<{ name: string, text: string }>} */
const unsent = new Set();

/** @param {Match} match */
export function chat(match) {
  const lines = [...match.chat, ...unsent].map((line) =>
    h("p", { key: line, class: unsent.has(line) && "muted", "aria-hidden": unsent.has(line) || null }, inWords(line)),
  );
  const input = h("input", {
    id: "chat",
    "aria-label": t("SayWhat"),
    placeholder: t("SayWhat"),
    required: true,
    maxlength: state.server?.limits.chat,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  return h(
    "section.card.chat",
    { "aria-label": t("Chat") },
    form("inline", say, input, h("button", {}, asLabel(t("KeySend")))),
    scroller(t("Chat"), h("div", { role: "log" }, lines.length > 0 ? lines : h("p.muted", {}, t("NoChatYet")))),
  );
}

/** The field is emptied at once, so a slow reply can neither invite a second Enter nor wipe the next line. */
async function say() {
  const field = document.getElementById("chat");
  if (!(field instanceof HTMLInputElement) || !field.value.trim()) return;
  const line = { name: state.name, text: field.value.trim() };
  field.value = "";
  unsent.add(line);
  screen.redraw();
  if (!(await send({ type: "chat", text: line.text }))) field.value = `${line.text} ${field.value}`.trim();
  unsent.delete(line);
  screen.redraw();
}

/** @param {{ name: string, text: string }} line */
function inWords({ name, text }) {
  return [h("strong", {}, h("bdi", {}, name), ": "), h("bdi", {}, text)];
}

/** Somebody else's latest line, for a moment. It lies over the names, where it hides no part of the game. @param {Match} match */
export function justSaid(match) {
  const line = match.chat.at(-1);
  const left = line && line.name !== state.name ? line.at + JUST_SAID_MS - Date.now() : 0;
  if (!line || left <= 0) return null;
  screen.redraw(left);
  return h("p.just-said", { key: line, "aria-hidden": true }, h("span", {}, inWords(line)));
}

/** Leads to the field, where that is out of sight. @param {Match} match */
export function chatButton(match) {
  const onclick = () => document.getElementById("chat")?.focus();
  return h(
    "button.plain.to-chat",
    { type: "button", "aria-label": t("Chat"), "data-count": match.chat.length || null, onclick },
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: "M3 4h18v12H11l-5 4v-4H3z" })),
  );
}
