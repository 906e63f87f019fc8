// The form that opens a tournament. It has all that `batalha admin open-tournament` has.

import { order } from "../../actions.js";
import { replyTo } from "../../connection/queries.js";
import { RULES } from "../../games/rules.js";
import { screen, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { card, field, form, select, typed } from "../../ui/widgets.js";

const A_CLASS = 30;

export function plan() {
  if (!state.server) return null;
  const people = state.topics.players?.rows.length ?? 0;
  return card(
    t("NewTournament"),
    form(
      "stack",
      open,
      h("div.fields", { onchange: () => screen.redraw() }, scheduleFields(state.server)),
      h("small.muted", {}, t("BlankTimes")),
      h("details", {}, h("summary", {}, t("BattleRules")), h("div.stack", {}, ruleFields(state.server))),
      h("button.primary", {}, t("OpenEntries")),
      // These come and go, so they are below the button.
      people >= 2 && estimate(people),
      people < A_CLASS && estimate(A_CLASS),
    ),
  );
}

/** @param {About} server */
function scheduleFields({ limits }) {
  const seconds = { type: "number", min: 0, max: limits.seconds };
  const rounds = { type: "number", min: 1, max: limits.rounds, disabled: typed("format") !== "swiss" };
  return [
    field(t("ColumnName"), "title", { value: t("UsualName"), required: true, maxlength: limits.title }),
    select(
      t("Format"),
      "format",
      ["swiss", "knockout", "round_robin"].map((name) => [name, asLabel(t("FormatName", name))]),
    ),
    field(t("SwissRounds"), "rounds", { ...rounds, placeholder: t("ByEntries") }),
    field(t("BattleTime"), "round", { ...seconds, value: limits.usual_round }),
    field(t("BreakTime"), "break", { ...seconds, value: limits.usual_break }),
  ];
}

/** @param {About} server */
function ruleFields({ limits, battle, rosters }) {
  return [
    select(
      t("ColumnGame"),
      "roster",
      rosters.map((name) => [name, t("RosterName", name)]),
      battle.roster,
    ),
    select(
      t("LimitOnSwitches"),
      "switchLimit",
      Array.from({ length: limits.switches + 1 }, (_, limit) => [limit, limit ? String(limit) : t("NoClock")]),
      String(RULES.usualSwitchLimit),
    ),
    select(
      t("FirstTurn"),
      "first",
      ["seat1", "random"].map((first) => [first, t("WhoStarts", first)]),
      battle.first,
    ),
  ];
}

function open() {
  const options = { roster: typed("roster"), first: typed("first"), max_switches: countIn("switchLimit") };
  return order({ type: "open_tournament", name: typed("title"), options, ...schedule() }, "tournament");
}

/** Null for a blank or a 0. @param {string} name */
function countIn(name) {
  return Number(typed(name)) || null;
}

function schedule() {
  const format = typed("format");
  return {
    format,
    rounds: format === "swiss" ? countIn("rounds") : null,
    round_seconds: countIn("round"),
    break_seconds: typed("break") ? Number(typed("break")) : null,
  };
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
