// Where a player is between matches.

import { isFree } from "../../actions.js";
import { hasStake, linkDevice, reserveName } from "../../connection/account.js";
import { changeName, signOut } from "../../connection/session.js";
import { confirmThen, state } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, field, form, link, title, typed } from "../../ui/widgets.js";
import { summary } from "../tournament/summary.js";
import { liveMatches, openTables, people } from "./lists.js";
import { enterRoom } from "./rooms.js";
import { battleTile, raceTile } from "./tiles.js";

const QUIET = { class: "small quiet" };

export function lobby() {
  const [{ tournament, registered }, isClass] = [state.viewer, state.server?.class];
  const isLongOver = tournament?.state === "finished" && tournament.dormant;
  const leave = () => (hasStake() ? confirmThen(t("ConfirmChangeName"), t("ChangeName"), changeName) : changeName());
  return [
    h(
      "div.heading",
      {},
      title(t("Hello", state.name)),
      isClass ? signOutButton(hasStake) : button(t("ChangeName"), leave, QUIET),
    ),
    tournament && !isLongOver && summary(tournament, true),
    isFree() && h("div.game-tiles", {}, battleTile(), raceTile()),
    h("div.columns", {}, openTables(), liveMatches()),
    h(
      "div.columns.ways",
      {},
      isFree() &&
        form(
          "inline",
          () => enterRoom(typed("room")),
          field(t("PrivateRoom"), "room", { required: true, maxlength: state.server?.limits.room }),
          h("button", {}, t("ComeIn")),
        ),
      h("nav.actions", {}, link(t("Ranking"), "ranking"), link(t("MyMatches"), "history")),
    ),
    people(),
    h(
      "div.actions",
      {},
      button(t("OtherDevice"), linkDevice, QUIET),
      !isClass && signOutButton(hasStake),
      registered === false && button(t("ReserveName"), reserveName, QUIET),
    ),
  ];
}

/** @param {() => boolean} wouldForfeit */
export function signOutButton(wouldForfeit) {
  const action = () => (wouldForfeit() ? confirmThen(t("ConfirmSignOut"), t("SignOut"), signOut) : signOut());
  return button(t("SignOut"), action, QUIET);
}
