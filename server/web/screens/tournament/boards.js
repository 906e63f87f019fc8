// The pictures of a tournament that an entrant, the host and the projector share.

import { isSameName } from "../../names.js";
import { state } from "../../state/store.js";
import { figure, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { bar, card, list, scroller } from "../../ui/widgets.js";
import { thisRound } from "./summary.js";

/** Of those who share a step of the podium. */
const MOST_NAMES = 4;

/** @param {Tournament} shown */
export function entrants({ standings }) {
  return card(
    `${t("entered")}: ${standings.length}`,
    list(standings, t("nobodyEntered"), ({ name }) => h("li", { key: name }, name), "chips"),
  );
}

/** This round's, or the next one's once it is known. A knockout's byes are in its bracket. @param {Tournament} shown @param {boolean} hasLinks */
export function pairings(shown, hasLinks) {
  const isNext = shown.upcoming.length > 0;
  const tables = (isNext ? shown.upcoming : thisRound(shown)).filter(
    ({ players }) => players[1] || shown.format !== "knockout",
  );
  /** @param {Pairing} pairing */
  const row = ({ players, match, points }) => {
    const hp = state.progress?.battles.find((battle) => battle.match === match)?.hp;
    const result = players[1] ? (points?.map(figure).join(" – ") ?? "×") : t("bye");
    const middle = hp && !points ? hp.map((left) => bar(left, 100, `${left}%`)) : result;
    const name = (/** @type {number} */ seat) =>
      h("bdi", { class: players[1] && points?.[seat] === 0 && "lost" }, players[seat]);
    const cells = [name(0), h("span.score", {}, middle), name(1)];
    const target = hasLinks && match && `#/${points ? "replay" : "watch"}/${match}`;
    const isOwn = players.some((player) => isSameName(player, state.name));
    return h(
      "li",
      { class: isOwn && "own" },
      target ? h("a.pairing", { href: target }, cells) : h("div.pairing", {}, cells),
    );
  };
  return card(
    isNext ? t("nextRound", shown.round + 1) : t("round", shown.round),
    list(tables, t("bye"), row, "pairings"),
  );
}

/** @param {Tournament} shown */
export function podium({ standings }) {
  const steps = [1, 2, 3].map((rank) => {
    const names = standings.filter((row) => row.rank === rank).map((row) => row.name);
    const others = names.length > MOST_NAMES ? names.splice(MOST_NAMES - 1) : [];
    const labels = [...names, ...(others.length > 0 ? [t("andMore", others.length)] : [])];
    return (
      names.length > 0 &&
      h(
        `li.step-${rank}`,
        {},
        labels.map((label) => h("strong", {}, label)),
        h("span", {}, t("place", rank)),
      )
    );
  });
  return card(t("podium"), h("ol.podium", {}, steps));
}

/** @param {Tournament} shown @param {number} first The first column to show, of `count`. */
export function bracket(shown, first = 0, count = Infinity) {
  const last = shown.bracket.length - 1;
  const columns = shown.bracket.map((lines, index) =>
    h(
      "div",
      {},
      h("h3", {}, index === last ? t("champion") : t("round", index + 1)),
      h(
        "ol",
        {},
        lines.map((name) =>
          h(
            "li",
            { class: name && isSameName(name, state.name) && "own" },
            h("bdi", {}, name ?? (index === 0 ? t("bye") : shown.state === "finished" ? "–" : "…")),
          ),
        ),
      ),
    ),
  );
  return card(t("bracket"), scroller(t("bracket"), h("div.bracket", {}, columns.slice(first, first + count))));
}
