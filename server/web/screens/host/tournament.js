// The host runs a tournament.

import { order } from "../../actions.js";
import { confirmThen, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { bracket, entrants, pairings } from "../tournament/boards.js";
import { podium } from "../tournament/podium.js";
import { standings } from "../tournament/screen.js";
import { headline } from "../tournament/summary.js";
import { plan } from "./plan.js";

/** What matters most comes first: its orders, its winners, or else the form for a new one. @returns {Child[]} */
export function tournamentParts() {
  const { tournament: shown, progress } = state.topics;
  if (!shown || shown.called_off) return [plan()];
  if (shown.round === 0) return [running(shown), entrants(shown)];
  const boards = [standings(shown), shown.bracket.length > 0 && bracket(shown)];
  if (shown.state !== "finished") return [running(shown), pairings(shown, false), boards];
  return progress?.dormant ? [plan(), podium(shown), boards] : [podium(shown), plan(), boards];
}

/** @param {Tournament} shown */
function running(shown) {
  const close = () =>
    confirmThen(`${t("CloseIt")} ${t("ClosingMeans")}`, asLabel(t("KeyClose")), () =>
      order({ type: "close_tournament" }),
    );
  const absent = shown.state === "open" ? (state.topics.desk?.absent ?? []) : [];
  return h(
    "section.card.highlight",
    {},
    headline(shown),
    absent.length > 0 && h("p", {}, t("AreAbsent", absent.join(", "))),
    state.topics.progress?.dormant && h("p.news", {}, t("AskResume")),
    h("div.actions", {}, wayOn(shown, absent), button(asLabel(t("KeyClose")), close)),
  );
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
