/** "N passed, N failed" from Bun's JUnit report. A run that broke outside any test counts as one failure. */
export function summarise(junit: string, exit: number): string {
  const count = (name: string): number => Number(junit.match(`<testsuites [^>]*\\b${name}="(\\d+)"`)?.[1] ?? 0);
  const passed = count("tests") - count("failures") - count("skipped");
  return `${passed} passed, ${Math.max(count("failures"), exit === 0 ? 0 : 1)} failed`;
}
