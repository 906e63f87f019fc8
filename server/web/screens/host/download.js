// Saves a spreadsheet, which the server writes in pieces.

import { query } from "../../connection/queries.js";
import { toast } from "../../state/store.js";
import { language, t } from "../../text/text.js";

/** Saves the file only once every piece has come. @param {string} sheet */
export async function download(sheet) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // A server that does not know the browser's zone uses its own.
  const whole = (await fetchSheet({ sheet, time_zone: timeZone })) ?? (await fetchSheet({ sheet }));
  if (!whole) return toast(t("NotSaved"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([whole.text], { type: "text/csv" }));
  link.download = whole.file;
  link.click();
}

/** This piece, and all that follow it. @param {object} fields @returns {Promise<Replies["export"] | null>} */
async function fetchSheet(fields) {
  const piece = await query({ type: "export", lang: language(), ...fields });
  if (!piece?.next) return piece;
  const rest = await fetchSheet({ ...fields, from: piece.next });
  return rest && { ...piece, text: piece.text + rest.text };
}
