// A table that is not full yet.

import { rulesOf } from "../../games/story.js";
import { load } from "../../state/storage.js";
import { t } from "../../text/text.js";
import { callSwitch } from "../../ui/attention.js";
import { h } from "../../ui/dom.js";
import { link, title } from "../../ui/widgets.js";
import { headToHead } from "./score.js";

/** @param {Table} table */
export function waitingRoom(table) {
  const { name, room } = load("wanted") ?? { type: "join" };
  const seats = Array.from({ length: table.options.players ?? 2 }, (_, index) => table.players[index]);
  return h(
    "div.narrow",
    {},
    title(name ? t("WaitingForAnswer", String(name)) : t("WaitingRoom")),
    h("p.muted", {}, rulesOf(table), Boolean(room) && ` · ${t("InRoom", String(room))}`),
    h(
      "ul.seats",
      { "aria-live": "polite" },
      seats.map((player) => h("li", { class: !player && "free" }, player ?? t("FreeSeat"))),
    ),
    h("p.spinner"),
    link(t("Cancel"), ""),
    callSwitch(),
    h("p.muted", {}, Boolean(name) && headToHead(String(name))),
  );
}
