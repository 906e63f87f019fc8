// Who is here, and the host's orders about them.

import { order, send } from "../../actions.js";
import { askWhich, confirmThen, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { field, form, list, rowButton, typed } from "../../ui/widgets.js";

export function people() {
  const [{ players, desk }, { code }] = [state.topics, state];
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
  return [
    h("p.news", { role: "status" }, code && t("Code", code.name, code.code)),
    list(players?.rows, t("NobodyHere"), playerRow),
    Boolean(desk?.muted.length) && list(desk?.muted, "", muted),
    Boolean(desk?.banned.length) && list(desk?.banned, "", banned),
    form(
      "inline",
      () => ban(typed("banned")),
      field(t("BanByName"), "banned", { required: true, pattern: ".*\\S.*", maxlength: state.server?.limits.name }),
      h("button", {}, asLabel(t("OrderBan"))),
    ),
  ];
}

/** @param {string} name @param {string} note @param {Child[]} buttons */
function row(name, note, ...buttons) {
  return h(
    "li",
    { key: name },
    h("span.grow", {}, h("bdi", {}, name), h("small", {}, note)),
    h("span.actions", {}, buttons),
  );
}

/** @param {Player} player */
function playerRow({ name, state: doing }) {
  const kick = () => confirmThen(t("ConfirmKick", name), asLabel(t("OrderKick")), () => order({ type: "kick", name }));
  return row(
    name,
    t("Doing", doing),
    rowButton(asLabel(t("OrderMute")), name, () => order({ type: "mute", name, on: true })),
    rowButton(t("GiveCode"), name, () => send({ type: "reseat", name }, "code")),
    rowButton(asLabel(t("OrderKick")), name, kick),
    rowButton(asLabel(t("OrderBan")), name, () => ban(name)),
  );
}

/** @param {string} name */
function ban(name) {
  askWhich(t("ExplainBan", name), [
    { label: asLabel(t("BanAndVoid")), action: () => order({ type: "ban", name, void: true }) },
    { label: asLabel(t("BanOnly")), action: () => order({ type: "ban", name }) },
  ]);
}
