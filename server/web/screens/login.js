// Asks for whatever the server needs before it lets this tab in.

import { keepSecret, maySendHostKey, secret } from "../connection/secrets.js";
import { roleHere, start } from "../connection/session.js";
import { load, save } from "../state/storage.js";
import { state } from "../state/store.js";
import { asLabel, explain, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { creature, field, form, title, typed } from "../ui/widgets.js";

/** @type {Pick<Species, "name" | "element">[]} */
const GREETERS = [
  { name: "Iara", element: "water" },
  { name: "Boitatá", element: "fire" },
  { name: "Curupira", element: "grass" },
];

export function entry() {
  const [role, code] = [roleHere(), state.refusal?.code ?? ""];
  // Only a host's key gets a projector past a lock.
  const needsHostKey = role === "host" || (role === "visitor" && code === "locked");
  const hidden = { type: "password", required: true, "data-start": role !== "player" };
  const fields = needsHostKey
    ? [field(t("HostKey"), "hostKey", hidden), h("p.muted", {}, t("WhereHostKey"))]
    : [
        role === "player" &&
          field(asLabel(t("AskName")), "player", {
            value: load("player")?.name,
            required: true,
            maxlength: state.server?.limits.name,
            "data-start": true,
          }),
        state.server?.password &&
          field(asLabel(t("AskPassword")), "password", { ...hidden, required: role !== "player" }),
        ["name_taken", "bad_key", "bad_code"].includes(code) && field(t("CodeOrKey"), "proof"),
      ];
  return [
    h(
      "div.greeters",
      {},
      GREETERS.map((species) => creature(species)),
    ),
    title(role === "host" ? t("HostsDesk") : t("Welcome")),
    needsHostKey && !maySendHostKey
      ? noKeyHere(role)
      : form(
          "card stack",
          comeIn,
          h("p.problem", { role: "alert" }, problem(role)),
          fields,
          h("button.primary.large", {}, t("ComeIn")),
        ),
    h("p.muted", {}, t("FanProject")),
  ];
}

/** @param {string} role */
function noKeyHere(role) {
  const address = `http://localhost:${location.port || 80}/#/host`;
  return h(
    "div.card",
    {},
    role !== "host" && h("p", {}, problem(role)),
    h("p.problem", { role: "alert" }, t("NoKeyHere")),
    h("p", {}, t("WhereToHost", address)),
  );
}

/** @param {string} role */
function problem(role) {
  const { refusal } = state;
  // Nobody has got the password wrong before typing one.
  if (!refusal || (refusal.code === "bad_password" && !secret("password"))) return "";
  return role === "host" && refusal.code === "bad_key" ? t("WrongHostKey") : explain(refusal);
}

function comeIn() {
  const [name, password, hostKey, proof] = [typed("player"), typed("password"), typed("hostKey"), typed("proof")];
  const isCode = /^\d{6}$/.test(proof);
  if (password) keepSecret("password", password);
  if (hostKey) keepSecret("hostKey", hostKey);
  if (isCode) keepSecret("code", proof);
  if (name && (name !== load("player")?.name || proof)) {
    save("player", proof && !isCode ? { name, server: state.server?.id, key: proof } : { name });
    save("attempt", undefined);
  }
  start();
}
