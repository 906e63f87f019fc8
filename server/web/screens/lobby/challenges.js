// Challenging somebody, and answering a challenge.

import { isFree, send, sitDown } from "../../actions.js";
import { rulesOf } from "../../games/story.js";
import { state } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { headToHead } from "../match/score.js";
import { pickRules, rosters } from "./rules.js";

/** It has two seats, so only one race fits. @param {string} name */
export function challenge(name) {
  const [heading, games] = [t("ChallengeName", name), [...rosters(), "2"]];
  pickRules({ kind: "challenge", heading, label: t("Challenge"), games, note: () => headToHead(name) }, (rules) =>
    sitDown({ type: "challenge", name, ...rules }),
  );
}

/** They show above every screen. */
export function challenges() {
  const standing = isFree() ? state.viewer.challenges : [];
  const decline = (/** @type {string} */ name) => {
    // Its going is no news.
    if (state.link === "online") state.viewer.challenges = standing.filter((other) => other.name !== name);
    return send({ type: "decline", name });
  };
  return standing.map(({ name, ...rules }) =>
    h(
      "div.banner",
      { key: name },
      h("p", {}, h("strong", {}, t("ChallengesYou", name)), ` ${rulesOf(rules)}`, h("br"), headToHead(name)),
      h(
        "div.actions",
        {},
        button(t("Accept"), () => sitDown({ type: "accept", name }), { class: "small primary" }),
        button(t("Decline"), () => decline(name), { class: "small" }),
      ),
    ),
  );
}
