// Which names are one. A player may come back under another spelling than the one that a list has.

/** What stands for a banned name. */
export const HIDDEN = "***";

/** @param {string} one @param {string} other */
export function isSameName(one, other) {
  return folded(one) === folded(other);
}

/** As the server's `Folded` does it. Only Turkish has a dotless ı, which is no case of I there. @param {string} name */
function folded(name) {
  const straight = name.replace(/[‘’ʼ´`]/g, "'").replace(/[“”]/g, '"');
  const caseless = straight.normalize("NFD").replace(/[^ı]+/g, (letters) => letters.toLowerCase().toUpperCase());
  return caseless.normalize().trim().replace(/\s+/g, " ");
}
