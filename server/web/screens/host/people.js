// Who is here, and in a class who is missing.

import { order } from "../../actions.js";
import { screen, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, card, field, form, list, rowButton, typed } from "../../ui/widgets.js";
import { ban, kick, mute, offerOrders } from "./orders.js";

let showsOnlyMissing = false;

/** @param {string} name */
function isHidden(name) {
  return state.topics.desk?.not_looking.includes(name);
}

/** @param {ClassRoll} roll */
export function students({ name, students }) {
  const missing = students.filter(({ presence }) => presence !== "here");
  const filter = () => {
    showsOnlyMissing = !showsOnlyMissing;
    screen.redraw();
  };
  return card(
    t("ClassCalled", name),
    h("p.news", {}, t("HereOf", students.length - missing.length, students.length)),
    button(t("OnlyMissing"), filter, { class: "toggle", role: "switch", "aria-checked": showsOnlyMissing }),
    list(showsOnlyMissing ? missing : students, t("NobodyIsMissing"), studentRow),
  );
}

/** @param {RollRow} student */
function studentRow({ id, full_name, name, presence }) {
  const doing = state.topics.players?.rows.find((player) => player.name === name)?.state;
  const absence = t(presence === "was_here" ? "WasHere" : "IsMissing");
  const where = presence !== "here" ? absence : doing && doing !== "idle" ? t("Doing", doing) : t("IsHere");
  const more = () => offerOrders(name, { heading: `${full_name} (${name})`, hasCard: true, isHere: Boolean(doing) });
  return h(
    "li",
    { key: name },
    h(
      "span.grow",
      {},
      h("bdi", {}, full_name),
      h(
        "small",
        {},
        h("span.presence", { class: isHidden(name) ? "missing" : presence }, isHidden(name) ? t("NotLooking") : where),
        h("bdi", {}, name),
        id && ` · ${id}`,
      ),
    ),
    rowButton(t("MoreOrders"), name, more),
  );
}

/** All but the class's students. */
export function people() {
  const { players, desk, class: roll } = state.topics;
  const others = players?.rows.filter(({ name }) => !roll?.students.some((student) => student.name === name));
  const muted = (/** @type {string} */ name) =>
    row(
      name,
      t("IsMuted"),
      rowButton(t("UnmuteButton"), name, () => order({ type: "mute", name, on: false })),
    );
  const banned = (/** @type {string} */ name) =>
    row(
      name,
      t("IsBanned"),
      rowButton(asLabel(t("OrderPardon")), name, () => order({ type: "pardon", name })),
    );
  const more = () => {
    offerOrders(typed("absent"));
    return true;
  };
  return card(
    t(roll ? "Guests" : "WhoIsHere"),
    list(others, t("NobodyHere"), playerRow),
    Boolean(desk?.muted.length) && list(desk?.muted, "", muted),
    Boolean(desk?.banned.length) && list(desk?.banned, "", banned),
    form(
      "inline",
      more,
      field(t("SomebodyAbsent"), "absent", { required: true, pattern: ".*\\S.*" }),
      h("button", {}, t("MoreOrders")),
    ),
  );
}

/** @param {string} name @param {Child} note @param {Child[]} buttons */
function row(name, note, ...buttons) {
  return h(
    "li",
    { key: name },
    h("span.grow", {}, h("bdi", {}, name), h("small", {}, note)),
    h("span.actions", {}, buttons),
  );
}

/** @param {Player} player */
function playerRow({ name, state: doing, link }) {
  return row(
    name,
    [
      t("Doing", doing),
      link && ` · ${t("Linked", link)}`,
      isHidden(name) && [" ", h("span.presence.missing", {}, t("NotLooking"))],
    ],
    h(
      "span.actions.shortcuts",
      {},
      rowButton(asLabel(t("OrderMute")), name, () => mute(name)),
      rowButton(asLabel(t("OrderKick")), name, () => kick(name)),
      rowButton(asLabel(t("OrderBan")), name, () => ban(name)),
    ),
    rowButton(t("MoreOrders"), name, () => offerOrders(name, { isHere: true })),
  );
}
