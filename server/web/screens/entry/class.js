// The way into a class: a card, a name or number, a code, or a guest's name.

import { playerHere } from "../../connection/players.js";
import { secret } from "../../connection/secrets.js";
import { start } from "../../connection/session.js";
import { route } from "../../route.js";
import { door, screen, state } from "../../state/store.js";
import { asLabel, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, field, form, typed } from "../../ui/widgets.js";
import { comeIn, isNameSomebodys, otherWaysIn, whyRefused } from "./forms.js";

const NEEDED = { required: true, enterkeyhint: "go" };

/** @param {About} server */
export function classEntry({ roll_call, guests, password, limits }) {
  const way = (door.way !== "guest" || guests ? door.way : null) ?? (roll_call ? "name" : "card");
  // The form follows the roll call, but never from under somebody who is typing.
  const first = { ...NEEDED, "data-start": true, oninput: () => Object.assign(door, { way }) };
  const name = { ...first, value: door.typed?.name, autocapitalize: "words" };
  // Beside a hidden field, the browser would offer to save the student's name.
  const shown = { ...NEEDED, required: !secret("password"), autocapitalize: "none" };
  const passwordField = password && field(asLabel(t("AskPassword")), "password", shown);
  const ways = {
    card: {
      label: t("HaveCard"),
      fields: field(t("YourCard"), "card", { ...first, class: "code", autocapitalize: "characters" }),
      proof: () => ({ card: typed("card") }),
    },
    name: {
      label: t(roll_call ? "AnswerRollCall" : "NoCard"),
      fields: [field(t("NameOrNumber"), "who", name), passwordField],
      proof: () => ({ name: typed("who"), asksHost: true }),
    },
    code: {
      label: t("HaveCode"),
      fields: [
        field(asLabel(t("AskName")), "who", name),
        field(t("TheCode"), "code", { ...NEEDED, class: "code", inputmode: "numeric" }),
      ],
      proof: () => ({ name: typed("who"), code: typed("code") }),
    },
    guest: {
      label: t("AsGuest"),
      fields: [field(asLabel(t("AskName")), "who", { ...name, maxlength: limits.name }), passwordField],
      proof: () => ({ name: typed("who") }),
    },
  };
  const others = /** @type {Way[]} */ (Object.keys(ways)).filter((it) => it !== way && (guests || it !== "guest"));
  const submit = () => {
    door.way = way;
    comeIn(ways[way].proof());
  };
  const held = playerHere()?.name;
  return h(
    "div.stack",
    { key: way },
    ["watch", "replay"].includes(route().name) && h("p", {}, t("ComeInToWatch")),
    held && button(t("ComeInAs", held), comeBack),
    form(
      "card stack",
      submit,
      h("p.problem", { role: "alert" }, problem(way)),
      way === "guest" && isNameSomebodys() && otherWaysIn(),
      ways[way].fields,
      h("button.primary.large", {}, t(way === "name" && !roll_call ? "AskTheHost" : "ComeIn")),
    ),
    others.map((other) =>
      button(ways[other].label, () => choose(other), { class: !(other === "name" && roll_call) && "quiet" }),
    ),
  );
}

function comeBack() {
  door.typed = null;
  start();
}

/** @param {Way} way */
function choose(way) {
  [door.way, door.typed, state.refusal] = [way, null, null];
  screen.redraw();
}

/** @param {Way} way */
function problem(way) {
  const code = state.refusal?.code;
  if ((code === "bad_code" || (code === "not_in_class" && door.typed)) && way === "card") return t("WrongCard");
  if (code === "name_taken" && !door.typed) return t("OpenElsewhere");
  if ((code === "not_in_class" || code === "bad_password") && !door.typed) return t("KeyIsVoid");
  if (code !== "not_in_class") return whyRefused();
  return t(way === "guest" ? "NotForGuests" : "NotOnTheList");
}
