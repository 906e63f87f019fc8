// Asks for whatever the server needs before it lets this tab in.

import { keepSecret, maySendHostKey } from "../../connection/secrets.js";
import { roleHere, start } from "../../connection/session.js";
import { route } from "../../route.js";
import { door, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { bigDie, mascots } from "../../ui/mascots.js";
import { button, field, form, title, typed } from "../../ui/widgets.js";
import { classEntry } from "./class.js";
import { comeIn, isNameSomebodys, nameTried, otherWaysIn, whyRefused } from "./forms.js";

export function entry() {
  const role = roleHere();
  return [
    h(
      "div.game-tile.of-battles.welcome",
      {},
      mascots(),
      title(role === "host" ? t("HostsDesk") : t("Welcome")),
      role === "player" && h("p", {}, t("Slogan")),
      bigDie(),
    ),
    role !== "player" ? onlookersEntry(role) : state.server?.class ? classEntry(state.server) : playersEntry(),
    h("p.muted", {}, t("FanProject")),
  ];
}

/** While the host has yet to answer. */
export function waitingForHost() {
  const giveUp = () => {
    door.typed = state.server?.class ? null : { server: state.server?.id, name: nameTried() };
    start();
  };
  return [
    title(state.asked === null ? t("Reconnecting") : t("TellYourNumber")),
    h("p.own-number", {}, state.asked),
    h("p.spinner"),
    button(t("StopAsking"), giveUp),
  ];
}

function playersEntry() {
  const isTaken = isNameSomebodys();
  const name = { value: nameTried(), required: true, maxlength: state.server?.limits.name, "data-start": !isTaken };
  const submit = () => {
    const proof = typed("proof") || undefined;
    comeIn({ name: typed("player"), [/^\d{6}$/.test(proof ?? "") ? "code" : "key"]: proof });
  };
  return form(
    "card stack",
    submit,
    h("p.problem", { role: "alert" }, whyRefused()),
    isTaken && otherWaysIn(),
    field(asLabel(t("AskName")), "player", name),
    state.server?.password && field(asLabel(t("AskPassword")), "password", { type: "password" }),
    isTaken && field(t("CodeOrKey"), "proof", { autocapitalize: "none" }),
    h("button", { class: !isTaken && "primary large" }, t("ComeIn")),
  );
}

/** @param {string} role */
function onlookersEntry(role) {
  const isShut = role === "visitor" && state.server?.class && !state.server.guests;
  const code = isShut ? "not_in_class" : (state.refusal?.code ?? "");
  // Only a host's key gets a projector past a lock, or into a class.
  const needsHostKey = role === "host" || isShut || (code === "locked" && route().name === "projector");
  const problem = { bad_key: t("WrongHostKey"), not_in_class: t("ProjectorOfAClass") }[code] ?? whyRefused();
  if (needsHostKey && !maySendHostKey) {
    return h(
      "div.card",
      {},
      role !== "host" && h("p", {}, problem),
      h("p.problem", { role: "alert" }, t("NoKeyHere")),
      h("p", {}, t("WhereToHost", `http://localhost:${location.port || 80}/#/host`)),
    );
  }
  const kind = needsHostKey ? "hostKey" : "password";
  const submit = () => {
    if (typed(kind)) keepSecret(kind, typed(kind));
    start();
  };
  const hidden = { type: "password", required: true, "data-start": true };
  return form(
    "card stack",
    submit,
    h("p.problem", { role: "alert" }, problem),
    needsHostKey
      ? [field(t("HostKey"), kind, hidden), h("p.muted", {}, t("WhereHostKey"))]
      : state.server?.password && field(asLabel(t("AskPassword")), kind, hidden),
    h("button.primary.large", {}, t("ComeIn")),
  );
}
