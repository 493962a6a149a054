// Reads what an element holds or says, for checks and remembered values alike.
import { KINDS } from "../page/kinds";
import { readValue } from "../portable/read-value";
import type { Printer } from "./kind";
import type { Performed } from "./performed";
import type { Found, Stage } from "./stage";
import type { Target } from "./target";

export async function read(
  target: Target,
  stage: Stage,
  { drawn = true } = {},
): Promise<{ text: string; found: Found }> {
  const field = await stage.one(target, KINDS[target.kind ?? "text"].holds ? "scope" : "read");
  const id = field.facts.role === "combobox" ? await stage.ask(field, "display", field.id) : field.id;
  const found = id === field.id ? field : await stage.examine({ frame: field.frame, id });
  const { label, tag, type, isCode } = found.facts;
  const locator = await stage.bindForReading(found);
  stage.performed.detail = label === undefined ? undefined : [label];
  stage.performed.way = /^(input|textarea)$/.test(tag) && type !== "file" && !isCode ? "field" : undefined;
  return { text: await stage.scene.read(() => readValue(locator, { label, drawn })), found };
}

export function printReading(
  { bindings: [binding = []], detail }: Performed,
  printer: Printer,
  { drawn = true } = {},
): string {
  const options = [detail && `label: ${printer.text(detail)}`, !drawn && "drawn: false"].filter(Boolean).join(", ");
  return `readValue(${printer.locator(binding)}${options && `, { ${options} }`})`;
}
