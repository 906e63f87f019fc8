// The host plans a tournament, and runs it.

import { order } from "../../actions.js";
import { replyTo } from "../../connection/queries.js";
import { switchesOf } from "../../games/story.js";
import { confirmThen, screen, state } from "../../state/store.js";
import { asLabel, minutes, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, field, form, select, typed } from "../../ui/widgets.js";
import { bracket, entrants, pairings } from "../tournament/boards.js";
import { podium } from "../tournament/podium.js";
import { standings } from "../tournament/screen.js";
import { headline } from "../tournament/summary.js";

const A_CLASS = 30;

/** @param {Tournament} shown */
export function running(shown) {
  const close = () =>
    confirmThen(`${t("CloseIt")} ${t("ClosingMeans")}`, asLabel(t("KeyClose")), () =>
      order({ type: "close_tournament" }),
    );
  const absent = shown.state === "open" ? (state.topics.desk?.absent ?? []) : [];
  return h(
    "div.stack",
    {},
    h(
      "section.card.highlight",
      {},
      headline(shown),
      absent.length > 0 && h("p", {}, t("AreAbsent", absent.join(", "))),
      state.topics.progress?.dormant && h("p.news", {}, t("AskResume")),
      h("div.actions", {}, wayOn(shown, absent), button(asLabel(t("KeyClose")), close)),
    ),
    shown.round === 0 ? entrants(shown) : [pairings(shown, false), boards(shown)],
  );
}

/** The latest tournament's winners stay until another opens. @param {Tournament} shown */
export function finished(shown) {
  return !shown.called_off && h("div.stack", {}, podium(shown), boards(shown));
}

/** @param {Tournament} shown */
function boards(shown) {
  return [standings(shown), shown.bracket.length > 0 && bracket(shown)];
}

/** The order that moves the tournament on, if the server would take one. @param {Tournament} shown @param {string[]} absent */
function wayOn(shown, absent) {
  const primary = { class: "primary" };
  const { dormant, room_offline, takes_next_round } = state.topics.progress ?? {};
  if (dormant) return button(asLabel(t("KeyDecide")), () => order({ type: "resume_tournament" }), primary);
  if (!takes_next_round) return (shown.state === "open" || shown.in_break) && h("p.muted", {}, t("CannotStart"));
  if (room_offline && shown.state === "running") {
    return button(t("GoOnWithout"), () =>
      confirmThen(`${t("StopWaiting")} ${t("StoppingMeans")}`, t("GoOnWithout"), nextRound),
    );
  }
  const leaveOut = () =>
    confirmThen(`${t("StartWithout")} ${t("WillBeLeftOut", absent.join(", "))}`, t("StartWithoutThem"), nextRound);
  return button(asLabel(t("KeyStart")), absent.length > 0 ? leaveOut : nextRound, primary);
}

function nextRound() {
  return order({ type: "next_round" });
}

function schedule() {
  const numberIn = (/** @type {string} */ name) => Number(typed(name)) || null;
  const format = typed("format");
  const rounds = format === "swiss" ? numberIn("rounds") : null;
  return { format, rounds, round_seconds: numberIn("round"), break_seconds: numberIn("break") };
}

/** @param {number} entrants */
function estimate(entrants) {
  // It goes by the form, which must have been drawn first.
  if (!typed("format")) screen.redraw();
  const reply = typed("format") && replyTo({ type: "estimate", entrants, ...schedule() });
  if (!reply) return h("p.muted", {}, "…");
  if (entrants > reply.capacity) return h("p.muted", {}, t("TakesAtMost", reply.capacity));
  return h("p.muted", {}, t(reply.at_most ? "AtMost" : "About", entrants, reply.rounds, reply.minutes));
}

/** The choices of a time, with the usual one first. @param {number[]} seconds @param {string} none @returns {[string | number, string][]} */
function times(seconds, none) {
  return [...[...new Set(seconds)].map((time) => /** @type {[number, string]} */ ([time, minutes(time)])), ["", none]];
}

export function plan() {
  if (!state.server) return null;
  const [{ limits, battle }, people] = [state.server, state.topics.players?.rows.length ?? 0];
  const options = () => ({
    roster: typed("roster") || undefined,
    max_switches: Number(typed("switchLimit")) || null,
  });
  const open = () =>
    order({ type: "open_tournament", name: typed("title"), options: options(), ...schedule() }, "tournament");
  const formats = /** @type {const} */ (["swiss", "knockout", "round_robin"]);
  return form(
    "stack",
    open,
    h(
      "div.fields",
      { onchange: () => screen.redraw() },
      field(t("ColumnName"), "title", { value: t("UsualName"), required: true, maxlength: limits.title }),
      select(
        t("Format"),
        "format",
        formats.map((name) => [name, asLabel(t("FormatName", name))]),
      ),
      select(t("BattleTime"), "round", times([limits.usual_round, 180, 240, 480, 600], t("NoClock"))),
      select(t("BreakTime"), "break", times([limits.usual_break, 10, 60], t("UntilIStart"))),
      field(t("SwissRounds"), "rounds", { type: "number", min: 1, max: limits.rounds, placeholder: t("ByEntries") }),
      select(t("Species"), "roster", [
        ["", t("ServersOwn")],
        ["full", t("FullRoster")],
      ]),
      select(
        t("LimitOnSwitches"),
        "switchLimit",
        Array.from({ length: limits.switches + 1 }, (_, limit) => [limit, switchesOf(limit)]),
        String(battle.max_switches ?? 0),
      ),
    ),
    h("button.primary", {}, t("OpenEntries")),
    // These come and go, so they are below the button.
    people >= 2 && estimate(people),
    people < A_CLASS && estimate(A_CLASS),
  );
}
