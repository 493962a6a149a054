// Reads what an element holds or says, for checks and remembered values alike.
import { KINDS } from "../../model/element-kinds";
import type { Performed } from "../../model/performed";
import type { Target } from "../../model/target";
import { readValue } from "../portable/read-value";
import type { Printer } from "./definition";
import type { Found, StepDriver } from "./step-driver";

export async function read(
  target: Target,
  driver: StepDriver,
  { drawn = true } = {},
): Promise<{ text: string; found: Found }> {
  const field = await driver.one(target, KINDS[target.kind ?? "text"].holds ? "scope" : "read");
  const id = field.facts.role === "combobox" ? await driver.ask(field, "display", field.id) : field.id;
  const found = id === field.id ? field : await driver.examine({ frame: field.frame, id });
  const { label, tag, type, isCode } = found.facts;
  const locator = await driver.bindForReading(found);
  driver.performed.detail = label === undefined ? undefined : [label];
  driver.performed.way = /^(input|textarea)$/.test(tag) && type !== "file" && !isCode ? "field" : undefined;
  return { text: await driver.browsing.read(() => readValue(locator, { label, drawn })), found };
}

export function printReading(
  { bindings: [binding = []], detail }: Performed,
  printer: Printer,
  { drawn = true } = {},
): string {
  const options = [detail && `label: ${printer.text(detail)}`, !drawn && "drawn: false"].filter(Boolean).join(", ");
  return `readValue(${printer.locator(binding)}${options && `, { ${options} }`})`;
}
