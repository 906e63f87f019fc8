// What stands around every screen, and which screen is shown.

import { adviceOnLink } from "../connection/advice.js";
import { hasStakeInAnotherTab } from "../connection/players.js";
import { roleHere, start } from "../connection/session.js";
import { route } from "../route.js";
import { entry, waitingForHost } from "../screens/entry/screen.js";
import { challenges } from "../screens/lobby/challenges.js";
import { lobby, signOutButton } from "../screens/lobby/screen.js";
import { ownMatch, watchedMatch } from "../screens/match/screen.js";
import { history } from "../screens/records/history.js";
import { tournament } from "../screens/tournament/screen.js";
import { isInvited } from "../screens/tournament/summary.js";
import { isPlaying } from "../state/messages.js";
import { save } from "../state/storage.js";
import { screen, state } from "../state/store.js";
import { explain, language, t } from "../text/text.js";
import { h } from "./dom.js";
import { whenOpened } from "./lazy.js";
import { button, field, form, link, title, typed } from "./widgets.js";

const host = whenOpened(async () => (await import("../screens/host/screen.js")).host, "host.css");
const projector = whenOpened(async () => (await import("../screens/projector/screen.js")).projector, "projector.css");
const ranking = whenOpened(async () => (await import("../screens/records/ranking.js")).ranking);
const replay = whenOpened(async () => (await import("../screens/replay.js")).replay);

/** @type {Record<string, () => Child>} */
const SCREENS = { lobby, match: ownMatch, watch: watchedMatch, replay, ranking, history, tournament, projector, host };

const SHOW_THE_TOURNAMENT = ["lobby", "tournament", "projector", "host"];
/** Nobody is at a projector to close one. */
const NOTICE_ON_THE_WALL_MS = 60_000;

export function page() {
  const [key, content] = mainPart();
  const toast = screen.toast && isBefore(screen.toast.until) && screen.toast.text;
  const alerts = h("div.alerts", { role: "status" }, banners());
  return [
    header(),
    h(
      "aside",
      { "aria-label": "Batalha" },
      alerts,
      h("div.toasts", { role: "alert" }, toast && h("p.toast", {}, toast)),
    ),
    h("main", { key, class: key.split(" ")[0] }, wayBack(), content),
    dialog() || "",
  ];
}

/** If so, the page is drawn again when that time comes. @param {number} time */
function isBefore(time) {
  const left = time - Date.now();
  if (left > 0) screen.redraw(left);
  return left > 0;
}

/** A key that changes with the screen, and what is on it. @returns {[string, Child]} */
function mainPart() {
  const { name, id } = route();
  if (state.link === "entry") return ["entry", h("div.narrow", {}, entry())];
  if (state.link === "asking") return ["narrow asking", waitingForHost()];
  if (state.link === "connecting") return ["narrow connecting", [title(t("PageConnecting")), h("p.spinner")]];
  if (state.link === "replaced") {
    const playHere = button(t("PlayHere"), () => start(), { class: "primary" });
    return ["narrow replaced", [title(t("OpenElsewhere")), playHere, signOutButton(hasStakeInAnotherTab)]];
  }
  const content = !screen.failure && Object.keys(SCREENS).includes(name) && SCREENS[name]?.();
  if (content) return [`${name} ${id} ${name === "match" && state.match?.id}`, content];
  return ["narrow failure", [title(screen.failure ?? t("NoSuchScreen")), link(t("Lobby"), "")]];
}

function header() {
  const switchLanguage = () => {
    save("language", language() === "pt" ? "en" : "pt");
    screen.redraw();
  };
  const isOverMatch = state.match && ["match", "watch"].includes(route().name);
  return h(
    "header",
    { class: route().name === "projector" ? "on-wall" : isOverMatch && "over-match" },
    h("a.logo", { href: roleHere() === "host" ? "#/host" : "#/" }, "Batalha"),
    // The header has room for this, where a banner would move the buttons of a match.
    isInvited() && !SHOW_THE_TOURNAMENT.includes(route().name)
      ? h("span.server", {}, h("a", { href: "#/tournament" }, t("TournamentIsOpen")))
      : h("span.server", {}, state.server?.name),
    button("", switchLanguage, {
      "data-short": language() === "pt" ? "EN" : "PT",
      class: "small quiet language",
      "aria-label": t("MenuOtherLanguage"),
      lang: language() === "pt" ? "en" : "pt-BR",
    }),
  );
}

function banners() {
  const isIn = state.link === "online" || state.link === "lost";
  const refusal = state.refusal && (state.refusal.code === "slow_down" ? t("WaitingToGetIn") : explain(state.refusal));
  const trouble = state.link !== "entry" && (refusal || adviceOnLink() || (state.link === "lost" && t("Reconnecting")));
  const dismiss = () => {
    state.notice = null;
    screen.redraw();
  };
  const { notice } = state;
  const isStale = notice && route().name === "projector" && !isBefore(notice.at + NOTICE_ON_THE_WALL_MS);
  return [
    trouble && h("p.banner.warning", {}, trouble),
    isIn && state.pausedAt !== null && h("p.banner", {}, t("Paused")),
    isIn &&
      notice &&
      !isStale &&
      h("p.banner", {}, h("span", {}, t("Notice", notice.text)), button(t("Dismiss"), dismiss, { class: "small" })),
    isIn && challenges(),
  ];
}

/** It is there from a screen's first drawing, so it can take room of its own and cover nothing. */
function wayBack() {
  const isAway = ["online", "lost"].includes(state.link) && isPlaying(state.match) && route().name !== "match";
  const back = link(t("BackToMatch"), "match", { class: "small primary" });
  return isAway && h("p.banner", {}, h("span", {}, t("InAMatch")), back);
}

function dialog() {
  const { question } = screen;
  if (!question) return null;
  const close = () => {
    screen.question = null;
    screen.redraw();
  };
  /** Closing the element gives the focus back to whatever opened it. @param {Choice["action"]} [action] */
  const answer = (action) => () => {
    const text = typed("answer");
    document.querySelector("dialog")?.close();
    close();
    action?.(text);
  };
  const { text, choices, isTyped, body } = question;
  const cancel = button(t(choices.length > 0 ? "Cancel" : "Dismiss"), answer());
  const buttons = choices.map(({ label, action, isSafe }) =>
    isTyped || body
      ? h("button.primary", { autofocus: !isTyped }, label)
      : button(label, answer(action), { class: !isSafe && "danger" }),
  );
  return h(
    "dialog",
    { key: text, "aria-label": text, oncancel: close },
    form(
      "stack",
      answer(choices[0]?.action),
      isTyped ? field(text, "answer", { required: true, pattern: ".*\\S.*" }) : h(body ? "h2" : "p", {}, text),
      body?.(),
      h("div.actions", {}, cancel, buttons),
    ),
  );
}
