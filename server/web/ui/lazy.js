// A screen that most students never open is no part of their first load.

import { screen } from "../state/store.js";
import { t } from "../text/text.js";
import { h } from "./dom.js";
import { button, title } from "./widgets.js";

/** A view that is fetched when it is first drawn. @param {() => Promise<() => Child>} fetchView @param {string} [sheet] Its styles. */
export function whenOpened(fetchView, sheet) {
  /** @type {(() => Child) | undefined} */
  let view;
  return () => {
    if (!view) {
      view = () => [title(t("Loading")), h("p.spinner")];
      Promise.all([fetchView(), sheet && addSheet(sheet)])
        .then(([fetched]) => fetched)
        .catch(explainFailure)
        .then((fetched) => {
          view = fetched;
          screen.redraw();
        });
    }
    return view();
  };
}

/** @param {string} name */
function addSheet(name) {
  const href = new URL(`../style/${name}`, import.meta.url).href;
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}

/** A browser remembers an import that failed, and the server may have newer files, so only a reload mends it. */
function explainFailure() {
  return () => [title(t("ScreenNotLoaded")), button(t("ReloadPage"), () => location.reload(), { class: "primary" })];
}
