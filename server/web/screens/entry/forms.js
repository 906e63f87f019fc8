// What both entries share: coming in with what was typed, and the ways on from a name that is somebody's.

import { clearTab } from "../../connection/account.js";
import { playerHere } from "../../connection/players.js";
import { keepSecret, secret } from "../../connection/secrets.js";
import { start } from "../../connection/session.js";
import { door, state } from "../../state/store.js";
import { explain, t } from "../../text/text.js";
import { button, typed } from "../../ui/widgets.js";

/** @param {Typed} proof */
export function comeIn(proof) {
  if (typed("password")) keepSecret("password", typed("password"));
  if (proof.name !== nameTried()) door.freeName = "";
  clearTab();
  door.typed = { ...proof, server: state.server?.id };
  start();
}

export function nameTried() {
  return door.typed?.name ?? playerHere()?.name ?? "";
}

export function isNameSomebodys() {
  return ["name_taken", "bad_key", "bad_code", "turned_away"].includes(state.refusal?.code ?? "");
}

export function otherWaysIn() {
  const { freeName } = door;
  return [
    freeName && button(t("PlayAs", freeName), () => comeIn({ name: freeName }), { class: "primary large" }),
    button(state.server?.roll_call ? t("AnswerRollCall") : t("ItIsMe"), () =>
      comeIn({ name: nameTried(), asksHost: true }),
    ),
  ];
}

export function whyRefused() {
  const { refusal } = state;
  if (!refusal) return "";
  // Nobody has got the password wrong before typing one.
  if (refusal.code === "bad_password" && !secret("password")) return door.typed ? t("TypeThePassword") : "";
  if (refusal.code === "turned_away") return t("NotLetIn");
  return ["name_taken", "bad_key"].includes(refusal.code) ? t("NameIsSomebodys", nameTried()) : explain(refusal);
}
