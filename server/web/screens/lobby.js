// Where a player is between matches.

import { send, sitDown } from "../actions.js";
import { hasStake, linkDevice } from "../connection/account.js";
import { changeName, signOut } from "../connection/session.js";
import { gameOf } from "../games/story.js";
import { isPlaying } from "../state/messages.js";
import { confirmThen, state } from "../state/store.js";
import { asLabel, language, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { button, card, field, form, link, list, rowButton, select, title, typed, versus } from "../ui/widgets.js";
import { summary } from "./tournament/summary.js";

/** What the choice of game asks for. The first takes any battle that is waiting. */
const GAMES = [
  { game: "pokemon" },
  { game: "pokemon", options: { roster: "full" } },
  { game: "glori", options: { players: 2 } },
  { game: "glori", options: { players: 3 } },
  { game: "glori", options: { players: 4 } },
  { game: "glori", options: { mode: "pairs" } },
];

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

function chosenGame() {
  return GAMES[Number(typed("game"))];
}

function playCard() {
  /** @param {object} [more] */
  const join = (more) => sitDown({ type: "join", ...chosenGame(), ...more });
  const games = GAMES.map((game, index) => /** @type {[number, string]} */ ([index, gameOf({ options: {}, ...game })]));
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
      // Whoever types a friend's code need not know which game is behind it.
      () => join({ room: typed("room"), any_game: true }),
      field(t("PrivateRoom"), "room", { required: true, maxlength: state.server?.limits.room }),
      h("button", {}, t("ComeIn")),
    ),
  );
}

/** @param {Player} player */
function playerRow({ name, state: doing, available, link }) {
  const isOwn = name === state.name;
  const challenge = () => {
    const game = chosenGame();
    // A challenge is for a table of two.
    sitDown({ type: "challenge", name, ...(game?.game === "glori" ? { game: "glori" } : game) });
  };
  return h(
    "li",
    { key: name },
    h("span.grow", {}, h("bdi", {}, name), h("small", {}, isOwn ? t("You") : t("Doing", doing))),
    link && h("small", {}, t("Linked", link)),
    available && !isOwn && isFree() && rowButton(t("Challenge"), name, challenge),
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
  return standing.map(({ name, ...table }) =>
    h(
      "div.banner",
      { key: name },
      h("span", {}, h("strong", {}, t("ChallengesYou", name)), ` ${gameOf(table)}`),
      h(
        "div.actions",
        {},
        button(t("Accept"), () => sitDown({ type: "accept", name }), { class: "small primary" }),
        button(t("Decline"), () => send({ type: "decline", name }), { class: "small" }),
      ),
    ),
  );
}
