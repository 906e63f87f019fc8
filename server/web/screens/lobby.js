// Where a player is between matches.

import { decline, sitDown } from "../actions.js";
import { leave } from "../connection/session.js";
import { gameOf } from "../games/story.js";
import { isPlaying } from "../state/messages.js";
import { confirmThen, state } from "../state/store.js";
import { language, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, field, form, link, list, rowButton, select, title, typed, versus } from "../ui/widgets.js";
import { summary } from "./tournament/screen.js";
import { holds } from "./tournament/summary.js";

/** What the choice of game asks for. The first takes any battle that is waiting. */
const GAMES = [
  { game: "pokemon" },
  { game: "pokemon", options: { roster: "full" } },
  { game: "glori", options: { players: 2 } },
  { game: "glori", options: { players: 3 } },
  { game: "glori", options: { players: 4 } },
  { game: "glori", options: { mode: "pairs" } },
];
const LEVELS = /** @type {const} */ (["easy", "normal", "hard"]);

export function lobby() {
  const { tournament, name } = state;
  const isEntrant = Boolean(tournament && holds(tournament, name));
  const isFree = !isPlaying(state.match) && !(isEntrant && tournament?.state === "running");
  const hasStake = isEntrant || isPlaying(state.match);
  const isLongOver = tournament?.state === "finished" && state.progress?.dormant;
  const changeName = () => (hasStake ? confirmThen(t("leaveName"), t("notYou"), leave) : leave());
  return [
    h("div.heading", {}, title(t("hello", name)), button(t("notYou"), changeName, { class: "small quiet" })),
    tournament && !isLongOver && summary(tournament, true),
    h(
      "div.columns",
      {},
      h(
        "div.stack",
        {},
        isFree && playCard(),
        h("nav.actions", {}, link(t("ranking"), "ranking"), link(t("myMatches"), "history")),
      ),
      h(
        "div.stack",
        {},
        card(
          t("here"),
          list(state.players, t("nobodyHere"), (player) => playerRow(player, isFree)),
        ),
        card(
          t("openTables"),
          list(state.listing?.open, t("noOpenTables"), (table) => tableRow(table, isFree)),
        ),
        card(t("liveMatches"), list(state.listing?.matches, t("noLiveMatches"), matchRow)),
      ),
    ),
  ];
}

function chosenGame() {
  return GAMES[Number(typed("game"))];
}

function playCard() {
  /** @param {object} [more] */
  const join = (more) => sitDown({ type: "join", ...chosenGame(), ...more });
  const games = GAMES.map((game, index) => /** @type {[number, string]} */ ([index, gameOf({ options: {}, ...game })]));
  const levels = LEVELS.map((computer) => button(t(computer), () => join({ computer, lang: language() })));
  return card(
    t("play"),
    select(t("game"), "game", games),
    h(
      "button.primary.large",
      { type: "button", onclick: () => join() },
      t("playNow"),
      h("small", {}, t("playNowAbout")),
    ),
    h("fieldset", {}, h("legend", {}, t("playComputer")), h("div.actions", {}, levels)),
    form(
      "inline",
      // Whoever types a friend's code need not know which game is behind it.
      () => join({ room: typed("room"), any_game: true }),
      field(t("roomCode"), "room", { required: true, maxlength: 64 }),
      h("button", {}, t("comeIn")),
    ),
  );
}

/** @param {Player} player @param {boolean} isFree */
function playerRow({ name, state: doing }, isFree) {
  const isOwn = name === state.name;
  const canBeChallenged = isFree && !isOwn && (doing === "idle" || doing === "watching");
  const challenge = () => {
    const game = chosenGame();
    // A challenge is for a table of two.
    sitDown({ type: "challenge", name, ...(game?.game === "glori" ? { game: "glori" } : game) });
  };
  return h(
    "li",
    { key: name },
    h("span.grow", {}, h("bdi", {}, name), h("small", {}, t(isOwn ? "you" : doing))),
    canBeChallenged && rowButton(t("challenge"), name, challenge),
  );
}

/** @param {Table} table @param {boolean} isFree */
function tableRow(table, isFree) {
  const { game, options, players } = table;
  return h(
    "li",
    { key: players[0] },
    h("span.grow", {}, players.join(", "), h("small", {}, gameOf(table))),
    isFree && rowButton(t("sitDown"), players.join(", "), () => sitDown({ type: "join", game, options })),
  );
}

/** @param {Listing["matches"][number]} match */
function matchRow(match) {
  return h(
    "li",
    { key: match.match },
    h("span.grow", {}, versus(match), h("small", {}, match.game === "glori" ? "GLORI" : t("battle"))),
    link(t("watch"), `watch/${match.match}`, { class: "small", "aria-label": `${t("watch")}: ${versus(match)}` }),
  );
}

/** They show above every screen. */
export function challenges() {
  const standing = state.challenges.filter(({ until }) => Date.now() < until);
  return standing.map(({ name, ...table }) =>
    h(
      "div.banner",
      { key: name },
      h("span", {}, h("strong", {}, t("challengesYou", name)), ` ${gameOf(table)}`),
      h(
        "div.actions",
        {},
        button(t("accept"), () => sitDown({ type: "accept", name }), { class: "small primary" }),
        button(t("decline"), () => decline(name), { class: "small" }),
      ),
    ),
  );
}
