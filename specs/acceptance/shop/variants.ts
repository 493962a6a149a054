// Every variant of the shop, with what it changes.

export const COSMETIC = {
  "hashed-names": "ids and class names are replaced by hashes",
  "extra-wrappers": "controls and sections sit inside extra elements",
  "rows-reordered": "products, cart lines and form fields come in reverse order",
  "no-test-ids": "data-testid attributes are gone",
  "links-as-buttons": "navigation links are buttons",
  "label-case": "labels change case and punctuation",
  "label-reworded": "control labels are slightly reworded; messages are not",
  "cookie-banner": "a consent overlay blocks the page until it is answered",
  slow: "every page takes 1.2 seconds to arrive",
  redesign: "hashed-names, extra-wrappers, rows-reordered, no-test-ids, links-as-buttons and label-case together",
} as const;

export const BUGS = {
  "wrong-total": "the total is ten dollars too high",
  "dead-submit": "Place order, Save address and Remove do nothing",
  "disabled-submit": "Place order, Save address and Remove are disabled",
  "hidden-success": "success messages are in the page but not displayed",
  "error-toast": "an error toast appears and nothing is stored",
  "target-removed": "the wanted button is gone; its destructive look-alike remains",
  "target-replaced": "the destructive look-alike takes the wanted button's place, id and test id",
  "wrong-row": "Remove deletes the neighbouring cart line",
  "server-500": "the final submit answers HTTP 500",
  "not-saved": "the address is reported as saved but is not",
  "search-ignored": "search returns every product",
} as const;

export type Variant = "base" | keyof typeof COSMETIC | keyof typeof BUGS;

const REDESIGN: Variant[] = [
  "hashed-names",
  "extra-wrappers",
  "rows-reordered",
  "no-test-ids",
  "links-as-buttons",
  "label-case",
];

export function isVariant(name: string): name is Variant {
  return name === "base" || Object.hasOwn(COSMETIC, name) || Object.hasOwn(BUGS, name);
}

export function includes(active: Variant, change: Variant): boolean {
  return active === change || (active === "redesign" && REDESIGN.includes(change));
}
