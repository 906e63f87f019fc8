// For the whole room to see. It shows no chat and no secret.

import { findAddress } from "../connection/seating.js";
import { screen, state } from "../state/store.js";
import { figure, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, list, title, versus } from "../ui/widgets.js";
import { bracket, entrants, pairings, podium } from "./tournament/boards.js";
import { headline } from "./tournament/screen.js";
import { rowOf } from "./tournament/summary.js";

const MOST_MATCHES = 16;
const MOST_RANKED = 10;
/** The most lines of a bracket that can be read from the back of a room. */
const MOST_LINES = 32;
const MOST_ROUNDS = 4;

export function projector() {
  const { tournament, progress } = state;
  const isPast = tournament?.called_off || (tournament?.state === "finished" && progress?.dormant);
  const shown = isPast ? null : tournament;
  const isUnderWay = Boolean(shown && shown.round > 0 && !progress?.dormant);
  return h(
    "div.wall",
    { class: isUnderWay && "under-way" },
    invitation(),
    h(
      "div.stack",
      {},
      shown && h("div.card.highlight", {}, headline(shown)),
      shown && isUnderWay ? rounds(shown) : room(progress?.dormant ? null : shown),
    ),
  );
}

function invitation() {
  const { text: address, index, hasOthers } = screen.address;
  const isLocal = /\/\/(localhost|127\.|\[::1\])/.test(address);
  return h(
    "section.card.invitation",
    {},
    title(t("scanToPlay")),
    address && h("img", { src: `/address.svg?${index}`, alt: t("qrCode"), key: address }),
    h("p.address", {}, address.replace("http://", "")),
    hasOthers && button(t("otherAddress"), () => findAddress(index + 1), { class: "small quiet" }),
    state.server?.password && h("p", {}, t("needsPassword")),
    isLocal && h("p.problem", {}, t("onlyThisMachine")),
  );
}

/** @param {Tournament | null} shown */
function room(shown) {
  const { listing, standings } = state;
  const players = state.players?.filter(({ name }) => !shown || !rowOf(shown, name));
  const person = (/** @type {Player} */ { name, state }) =>
    h("li", { key: name }, name, state !== "idle" && h("small", {}, t(state)));
  return [
    shown && entrants(shown),
    (!shown || Boolean(players?.length)) &&
      card(
        `${t(shown ? "yetToEnter" : "here")}: ${players?.length ?? 0}`,
        list(players, t("nobodyHere"), person, "chips"),
      ),
    !shown &&
      h(
        "div.columns",
        {},
        card(
          t("liveMatches"),
          list(
            listing?.matches.slice(0, MOST_MATCHES),
            t("noLiveMatches"),
            (match) => h("li", {}, versus(match)),
            "places",
          ),
        ),
        card(t("ranking"), list(standings?.slice(0, MOST_RANKED), t("noRanking"), place, "places")),
      ),
  ];
}

/** @param {Tournament} shown */
function rounds(shown) {
  const firstThatFits = shown.bracket.findIndex((lines) => lines.length <= MOST_LINES);
  // The round before this one is still in sight.
  const first = Math.max(firstThatFits, Math.min(shown.round - 2, shown.bracket.length - MOST_ROUNDS));
  const standings = card(t("standings"), list(shown.standings, "", place, "places"));
  return h(
    "div.columns",
    {},
    shown.state === "finished" ? podium(shown) : pairings(shown, false),
    shown.bracket.length > 0 ? bracket(shown, first, MOST_ROUNDS) : standings,
  );
}

/** @param {{ rank: number, name: string, points: number, withdrawn?: boolean }} row */
function place({ rank, name, points, withdrawn }) {
  return h(
    "li",
    {},
    h("b", {}, t("place", rank)),
    h("bdi.grow", {}, name),
    withdrawn && h("small", {}, t("left")),
    figure(points),
  );
}
