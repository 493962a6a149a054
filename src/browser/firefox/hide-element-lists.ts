/**
 * Runs in Playwright's sandbox, which the page does not see. Firefox crashes if a list such as `ariaLabelledByElements`
 * is read there and then in the page. Where it finds no list, Playwright reads the attribute.
 */
export function hideElementLists(): void {
  const lists = Object.getOwnPropertyNames(Element.prototype).filter((name) => /^aria\w+Elements$/.test(name));
  for (const name of lists) Object.defineProperty(Element.prototype, name, { value: null, configurable: true });
}
