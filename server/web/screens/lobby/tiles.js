// The two games, each one tap from being played.

import { sitDown } from "../../actions.js";
import { language, t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { bigDie, mascots } from "../../ui/mascots.js";
import { button } from "../../ui/widgets.js";
import { levels, pickRules, RACES, rosters } from "./rules.js";

/** @param {Rules} rules */
function join(rules) {
  return sitDown({ type: "join", ...rules });
}

export function battleTile() {
  const against = levels().map(([computer, label]) =>
    button(label, () => join({ game: "pokemon", computer, lang: language() })),
  );
  return h(
    "section.game-tile.of-battles",
    {},
    banner(t("BattleName"), t("AboutBattle"), mascots()),
    button([t("PlayNow"), h("small", {}, t("PlayNowAbout"))], () => join({ game: "pokemon" }), { class: "large" }),
    h("fieldset", {}, h("legend", {}, t("MenuSolo")), h("div.actions", {}, against)),
    setUp(t("SetUpBattle"), rosters()),
  );
}

export function raceTile() {
  const pawns = ["A", "B", "C", "D"].map((letter) => h("i", {}, letter));
  const solo = { game: "glori", options: { players: 4 }, computer: "normal", lang: language() };
  return h(
    "section.game-tile.of-races",
    {},
    banner("GLORI", t("AboutGlori"), h("div.mascots", { "aria-hidden": true }, bigDie(), pawns)),
    button(t("PlayGloriWithAnyone"), () => join({ game: "glori" }), { class: "large" }),
    h(
      "fieldset",
      {},
      h("legend", {}, t("MenuSolo")),
      h(
        "div.actions",
        {},
        button(t("GloriFor", 4), () => join(solo)),
        button(t("GloriPairs"), () => join({ ...solo, options: { mode: "pairs" } })),
      ),
    ),
    setUp(t("SetUpRace"), RACES),
  );
}

/** @param {string} name @param {string} about @param {Child} picture */
function banner(name, about, picture) {
  return h("div.game-name", {}, h("div", {}, h("h2", {}, name), h("p", {}, about)), picture);
}

/** @param {string} heading @param {string[]} games */
function setUp(heading, games) {
  const open = () => pickRules({ kind: "table", heading, label: t("Begin"), games }, join);
  return button(`${heading}…`, open, { class: "small quiet" });
}
