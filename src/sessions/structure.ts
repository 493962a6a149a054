/** Values under these keys are zibby's own words or the user's paths. A secret such as "test" must not garble them. */
const STRUCTURE = new Set([
  "kind",
  "status",
  "by",
  "is",
  "how",
  "as",
  "on",
  "to",
  "with",
  "way",
  "method",
  "side",
  "state",
  "section",
  "source",
  "variable",
  "move",
  "direction",
  "file",
  "spec",
  "id",
  "runId",
  "sessionId",
  "sessionPath",
  "scriptPath",
  "videoPath",
  "tracePath",
  "screenshotPath",
  "createdAt",
  "node",
  "tool",
  "verdict",
  "sort",
  "sum",
  "category",
  "phase",
  "path",
  "workflow",
  "role",
  "tone",
  "keyword",
]);

/** These hold a variable's or a key's name, and also what a page calls an element. */
const NAMES = new Set(["name", "key"]);

export function isStructure(key: string, text: string): boolean {
  return STRUCTURE.has(key) || (NAMES.has(key) && /^[\p{L}_ .]+$/u.test(text));
}
