// The ranking, and a player's finished matches.

import { replyTo } from "../connection/queries.js";
import { outcomeOf } from "../games/story.js";
import { route } from "../route.js";
import { state } from "../state/store.js";
import { dateAndTime, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { link, list, scroller, table, title, versus } from "../ui/widgets.js";

const isUnsure = (/** @type {Standing} */ { deviation }) =>
  (deviation ?? 0) > (state.server?.limits.sure_deviation ?? 0);

/** @param {string} heading */
function top(heading) {
  return h("div.heading", {}, title(heading), link(t("Lobby"), "", { class: "small quiet" }));
}

export function ranking() {
  const game = route().detail === "glori" ? "glori" : "pokemon";
  const tab = (/** @type {string} */ label, /** @type {string} */ own) =>
    link(label, `ranking/-/${own}`, { "aria-current": own === game && "page", class: own === game && "primary" });
  const rows = state.topics[game === "glori" ? "glori_standings" : "standings"]?.rows;
  const hasRatings = game === "pokemon";
  const row = (/** @type {Standing} */ standing) => {
    const { rank, name, points, wins, played, rating } = standing;
    const skill = rating ? `${Math.round(rating)}${isUnsure(standing) ? "?" : ""}` : "–";
    const cells = [points, wins, played, ...(hasRatings ? [skill] : [])].map((cell) => h("td", {}, cell));
    return h("tr", { class: name === state.name && "own" }, h("td", {}, rank), h("th", { scope: "row" }, name), cells);
  };
  const headings = [
    "#",
    t("ColumnName"),
    t("ColumnPoints"),
    t("ColumnWins"),
    t("ColumnPlayed"),
    ...(hasRatings ? ["Rating"] : []),
  ];
  return [
    top(t("Ranking")),
    h("nav.actions", {}, tab(t("BattleName"), "pokemon"), tab("GLORI", "glori")),
    h(
      "div.card",
      {},
      rows?.length
        ? scroller(t("Ranking"), table(headings, rows.map(row)))
        : h("p.muted", {}, t(rows ? "NoRanking" : "Loading")),
      rows?.some(isUnsure) && h("p.muted", {}, t("UnsureRatings")),
    ),
  ];
}

export function history() {
  const own = replyTo({ type: "history", name: state.name, before: route().id || undefined });
  const oldest = own?.more && own.rows[own.rows.length - 1];
  return [
    top(t("MyMatches")),
    h(
      "div.card",
      {},
      list(own?.rows, t("NoPastMatches"), (past) => pastRow(past)),
    ),
    oldest && link(t("Older"), `history/${oldest.match}`),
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
