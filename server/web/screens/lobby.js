// Where a player is between matches.

import { replyOf, send, sitDown } from "../actions.js";
import { hasStake, linkDevice } from "../connection/account.js";
import { changeName, signOut } from "../connection/session.js";
import { gameOf, lengthOf, rulesOf, switchesOf } from "../games/story.js";
import { isPlaying } from "../state/messages.js";
import { load, save } from "../state/storage.js";
import { askAbout, confirmThen, screen, state } from "../state/store.js";
import { asLabel, language, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, field, form, link, list, rowButton, select, title, typed, versus } from "../ui/widgets.js";
import { headToHead } from "./match.js";
import { summary } from "./tournament/summary.js";

const RACES = ["2", "3", "4", "pairs"];

export function lobby() {
  const [{ tournament }, { players, matches }] = [state.viewer, state.topics];
  const isLongOver = tournament?.state === "finished" && tournament.dormant;
  const leave = () => (hasStake() ? confirmThen(t("ConfirmChangeName"), t("ChangeName"), changeName) : changeName());
  const [isClass, quiet] = [state.server?.class, { class: "small quiet" }];
  return [
    h(
      "div.heading",
      {},
      title(t("Hello", state.name)),
      isClass ? signOutButton(hasStake) : button(t("ChangeName"), leave, quiet),
    ),
    tournament && !isLongOver && summary(tournament, true),
    h(
      "div.columns",
      {},
      h(
        "div.stack",
        {},
        isFree() && playCard(),
        h("nav.actions", {}, link(t("Ranking"), "ranking"), link(t("MyMatches"), "history")),
        h("div.actions", {}, button(t("OtherDevice"), linkDevice, quiet), !isClass && signOutButton(hasStake)),
      ),
      h(
        "div.stack",
        {},
        card(t("WhoIsHere"), list(players?.rows, t("NobodyHere"), playerRow)),
        card(t("OpenTables"), list(matches?.open, t("NoOpenTables"), tableRow)),
        card(t("LiveMatches"), list(matches?.matches, t("NoLiveMatches"), matchRow)),
      ),
    ),
  ];
}

/** @param {() => boolean} wouldForfeit */
export function signOutButton(wouldForfeit) {
  const action = () => (wouldForfeit() ? confirmThen(t("ConfirmSignOut"), t("SignOut"), signOut) : signOut());
  return button(t("SignOut"), action, { class: "small quiet" });
}

function isFree() {
  return !state.waiting && !isPlaying(state.match) && !state.viewer.tournament?.is_busy;
}

function playCard() {
  /** @param {object} [more] */
  const join = (more) => sitDown({ type: "join", ...gameFor(typed("game")), ...more });
  const games = ["", "full", ...RACES].map((game) => /** @type {[string, string]} */ ([game, gameOf(gameFor(game))]));
  const levels = Object.entries({ easy: t("EasyLevel"), normal: t("NormalLevel"), hard: t("HardLevel") }).map(
    ([computer, text]) => button(asLabel(text), () => join({ computer, lang: language() })),
  );
  return card(
    t("Play"),
    select(t("ColumnGame"), "game", games),
    h(
      "button.primary.large",
      { type: "button", onclick: () => join() },
      t("PlayNow"),
      h("small", {}, t("PlayNowAbout")),
    ),
    h("fieldset", {}, h("legend", {}, t("MenuSolo")), h("div.actions", {}, levels)),
    form(
      "inline",
      () => enterRoom(typed("room")),
      field(t("PrivateRoom"), "room", { required: true, maxlength: state.server?.limits.room }),
      h("button", {}, t("ComeIn")),
    ),
  );
}

/** One of `RACES`, a roster, or any battle. @returns {Rules} */
function gameFor(choice = "") {
  if (!RACES.includes(choice)) return { game: "pokemon", options: choice ? { roster: choice } : undefined };
  return { game: "glori", options: choice === "pairs" ? { mode: choice } : { players: Number(choice) } };
}

/** @param {string} name */
function challenge(name) {
  const send = (/** @type {Rules} */ rules) => sitDown({ type: "challenge", name, ...rules });
  pickRules(t("ChallengeName", name), t("Challenge"), ["2"], send, name);
}

/** It looks again before it joins, since two friends may open one room at once. @param {string} room @param {Rules} [agreed] */
async function enterRoom(room, agreed) {
  const reply = await replyOf({ type: "room", room }, "room");
  if (reply?.type !== "room") return;
  const [{ table }, heading] = [reply, t("InRoom", room)];
  if (agreed && (!table || rulesOf(table) === rulesOf(agreed))) {
    sitDown({ type: "join", room, any_game: true, ...agreed });
  } else if (table) {
    const { game, options, players, series } = table;
    const body = () => [h("p", {}, t("WaitingHere", players.join(", "))), h("p", {}, rulesOf(table))];
    askAbout(heading, body, t("SitDown"), () => enterRoom(room, { game, options, best_of: series?.best_of }));
  } else pickRules(heading, t("OpenRoom"), RACES, (rules) => enterRoom(room, rules));
}

/** @param {string} heading @param {string} label @param {string[]} races @param {(rules: Rules) => void} action */
function pickRules(heading, label, races, action, rival = "") {
  if (!state.server) return;
  const { rosters, battle, limits } = state.server;
  /** @type {Record<string, string>} */
  const picked = { switches: String(battle.max_switches ?? 0), length: "1", ...load("rules") };
  const games = [...rosters, ...races];
  picked.rules = [typed("game"), picked.rules].find((game) => game && games.includes(game)) ?? battle.roster;
  const switches = Array.from({ length: limits.switches + 1 }, (_, limit) => limit);
  /** @param {string} label @param {string} name @param {[string | number, string][]} choices */
  const rule = (label, name, choices) =>
    select(label, name, choices, picked[name], () => {
      picked[name] = typed(name);
      screen.redraw();
    });
  const body = () => [
    h("p.muted", {}, rival && headToHead(rival)),
    rule(
      t("ColumnGame"),
      "rules",
      games.map((game) => [game, races.includes(game) ? gameOf(gameFor(game)) : t("RosterName", game)]),
    ),
    !races.includes(picked.rules ?? "") &&
      rule(
        t("LimitOnSwitches"),
        "switches",
        switches.map((limit) => [limit, switchesOf(limit)]),
      ),
    rule(
      t("SeriesLength"),
      "length",
      [1, 3, 5, 7].map((count) => [count, lengthOf(count)]),
    ),
  ];
  askAbout(heading, body, label, () => {
    save("rules", picked);
    const { game, options } = gameFor(picked.rules);
    const limit = game === "pokemon" && { max_switches: Number(picked.switches) || null };
    // With no length, the score runs on through every rematch.
    action({ game, options: { ...options, ...limit }, best_of: picked.length === "1" ? null : Number(picked.length) });
  });
}

/** @param {Player} player */
function playerRow({ name, state: doing, available, link }) {
  const isOwn = name === state.name;
  return h(
    "li",
    { key: name },
    h("span.grow", {}, h("bdi", {}, name), h("small", {}, isOwn ? t("You") : t("Doing", doing))),
    link && h("small", {}, t("Linked", link)),
    available && !isOwn && isFree() && rowButton(t("Challenge"), name, () => challenge(name)),
  );
}

/** @param {Table} table */
function tableRow(table) {
  const { game, options, players } = table;
  return h(
    "li",
    { key: players[0] },
    h("span.grow", {}, players.join(", "), h("small", {}, gameOf(table))),
    isFree() && rowButton(t("SitDown"), players.join(", "), () => sitDown({ type: "join", game, options })),
  );
}

/** @param {Listing["matches"][number]} match */
function matchRow(match) {
  return h(
    "li",
    { key: match.match },
    h("span.grow", {}, versus(match), h("small", {}, match.game === "glori" ? "GLORI" : t("BattleName"))),
    link(t("Watch"), `watch/${match.match}`, { class: "small", "aria-label": `${t("Watch")}: ${versus(match)}` }),
  );
}

/** They show above every screen. */
export function challenges() {
  const standing = isFree() ? state.viewer.challenges : [];
  const decline = (/** @type {string} */ name) => {
    // Its going is no news.
    if (state.link === "online") state.viewer.challenges = standing.filter((other) => other.name !== name);
    send({ type: "decline", name });
  };
  return standing.map(({ name, ...rules }) =>
    h(
      "div.banner",
      { key: name },
      h("p", {}, h("strong", {}, t("ChallengesYou", name)), ` ${rulesOf(rules)}`, h("br"), headToHead(name)),
      h(
        "div.actions",
        {},
        button(t("Accept"), () => sitDown({ type: "accept", name }), { class: "small primary" }),
        button(t("Decline"), () => decline(name), { class: "small" }),
      ),
    ),
  );
}
