// The tournament in brief, and the viewer's part in it.

import { changeEntry } from "../../actions.js";
import { confirmThen, state } from "../../state/store.js";
import { asLabel, figure, minutes, t } from "../../text/text.js";
import { callSwitch } from "../../ui/attention.js";
import { h } from "../../ui/dom.js";
import { button, clock, link } from "../../ui/widgets.js";
import { fitted } from "./boards.js";

export function isInvited() {
  return state.viewer.tournament?.state === "open" && state.viewer.tournament.may_enter;
}

/** Its name and its stage, and its clock on a screen that subscribes to `progress`. @param {Brief} shown */
export function headline(shown) {
  const { progress } = state.topics;
  const wait = (progress ?? state.viewer.tournament)?.dormant
    ? t("IsDormant", shown.name)
    : progress?.room_offline && t("RoomIsOffline");
  return [
    h(
      "div.heading",
      {},
      h("h2", {}, fitted(shown.name), h("small", {}, `${asLabel(t("FormatName", shown.format))} · ${stageOf(shown)}`)),
      progress && !wait && timeLeft(shown, progress),
    ),
    shown.state !== "finished" && wait && h("p.banner.warning", { role: "status" }, wait),
  ];
}

/** @param {Brief} shown */
export function stageOf({ state, round, rounds, in_break, called_off }) {
  if (state === "open") return t("TakingEntries");
  if (state === "finished") return t(called_off ? "CalledOff" : "Over");
  return in_break ? t("BreakBefore", round + 1, rounds) : t("RoundOf", round, rounds);
}

/** @param {Brief} shown @param {Progress} progress */
function timeLeft({ in_break }, { seconds }) {
  if (seconds === null) return in_break && h("p", {}, t("HostStartsRound"));
  const label = t(in_break ? "NextRoundIn" : "RoundEndsIn", "");
  return h("p", {}, label, clock(seconds, label));
}

/** How it stands for this player, and the way in or out. @param {Participation} own @param {boolean} isElsewhere Whether it is on another screen. */
export function summary(own, isElsewhere) {
  const rules = [t("AboutFormat", own.format), own.round_seconds && t("EachHas", minutes(own.round_seconds / 2))];
  const withdraw = () => confirmThen(t("ConfirmWithdraw"), asLabel(t("Withdraw")), () => changeEntry("withdraw"));
  return h(
    "section.card.highlight",
    {},
    headline(own),
    own.state === "open" && !isElsewhere && h("p", {}, rules.filter(Boolean).join(" ")),
    h("p.news", { role: "status" }, newsFor(own)),
    h(
      "div.actions",
      {},
      own.may_enter && button(t("EnterTournament"), () => changeEntry("enter"), { class: "primary" }),
      isElsewhere
        ? link(t("SeeTournament"), "tournament")
        : own.is_in && button(asLabel(t("Withdraw")), withdraw, { class: "small" }),
    ),
    own.is_in && own.state !== "finished" && callSwitch(),
  );
}

/** Where they stand, and what comes next for them. @param {Participation} own */
function newsFor({ called_off, format, entrants, status, is_in, rank, points, opponent }) {
  if (called_off) return t("WasCalledOff");
  if (status === "knocked_out") return t("KnockedOut");
  if (rank === null) return is_in && t("YouAreIn", state.name);
  if (status === "won") return `${t("YouWon")} ${t("YouFinished", rank, entrants)}`;
  if (status === "finished") return t("YouFinished", rank, entrants);
  if (!is_in) return t("YouAreWithdrawn");
  const place = format === "knockout" ? t("StillIn") : t("YourPlace", rank, entrants, figure(points ?? 0));
  const next = {
    meets_next: t("YouMeet", opponent ?? ""),
    bye_next: t("ByeNext"),
    bye: t("ByeNow"),
    entered: t("YouAreIn", state.name),
    others_playing: t("OthersPlaying"),
  }[status];
  return next ? `${place} ${next}` : place;
}
