// Nobody scrolls a wall, so a long list shows its pages in turn.

import { screen } from "../../state/store.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/dom.js";

const PAGE_MS = 8000;

let [stage, since] = ["", 0];

/** Each new stage begins at the first page, where the leaders are. @param {string} now */
export function startPagesAt(now) {
  if (now !== stage) [stage, since] = [now, Date.now()];
}

/**
 * @template Item
 * @param {string} heading @param {Item[]} items @param {number} most On one page. @param {(page: Item[]) => Child} show
 */
export function paged(heading, items, most, show) {
  const time = Date.now() - since;
  const pages = Math.max(1, Math.ceil(items.length / most));
  const [page, size] = [Math.floor(time / PAGE_MS) % pages, Math.ceil(items.length / pages)];
  if (pages > 1) screen.redraw(PAGE_MS - (time % PAGE_MS));
  return h(
    "section.card",
    {},
    h("h2", {}, heading, pages > 1 && h("small", {}, t("PageOf", page + 1, pages))),
    show(items.slice(page * size, (page + 1) * size)),
  );
}
