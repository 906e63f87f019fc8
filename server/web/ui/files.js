// Hands the user a file that the page has made.

/** A browser may ask before it saves, and reads the address only then. */
const KEEP_MS = 60_000;

/** @param {string} name @param {BlobPart[]} parts */
export function saveFile(name, parts, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
