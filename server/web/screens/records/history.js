// Finished matches: one's own, another player's, or everyone's.

import { isOwnName } from "../../connection/players.js";
import { replyTo } from "../../connection/queries.js";
import { outcomeOf } from "../../games/story.js";
import { route } from "../../route.js";
import { state } from "../../state/store.js";
import { dateAndTime, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { link, list, tabs, titleWithWayOut, versus } from "../../ui/widgets.js";
import { headToHead } from "../match/score.js";

/** @param {string} name */
export function linkToMatchesOf(name) {
  return h("a.person", { href: `#/history/-/${new URLSearchParams({ of: name })}` }, h("bdi", {}, name));
}

export function history() {
  const { id, detail } = route();
  const name = detail === "all" ? undefined : (new URLSearchParams(detail).get("of") ?? state.name);
  const rival = name && !isOwnName(name) && name;
  const page = replyTo({ type: "history", name, before: id || undefined });
  const oldest = page?.more && page.rows[page.rows.length - 1];
  return [
    titleWithWayOut(rival ? t("MatchesOf", rival) : t(name ? "MyMatches" : "PastMatches")),
    tabs("history", name && !rival ? "" : detail, [
      ["", t("MyMatches")],
      ["all", t("EveryonesMatches")],
    ]),
    rival && h("p.banner", {}, headToHead(rival)),
    h(
      "div.card",
      {},
      list(page === null ? [] : page?.rows, t("NoPastMatches"), (past) => pastRow(past)),
    ),
    h(
      "div.actions",
      {},
      id > 0 && link(t("Newest"), `history/-/${detail}`),
      oldest && link(t("Older"), `history/${oldest.match}/${detail}`),
    ),
    link(t("MenuReplay"), "replay/-/file", { class: "quiet" }),
  ];
}

/** @param {PastMatch} past @param {Child} [more] @param {Props} [linkProps] */
export function pastRow(past, more, linkProps) {
  const when = past.ended_at && dateAndTime(past.ended_at);
  const details = [past.void ? t("ColumnVoid") : outcomeOf(past, past), past.game === "glori" && "GLORI", when];
  return h(
    "li",
    { key: past.match },
    h("span.grow", {}, versus(past), h("small", {}, details.filter(Boolean).join(" · "))),
    link(t("Replay"), `replay/${past.match}`, {
      class: "small",
      "aria-label": `${t("Replay")}: ${versus(past)}, #${past.match}`,
      ...linkProps,
    }),
    more,
  );
}
