// A private room, which the first to type its code opens.

import { replyOf, sitDown } from "../../actions.js";
import { rulesOf } from "../../games/story.js";
import { askAbout } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { pickRules, RACES, rosters } from "./rules.js";

/** It looks again before it joins, since two friends may open one room at once. @param {string} room @param {Rules} [agreed] */
export async function enterRoom(room, agreed) {
  const reply = await replyOf({ type: "room", room }, "room");
  if (reply?.type !== "room") return;
  const [{ table }, heading] = [reply, t("InRoom", room)];
  if (agreed && (!table || hasRules(table, agreed))) {
    sitDown({ type: "join", room, any_game: true, ...agreed });
  } else if (table) {
    const { game, options, players, series } = table;
    const body = () => [h("p", {}, t("WaitingHere", players.join(", "))), h("p", {}, rulesOf(table))];
    askAbout(heading, body, t("SitDown"), () => enterRoom(room, { game, options, best_of: series?.best_of }));
  } else {
    const games = [...rosters(), ...RACES];
    pickRules({ kind: "room", heading, label: t("OpenRoom"), games }, (rules) => enterRoom(room, rules));
  }
}

/** @param {Table} table @param {Rules} rules */
function hasRules(table, { game, options = {}, best_of }) {
  const names = /** @type {(keyof Options)[]} */ (Object.keys({ ...table.options, ...options }));
  const hasOptions = names.every((name) => (table.options[name] ?? null) === (options[name] ?? null));
  return table.game === game && hasOptions && (table.series?.best_of ?? 1) === (best_of ?? 1);
}
