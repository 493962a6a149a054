/** Whether a line's name for a place is that of a shop's cart. */
export function isCart(name = ""): boolean {
  return /\b(cart|basket|bag|trolley)$/i.test(name);
}
