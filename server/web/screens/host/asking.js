// Who is asking to come in. Nobody in the bar changes places, so no button moves under a finger.

import { order } from "../../actions.js";
import { askWhich, screen, state } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";
import { button, rowButton } from "../../ui/widgets.js";

/** A place stays empty for this long, so that a tap meant for what was there before lets no stranger in. */
const REST_MS = 700;
const isWide = matchMedia("(min-width: 60rem)");
isWide.onchange = () => screen.redraw();

/** @type {{ asker?: Asker | undefined, restsUntil: number }[]} */
const places = [{ restsUntil: 0 }, { restsUntil: 0 }, { restsUntil: 0 }];
let isUp = false;

export function askingBar() {
  const asking = state.topics.desk?.asking ?? [];
  const shown = places.slice(0, isWide.matches ? places.length : 1);
  const hasNoPlace = (/** @type {Asker} */ { number }) => !shown.some(({ asker }) => asker?.number === number);
  for (const place of places) {
    const before = place.asker;
    place.asker = shown.includes(place) ? asking.find(({ number }) => number === before?.number) : undefined;
    if (before ? !place.asker : !isUp && asking.length > 0) place.restsUntil = Date.now() + REST_MS;
  }
  // It stays while a place rests, or a second tap would reach the page behind it.
  isUp = asking.length > 0 || shown.some(({ restsUntil }) => Date.now() < restsUntil);
  for (const place of shown) {
    if (Date.now() < place.restsUntil) screen.redraw(place.restsUntil - Date.now());
    else place.asker ??= asking.find(hasNoPlace);
  }
  const others = shown.some(({ asker }) => asker) ? asking.filter(hasNoPlace) : [];
  const chooseOne = () =>
    askWhich(
      t("LetWhomIn"),
      asking.map((asker) => ({ label: labelOf(asker), action: () => answer("let_in", asker), isSafe: true })),
    );
  return h(
    "section.asking",
    { "aria-label": t("WhoIsAsking"), "aria-live": "polite", class: isUp && "warning" },
    isUp && [
      shown.map(({ asker }) => h("div.asker", { key: asker?.number }, asker && request(asker))),
      h("div.others", {}, others.length > 0 && button(`+${others.length}`, chooseOne, { class: "small" })),
    ],
  );
}

/** @param {Asker} asker */
function labelOf({ name, number }) {
  return `${name}, ${number}`;
}

/** @param {"let_in" | "turn_away"} type @param {Asker} asker */
function answer(type, { number }) {
  order({ type, number });
}

/** @param {Asker} asker */
function request(asker) {
  const label = labelOf(asker);
  return [
    h(
      "p",
      {},
      h("b.tag", {}, asker.number),
      asker.in_use && h("b.tag", {}, t("HereAlready")),
      h("bdi", {}, asker.name),
    ),
    h(
      "div.actions",
      {},
      button(t("LetIn"), () => answer("let_in", asker), {
        class: "small primary",
        "aria-label": `${t("LetIn")}: ${label}`,
      }),
      rowButton(t("TurnAway"), label, () => answer("turn_away", asker)),
    ),
  ];
}
