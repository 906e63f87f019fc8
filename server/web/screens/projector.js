// For the whole room to see. It shows no chat and no secret.

import { screen, state } from "../state/store.js";
import { asLabel, figure, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, list, title, versus } from "../ui/widgets.js";
import { bracket, entrants, pairings, podium } from "./tournament/boards.js";
import { headline } from "./tournament/summary.js";

const MOST_MATCHES = 16;
const MOST_RANKED = 10;
/** The most lines of a bracket that can be read from the back of a room. */
const MOST_LINES = 32;
const MOST_ROUNDS = 4;

/** The address on the wall, and the `about` of the connection that it was found on. */
const wall = { address: "", index: 0, hasOthers: false, server: /** @type {About | null} */ (null) };

export function projector() {
  const { tournament, progress } = state.topics;
  const isPast = tournament?.called_off || (tournament?.state === "finished" && progress?.dormant);
  const shown = isPast ? null : (tournament ?? null);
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

/** The server may have several, and its list goes round. @param {number} index */
async function findAddress(index) {
  wall.server = state.server;
  const addressAt = (/** @type {number} */ at) =>
    fetch(`/address.txt?${at}`).then(
      (reply) => reply.text(),
      () => location.origin,
    );
  const [address, next] = await Promise.all([addressAt(index), addressAt(index + 1)]);
  Object.assign(wall, { address, index, hasOthers: next !== address });
  screen.redraw();
}

function invitation() {
  if (wall.server !== state.server) findAddress(wall.index);
  const [{ address, index, hasOthers }, { about }] = [wall, state.topics];
  const isLocal = /\/\/(localhost|127\.|\[::1\])/.test(address);
  return h(
    "section.card.invitation",
    {},
    title(t("ScanToPlay")),
    address && h("img", { src: `/address.svg?${index}`, alt: t("QrCode"), key: address }),
    h("p.address", {}, address.replace("http://", "")),
    hasOthers && button(asLabel(t("OrderOtherAddress")), () => findAddress(index + 1), { class: "small quiet" }),
    about?.class && h("p.news", {}, t(about.roll_call ? "TypeYourName" : "TypeYourCard")),
    about?.password && (!about.class || about.roll_call) && h("p", {}, t("HasPassword")),
    isLocal && h("p.problem", {}, t("OnlyThisMachine")),
  );
}

/** @param {Tournament | null} shown */
function room(shown) {
  const { matches, standings } = state.topics;
  const entered = new Set(shown?.standings.map(({ name }) => name));
  const players = state.topics.players?.rows.filter(({ name }) => !entered.has(name));
  const person = (/** @type {Player} */ { name, state }) =>
    h("li", { key: name }, name, state !== "idle" && h("small", {}, t("Doing", state)));
  return [
    shown && entrants(shown),
    (!shown || Boolean(players?.length)) &&
      card(
        `${t(shown ? "YetToEnter" : "WhoIsHere")}: ${players?.length ?? 0}`,
        list(players, t("NobodyHere"), person, "chips"),
      ),
    !shown &&
      h(
        "div.columns",
        {},
        card(
          t("LiveMatches"),
          list(
            matches?.matches.slice(0, MOST_MATCHES),
            t("NoLiveMatches"),
            (match) => h("li", {}, versus(match)),
            "places",
          ),
        ),
        card(t("Ranking"), list(standings?.rows.slice(0, MOST_RANKED), t("NoRanking"), place, "places")),
      ),
  ];
}

/** @param {Tournament} shown */
function rounds(shown) {
  const firstThatFits = shown.bracket.findIndex((lines) => lines.length <= MOST_LINES);
  // The round before this one is still in sight.
  const first = Math.max(firstThatFits, Math.min(shown.round - 2, shown.bracket.length - MOST_ROUNDS));
  const standings = card(t("Standings"), list(shown.standings, "", place, "places"));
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
    h("b", {}, t("Rank", rank)),
    h("bdi.grow", {}, name),
    withdrawn && h("small", {}, t("Left")),
    figure(points),
  );
}
