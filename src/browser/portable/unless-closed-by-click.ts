/** A popup that closes itself on a click may be gone before Playwright hears that the click was made. */
export function unlessClosedByClick(error: Error): void {
  if (!/has been closed.*performing click action/s.test(error.message)) throw error;
}
