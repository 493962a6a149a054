import { expect, test } from "bun:test";
import { isRewording } from "./rewording";

test.each([
  ["Checkout", "Go to checkout", true],
  ["Send invoice", "Send this invoice now", true],
  ["Delete", "Delete entry", true],
  ["Send invoice", "Invoice send", false],
  ["Send invoice", "Send", false],
  ["Send invoice", "Don't send invoice", false],
  ["Archive", "Archive all", false],
  ["Archive", "Archive 12", false],
  ["Booking", "Cancel booking", false],
  ["Pay", "Payment", false],
  ["Help", "Help us by taking our short survey", false],
])("%s → %s: %p", (name, other, verdict) => expect(isRewording(name, other)).toBe(verdict));
