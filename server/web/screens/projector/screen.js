// For the whole room to see. It shows no chat and no secret.

import { screen, state } from "../../state/store.js";
import { asLabel, figure, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { creatureOf } from "../../ui/mascots.js";
import { button, list, title, versus } from "../../ui/widgets.js";
import { bracket, fitted, pairingList, roundShown } from "../tournament/boards.js";
import { podium } from "../tournament/podium.js";
import { headline } from "../tournament/summary.js";
import { paged, startPagesAt } from "./pages.js";

/** How many rows can be read from the back of a room, in large letters and in the smallest. */
const [LARGE_ROWS, SMALL_ROWS] = [14, 20];
const MOST_BRACKET_LINES = 16;
/** In the boards under the people. */
const SHORT_ROWS = 5;
const MOST_RANKED = 10;

/** The address on the wall, and the `about` of the connection that it was found on. */
const wall = { address: "", index: 0, hasOthers: false, server: /** @type {About | null} */ (null) };

export function projector() {
  const { tournament, progress } = state.topics;
  const isPast = tournament?.called_off || (tournament?.state === "finished" && progress?.dormant);
  const shown = isPast ? null : (tournament ?? null);
  startPagesAt(`${shown?.state} ${shown?.round} ${shown?.in_break}`);
  const isOn = shown && !progress?.dormant;
  if (isOn && shown.state === "finished") {
    return h("div.wall.over", {}, podium(shown), h("div.stack", {}, invitation(), standings(shown, LARGE_ROWS - 2)));
  }
  const heading = shown && h("div.card.highlight", {}, headline(shown));
  if (isOn && shown.round > 0) return h("div.wall.under-way", {}, heading, invitation(), rounds(shown));
  return h("div.wall.gathering", {}, invitation(), h("div.stack", {}, heading, isOn ? entries(shown) : room(!shown)));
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
    h("p.address", {}, fitted(address.replace("http://", ""))),
    hasOthers && button(asLabel(t("OrderOtherAddress")), () => findAddress(index + 1), { class: "small quiet" }),
    about?.class && h("p.news", {}, t(about.roll_call ? "TypeYourName" : "TypeYourCard")),
    about?.password && (!about.class || about.roll_call) && h("p", {}, t("HasPassword")),
    isLocal && h("p.problem", {}, t("OnlyThisMachine")),
  );
}

/** @param {string} heading @param {{ name: string, state?: string }[]} people @param {number} rows Of three names. */
function crowd(heading, people, rows, whenEmpty = t("NobodyHere")) {
  /** @param {{ name: string, state?: string }} person */
  const chip = ({ name, state }) =>
    h("li", { key: name, class: state === "away" && "lost" }, creatureOf(name), fitted(name));
  const classes = people.length <= rows ? "crowd few" : "crowd";
  return paged(heading, people, rows * 3, (page) => list(page, whenEmpty, chip, classes));
}

/** @param {Tournament} shown */
function entries({ standings }) {
  const others = state.topics.players?.rows.filter(({ name }) => !standings.some((row) => row.name === name)) ?? [];
  const rowsOfOthers = Math.min(Math.ceil(others.length / 3), SHORT_ROWS - 1);
  const rows = others.length > 0 ? LARGE_ROWS - 2 - rowsOfOthers : LARGE_ROWS;
  return [
    crowd(t("Entered", standings.length), standings, rows, t("NobodyEntered")),
    others.length > 0 && crowd(`${t("YetToEnter")}: ${others.length}`, others, rowsOfOthers),
  ];
}

/** @param {boolean} hasSpace Whether the matches and the ranking fit too. */
function room(hasSpace) {
  const [players, matches] = [state.topics.players?.rows ?? [], state.topics.matches?.matches ?? []];
  const best = state.topics.standings?.rows.slice(0, MOST_RANKED) ?? [];
  const hasBoards = hasSpace && matches.length + best.length > 0;
  const rows = hasSpace && !hasBoards ? LARGE_ROWS : LARGE_ROWS - SHORT_ROWS;
  return [
    crowd(`${t("WhoIsHere")}: ${players.length}`, players, rows),
    hasBoards &&
      h(
        "div.boards",
        {},
        paged(t("LiveMatches"), matches, SHORT_ROWS, (page) => list(page, t("NoLiveMatches"), matchRow, "places")),
        paged(t("Ranking"), best, SHORT_ROWS, (page) => list(page, t("NoRanking"), place, "places")),
      ),
  ];
}

/** More than two names on a line could not be read. @param {{ players: string[] }} match */
function matchRow(match) {
  const [first, ...others] = match.players;
  return h("li.versus", {}, fitted(others.length > 1 ? `${first} ${t("AndMore", others.length)}` : versus(match)));
}

/** A knockout has its bracket, from the round in which all that is left of it can be read. @param {Tournament} shown */
function rounds(shown) {
  const first = shown.bracket.findIndex((lines) => lines.length <= MOST_BRACKET_LINES);
  const column = shown.upcoming.length > 0 ? shown.round : shown.round - 1;
  const semiFinal = shown.bracket.length - 3;
  if (first >= 0 && first <= column)
    return h("div.boards.tree", {}, bracket(shown, Math.max(first, Math.min(column, semiFinal))));
  const { heading, tables } = roundShown(shown);
  const left = shown.standings.filter(({ losses, withdrawn }) => losses === 0 && !withdrawn);
  const survivor = (/** @type {Placing} */ { name }) => h("li", {}, creatureOf(name), fitted(name));
  return h(
    "div.boards",
    { class: shown.standings.length > LARGE_ROWS && "crowded" },
    paged(heading, tables, SMALL_ROWS, (page) => pairingList(page, false)),
    shown.format === "knockout"
      ? paged(t("StillStanding", left.length), left, 2 * SMALL_ROWS, (page) => list(page, "", survivor, "places"))
      : standings(shown, 2 * SMALL_ROWS),
  );
}

/** @param {Tournament} shown @param {number} most */
function standings(shown, most) {
  return paged(t("Standings"), shown.standings, most, (page) => list(page, "", place, "places"));
}

/** @param {{ rank: number, name: string, points: number, withdrawn?: boolean }} row */
function place({ rank, name, points, withdrawn }) {
  return h(
    "li",
    { class: withdrawn && "lost" },
    h("b", { class: `rank-${rank}` }, t("Rank", rank)),
    fitted(withdrawn ? `${name} (${t("Left")})` : name),
    figure(points),
  );
}
