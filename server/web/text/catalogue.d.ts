// The server makes catalogue.js from server/words, with each entry whose key the page has between double quotes.

/** The Portuguese, and the English. */
type Texts = [string, string];

export const CATALOGUE: Record<string, Texts | Record<string, Texts>>;
