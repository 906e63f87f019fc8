// The pictures of a tournament that an entrant, the host and the projector share.

import { state } from "../../state/store.js";
import { figure, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { bar, card, list, scroller } from "../../ui/widgets.js";

/** Of those who share a step of the podium. */
const MOST_NAMES = 4;

/** The viewer may have come back under another spelling than the one in the tournament. @param {string | null} name */
export function isOwnEntry(name) {
  return name === state.topics.tournament?.standings[state.viewer.tournament?.row ?? -1]?.name;
}

/** @param {Tournament} shown */
export function entrants({ standings }) {
  return card(
    t("Entered", standings.length),
    list(standings, t("NobodyEntered"), ({ name }) => h("li", { key: name }, name), "chips"),
  );
}

/** This round's, or the next one's once it is known. A knockout's byes are in its bracket. @param {Tournament} shown @param {boolean} hasLinks */
export function pairings(shown, hasLinks) {
  const isNext = shown.upcoming.length > 0;
  const thisRound = shown.pairings.filter(({ round }) => round === shown.round);
  const tables = (isNext ? shown.upcoming : thisRound).filter(
    ({ players }) => players[1] || shown.format !== "knockout",
  );
  /** @param {Pairing} pairing */
  const row = ({ players, match, points }) => {
    const hp = state.topics.progress?.battles.find((battle) => battle.match === match)?.hp;
    const result = players[1] ? (points?.map(figure).join(" – ") ?? "×") : t("Bye");
    const middle = hp && !points ? hp.map((left) => bar(left, 100, `${left}%`)) : result;
    const name = (/** @type {number} */ seat) =>
      h("bdi", { class: players[1] && points?.[seat] === 0 && "lost" }, players[seat]);
    const cells = [name(0), h("span.score", {}, middle), name(1)];
    const target = hasLinks && match && `#/${points ? "replay" : "watch"}/${match}`;
    const isOwn = players.some(isOwnEntry);
    return h(
      "li",
      { class: isOwn && "own" },
      target ? h("a.pairing", { href: target }, cells) : h("div.pairing", {}, cells),
    );
  };
  return card(
    isNext ? t("NextRound", shown.round + 1) : t("Round", shown.round),
    list(tables, t("Bye"), row, "pairings"),
  );
}

/** @param {Tournament} shown */
export function podium({ standings }) {
  const steps = [1, 2, 3].map((rank) => {
    const names = standings.filter((row) => row.rank === rank).map((row) => row.name);
    const others = names.length > MOST_NAMES ? names.splice(MOST_NAMES - 1) : [];
    const labels = [...names, ...(others.length > 0 ? [t("AndMore", others.length)] : [])];
    return (
      names.length > 0 &&
      h(
        `li.step-${rank}`,
        {},
        labels.map((label) => h("strong", {}, label)),
        h("span", {}, t("Rank", rank)),
      )
    );
  });
  return card(t("Podium"), h("ol.podium", {}, steps));
}

/** @param {Tournament} shown @param {number} first The first column to show, of `count`. */
export function bracket(shown, first = 0, count = Infinity) {
  const last = shown.bracket.length - 1;
  const columns = shown.bracket.map((lines, index) =>
    h(
      "div",
      {},
      h("h3", {}, index === last ? t("Champion") : t("Round", index + 1)),
      h(
        "ol",
        {},
        lines.map((name) =>
          h(
            "li",
            { class: isOwnEntry(name) && "own" },
            h("bdi", {}, name ?? (index === 0 ? t("Bye") : shown.state === "finished" ? "–" : "…")),
          ),
        ),
      ),
    ),
  );
  return card(t("Bracket"), scroller(t("Bracket"), h("div.bracket", {}, columns.slice(first, first + count))));
}
