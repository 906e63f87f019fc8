// A screen that most students never open is no part of their first load.

import { screen } from "../state/store.js";
import { t } from "../text/text.js";
import { h } from "./dom.js";
import { button, title } from "./widgets.js";

/** A view that is fetched when it is first drawn. @param {() => Promise<() => Child>} fetchView */
export function whenOpened(fetchView) {
  /** @type {(() => Child) | undefined} */
  let view;
  return () => {
    if (!view) {
      view = () => [title(t("Loading")), h("p.spinner")];
      fetchView()
        .catch(explainFailure)
        .then((fetched) => {
          view = fetched;
          screen.redraw();
        });
    }
    return view();
  };
}

/** A browser remembers an import that failed, and the server may have newer files, so only a reload mends it. */
function explainFailure() {
  return () => [title(t("ScreenNotLoaded")), button(t("ReloadPage"), () => location.reload(), { class: "primary" })];
}
