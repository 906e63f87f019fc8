// Saves a spreadsheet, which the server writes in pieces.

import { query } from "../../connection/queries.js";
import { toast } from "../../state/store.js";
import { language, t } from "../../text/text.js";
import { saveFile } from "../../ui/files.js";
import { rowButton } from "../../ui/widgets.js";

/** @param {string} label @param {{ sheet: string, tournament?: number }} wanted */
export function downloadButtons(label, wanted) {
  return [
    rowButton("Excel", label, () => download({ ...wanted, format: "xlsx" })),
    rowButton("CSV", label, () => download(wanted)),
  ];
}

/** Saves the file only once every piece has come. @param {{ sheet: string, format?: "xlsx" }} wanted */
async function download(wanted) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // A server that does not know the browser's zone uses its own.
  const pieces = (await fetchSheet({ ...wanted, time_zone: timeZone })) ?? (await fetchSheet(wanted));
  if (!pieces?.[0]) return toast(t("NotSaved"));
  const parts = pieces.map(({ text }) => (wanted.format ? Uint8Array.from(atob(text), (c) => c.charCodeAt(0)) : text));
  saveFile(pieces[0].file, parts, wanted.format ? undefined : "text/csv");
}

/** This piece, and all that follow it. @param {object} fields @returns {Promise<Replies["export"][] | null>} */
async function fetchSheet(fields) {
  const piece = await query({ type: "export", lang: language(), ...fields });
  const rest = piece?.next ? await fetchSheet({ ...fields, from: piece.next }) : [];
  return piece && rest && [piece, ...rest];
}
