// The host's page: every order, and the spreadsheets.

import { send } from "../../actions.js";
import { download } from "../../export.js";
import { isSameName } from "../../names.js";
import { askWhich, confirmThen, screen, state, toast } from "../../state/store.js";
import { minutes, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, card, field, form, link, list, rowButton, select, title, typed, versus } from "../../ui/widgets.js";
import { pastRow } from "../records.js";
import { entrants, pairings } from "../tournament/boards.js";
import { headline } from "../tournament/screen.js";
import { holds, isInBreak, roundsFor } from "../tournament/summary.js";

/** A new tab gets a copy of this one's key only if it knows its opener. */
const NEW_TAB = { target: "_blank", rel: "opener" };
const A_CLASS = 30;
/** What an estimate allows for a round with no clock, and for a break that waits for the host. */
const [USUAL_ROUND, USUAL_BREAK] = [480, 20];

export function host() {
  const { desk, listing, history, tournament } = state;
  const sheets = /** @type {const} */ (["ranking", "matches", "tournament"]).filter(
    (sheet) => tournament || sheet !== "tournament",
  );
  const isUnfinished = tournament && tournament.state !== "finished";
  return [
    h("div.heading", {}, title(t("hostsDesk")), link(t("projector"), "projector", NEW_TAB)),
    h(
      "div.columns",
      {},
      h(
        "div.stack",
        {},
        card(t("theRoom"), desk ? settings(desk) : t("loading")),
        isUnfinished ? running(tournament) : card(t("tournament"), plan()),
        card(
          t("spreadsheets"),
          h(
            "div.actions",
            {},
            sheets.map((sheet) => button(t(sheet), () => download(sheet))),
          ),
        ),
      ),
      h(
        "div.stack",
        {},
        card(t("here"), people(desk)),
        card(t("liveMatches"), list(listing?.matches, t("noLiveMatches"), liveRow)),
        card(
          t("pastMatches"),
          list(history, t("noHistory"), (past) => pastRow(past, past.voidable && voidButton(past), NEW_TAB)),
        ),
      ),
    ),
  ];
}

/** @param {Outgoing} message */
async function order(message) {
  const isDone = await send(message);
  if (isDone) toast(t("done"));
  if (isDone) send({ type: "desk" });
  return isDone;
}

/** @param {Desk} desk */
function settings(desk) {
  /** @param {string} label @param {"paused" | "locked" | "chat"} name */
  const toggle = (label, name) =>
    button(label, () => order({ type: "settings", [name]: !desk[name] }), {
      class: "toggle",
      role: "switch",
      "aria-checked": desk[name],
    });
  return [
    toggle(t("paused"), "paused"),
    toggle(t("isLocked"), "locked"),
    toggle(t("chatIsOn"), "chat"),
    form(
      "inline",
      () => order({ type: "announce", text: typed("notice") }),
      field(t("tellEveryone"), "notice", { required: true, maxlength: 280 }),
      h("button", {}, t("send")),
    ),
    password(desk),
  ];
}

/** @param {Desk} desk */
function password(desk) {
  const set = (/** @type {string | null} */ password) => order({ type: "set_password", password });
  const remove = () => confirmThen(t("confirmNoPassword"), t("removePassword"), () => set(null));
  const secret = { type: "password", required: true, pattern: ".*\\S.*", autocomplete: "new-password" };
  return [
    form(
      "inline",
      () => set(typed("newPassword")),
      field(t("newPassword"), "newPassword", secret),
      h("button", {}, t("setPassword")),
    ),
    h(
      "div.heading",
      {},
      h("p", {}, t(desk.password ? "needsPassword" : "needsNoPassword")),
      desk.password && button(t("removePassword"), remove, { class: "small" }),
    ),
    h(
      "div",
      { role: "status" },
      desk.guessing.map(({ address, secret }) => h("p.banner.warning", {}, t(`guessing_${secret}`, address))),
    ),
  ];
}

/** @param {Desk | null} desk */
function people(desk) {
  const { players, code } = state;
  const ban = (/** @type {string} */ name) =>
    askWhich(t("confirmBan", name), [
      { label: t("banAndVoid"), action: () => order({ type: "ban", name, void: true }) },
      { label: t("banOnly"), action: () => order({ type: "ban", name }) },
    ]);
  /** @param {Player} player */
  const row = ({ name, state: doing }) => {
    const isMuted = Boolean(desk?.muted.some((muted) => isSameName(muted, name)));
    const kick = () => confirmThen(t("confirmKick", name), t("kick"), () => order({ type: "kick", name }));
    return h(
      "li",
      { key: name },
      h("span.grow", {}, h("bdi", {}, name), h("small", {}, t(doing))),
      h(
        "span.actions",
        {},
        rowButton(t(isMuted ? "unmute" : "mute"), name, () => order({ type: "mute", name, on: !isMuted })),
        rowButton(t("reseat"), name, () => send({ type: "reseat", name })),
        rowButton(t("kick"), name, kick),
        rowButton(t("ban"), name, () => ban(name)),
      ),
    );
  };
  /** @param {string} name */
  const bannedRow = (name) =>
    h(
      "li",
      { key: name },
      h("span.grow", {}, name, h("small", {}, t("isBanned"))),
      rowButton(t("pardon"), name, () => order({ type: "pardon", name })),
    );
  return [
    h("p.news", { role: "status" }, code && t("codeFor", code.name, code.code)),
    list(players, t("nobodyHere"), row),
    Boolean(desk?.banned.length) && list(desk?.banned, "", bannedRow),
    form(
      "inline",
      () => ban(typed("banned")),
      field(t("banByName"), "banned", { required: true, pattern: ".*\\S.*", maxlength: 24 }),
      h("button", {}, t("ban")),
    ),
  ];
}

/** @param {{ match: number, players: string[] }} match */
function liveRow(match) {
  const watch = link(t("watch"), `watch/${match.match}`, {
    class: "small",
    "aria-label": `${t("watch")}: ${versus(match)}`,
    ...NEW_TAB,
  });
  return h("li", { key: match.match }, h("span.grow", {}, versus(match)), watch, voidButton(match));
}

/** @param {{ match: number, players: string[] }} match */
function voidButton(match) {
  const name = `${versus(match)}, #${match.match}`;
  return rowButton(t("void"), name, () =>
    confirmThen(t("confirmVoid", name), t("void"), () => order({ type: "void", match: match.match })),
  );
}

/** @param {Tournament} shown */
function running(shown) {
  const close = () => confirmThen(t("confirmClose"), t("closeTournament"), () => order({ type: "close_tournament" }));
  const absent = shown.state === "open" ? (state.desk?.absent ?? []) : [];
  return h(
    "div.stack",
    {},
    h(
      "section.card.highlight",
      {},
      headline(shown),
      absent.length > 0 && h("p", {}, t("areAbsent", absent.join(", "))),
      state.progress?.dormant && h("p.news", {}, t("askResume")),
      h("div.actions", {}, wayOn(shown, absent), button(t("closeTournament"), close)),
    ),
    shown.round === 0 ? entrants(shown) : pairings(shown, false),
  );
}

/** The order that moves the tournament on, if the server would take one. @param {Tournament} shown @param {string[]} absent */
function wayOn(shown, absent) {
  const primary = { class: "primary" };
  if (state.progress?.dormant) return button(t("resume"), () => order({ type: "resume_tournament" }), primary);
  if (state.progress?.room_offline && shown.state === "running") {
    return button(t("goOnWithout"), () => confirmThen(t("confirmGoOn"), t("goOnWithout"), nextRound));
  }
  if (shown.state !== "open" && !isInBreak(shown)) return null;
  const entrants = shown.standings.filter(({ name }) => holds(shown, name));
  if (entrants.length - absent.length < 2) return h("p.muted", {}, t("needsTwo"));
  return button(t("startRound"), shown.state === "open" ? firstRound : nextRound, primary);
}

function nextRound() {
  return order({ type: "next_round" });
}

/** The order leaves the absent out without asking, so the question is about the newest list of them. */
async function firstRound() {
  if (!(await send({ type: "desk" }))) return;
  const absent = state.desk?.absent ?? [];
  if (absent.length === 0) nextRound();
  else confirmThen(t("confirmLeaveOut", absent.join(", ")), t("startWithout"), nextRound);
}

function plan() {
  /** @param {number[]} seconds @param {string} none @returns {[string | number, string][]} */
  const times = (seconds, none) => [
    ...seconds.map((time) => /** @type {[number, string]} */ ([time, minutes(time)])),
    ["", none],
  ];
  const numberIn = (/** @type {string} */ name) => Number(typed(name)) || null;
  const [format, people] = [typed("format") || "swiss", state.players?.length ?? 0];
  /** @param {number} entrants */
  const estimate = (entrants) => {
    const rounds = roundsFor(format, entrants, numberIn("rounds") ?? 0);
    const [round, pause] = [numberIn("round") ?? USUAL_ROUND, numberIn("break") ?? USUAL_BREAK];
    return h("p.muted", {}, t("estimate", entrants, rounds, Math.ceil((rounds * (round + pause) - pause) / 60)));
  };
  const open = () =>
    order({
      type: "open_tournament",
      name: typed("title"),
      format: typed("format"),
      rounds: typed("format") === "swiss" ? numberIn("rounds") : null,
      options: typed("roster") ? { roster: typed("roster") } : {},
      round_seconds: numberIn("round"),
      break_seconds: numberIn("break"),
    });
  const formats = /** @type {const} */ (["swiss", "knockout", "round_robin"]);
  return form(
    "stack",
    open,
    h(
      "div.fields",
      { onchange: screen.redraw },
      field(t("name"), "title", { value: t("usualName"), required: true, maxlength: 60 }),
      select(
        t("format"),
        "format",
        formats.map((name) => [name, t(name)]),
      ),
      select(t("battleTime"), "round", times([360, 180, 240, 480, 600], t("noLimit"))),
      select(t("breakTime"), "break", times([20, 10, 60], t("untilIStart"))),
      field(t("swissRounds"), "rounds", { type: "number", min: 1, max: 255, placeholder: t("byEntries") }),
      select(t("species"), "roster", [
        ["", t("serversOwn")],
        ["full", t("fullRoster")],
      ]),
    ),
    people >= 2 && estimate(people),
    people < A_CLASS && estimate(A_CLASS),
    h("button.primary", {}, t("openEntries")),
  );
}
