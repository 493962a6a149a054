/** Whether an error speaks of the app's own trouble, and so not of what the user did. */
export function tellsOfBreakdown(text: string): boolean {
  return /\b(load|fetch|retriev|refresh|display|connect)\w*|\w+(Error|Exception)\b|server error|went wrong/i.test(text);
}
