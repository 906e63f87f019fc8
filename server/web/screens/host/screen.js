// The host's page: every order, and the spreadsheets.

import { order } from "../../actions.js";
import { replyTo } from "../../connection/queries.js";
import { route } from "../../route.js";
import { confirmThen, screen, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, card, field, form, link, list, rowButton, title, typed, versus } from "../../ui/widgets.js";
import { pastRow } from "../records/history.js";
import { askingBar } from "./asking.js";
import { showInvitation } from "./orders.js";
import { people, students } from "./people.js";
import { allTournaments, oneTournament, ranking, spreadsheets } from "./records.js";
import { tournamentParts } from "./tournament.js";

/** A new tab gets a copy of this one's key only if it knows its opener. */
const NEW_TAB = { target: "_blank", rel: "opener" };

const hasColumns = matchMedia("(min-width: 48rem)");
hasColumns.onchange = () => screen.redraw();

/** The past matches on show are those before this one, or the newest if it is 0. */
let before = 0;

export function host() {
  const { id } = route();
  return [id ? oneTournament(id) : overview(), askingBar()];
}

function overview() {
  const { desk, matches, class: roll } = state.topics;
  const [first, ...rest] = tournamentParts();
  // It is beside the tournament's orders, or else right below them.
  const room = card(t("TheRoom"), desk ? settings(desk) : t("Loading"));
  const hidden = desk?.not_looking ?? [];
  return [
    h("div.heading", {}, title(t("HostsDesk")), link(t("Projector"), "projector", NEW_TAB)),
    h("div.not-looking.news", {}, hidden.length > 0 && t("AreNotLooking", hidden.length, hidden.join(", "))),
    h(
      "div.columns",
      {},
      h(
        "div.stack",
        {},
        first,
        !hasColumns.matches && room,
        h("div.stack", {}, rest),
        spreadsheets(),
        allTournaments(),
        desk && access(desk),
      ),
      h(
        "div.stack",
        {},
        hasColumns.matches && room,
        roll && students(roll),
        people(),
        card(t("LiveMatches"), list(matches?.matches, t("NoLiveMatches"), liveRow)),
        ranking(),
        pastMatches(),
      ),
    ),
  ];
}

function pastMatches() {
  const page = before ? replyTo({ type: "history", before }, screen.ordersGiven) : state.topics.history;
  const oldest = page?.more && page.rows[page.rows.length - 1];
  const turnTo = (/** @type {number} */ match) => {
    before = match;
    screen.redraw();
  };
  return card(
    t("PastMatches"),
    // Above the list, they stay put however long a page is.
    (before > 0 || oldest) &&
      h(
        "div.actions",
        {},
        button(t("Newest"), () => turnTo(0), { class: "small", disabled: !before }),
        button(t("Older"), () => oldest && turnTo(oldest.match), { class: "small", disabled: !oldest }),
      ),
    list(page?.rows, t("NoPastMatches"), (past) => pastRow(past, past.voidable && voidButton(past), NEW_TAB)),
  );
}

/** @param {Desk} desk */
function settings(desk) {
  /** @param {string} label @param {"paused" | "locked" | "chat" | "roll_call" | "guests"} name */
  const toggle = (label, name) =>
    button(label, () => order({ type: "settings", [name]: !desk[name] }), {
      class: "toggle",
      role: "switch",
      "aria-checked": desk[name],
    });
  const isClass = state.server?.class;
  const offer = desk.address_changed ? "AddressChanged" : isClass ? "OfferRollCall" : "AboutRollCall";
  const rollCall = [
    toggle(t("RollCall"), "roll_call"),
    h(
      "p.hint",
      { class: desk.address_changed && !desk.roll_call ? "banner warning" : "muted" },
      t(desk.roll_call ? "RollCallIsOpen" : offer),
    ),
  ];
  return [
    isClass && [rollCall, toggle(t("Guests"), "guests")],
    toggle(t("PauseSwitch"), "paused"),
    toggle(t("LockSwitch"), "locked"),
    toggle(t("ChatSwitch"), "chat"),
    !isClass && rollCall,
    form(
      "inline",
      () => order({ type: "announce", text: typed("notice") }),
      field(asLabel(t("AskAnnouncement")), "notice", { required: true, maxlength: state.server?.limits.chat }),
      h("button", {}, asLabel(t("KeySend"))),
    ),
    h(
      "div.guesses",
      { role: "status" },
      desk.guessing.map(({ address, secret }) =>
        h("p.banner.warning", {}, t("Guessing", t("Secret", secret), address)),
      ),
    ),
  ];
}

/** @param {Desk} desk */
function access(desk) {
  const set = (/** @type {string | null} */ password) => order({ type: "set_password", password });
  const remove = () => confirmThen(t("ConfirmNoPassword"), asLabel(t("RemovePassword")), () => set(null));
  const secret = { type: "password", required: true, pattern: ".*\\S.*", autocomplete: "new-password" };
  return card(
    t("WayIn"),
    form(
      "inline",
      () => set(typed("newPassword")),
      field(asLabel(t("AskNewPassword")), "newPassword", secret),
      h("button", {}, t("SetPassword")),
    ),
    h(
      "div.heading",
      {},
      h("p", {}, t(desk.password ? "HasPassword" : "NeedsNoPassword")),
      desk.password && button(asLabel(t("RemovePassword")), remove, { class: "small" }),
    ),
    desk.invites && button(t("TheInvitation"), () => showInvitation()),
    h("details", {}, h("summary", {}, t("KeyFingerprint")), h("p", {}, state.server?.fingerprint)),
  );
}

/** @param {Listing["matches"][number]} match */
function liveRow(match) {
  const watch = link(t("Watch"), `watch/${match.match}`, {
    class: "small",
    "aria-label": `${t("Watch")}: ${versus(match)}`,
    ...NEW_TAB,
  });
  const game = h("small", {}, match.game === "glori" ? "GLORI" : t("BattleName"));
  return h("li", { key: match.match }, h("span.grow", {}, versus(match), game), watch, voidButton(match));
}

/** @param {{ match: number, players: string[] }} match */
function voidButton(match) {
  const name = `${versus(match)}, #${match.match}`;
  return rowButton(asLabel(t("OrderVoid")), name, () =>
    confirmThen(t("ConfirmVoid", name), asLabel(t("OrderVoid")), () => order({ type: "void", match: match.match })),
  );
}
