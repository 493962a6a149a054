// The secrets that a test spells out. A session masks them, and takes them from the spec when it needs them again.

import { passwordsIn } from "../language/rules/passwords";
import type { Assertions } from "../model/results";
import { expectedOf } from "../model/step";
import type { Test } from "../model/test";
import { LITERAL, Secrets } from "../sessions/secrets";
import type { Variables } from "../sessions/variables";
import type { Plan } from "./recordings/plan";

/** Comes before anything of the test is written or printed. */
export function hideLiterals(test: Test, secrets: Secrets): Secrets {
  secrets.addSpec([...test.lines.map(({ text }) => text), ...Object.values(test.data)].join("\n"));
  for (const password of passwordsIn(test)) secrets.addPassword(password, { isLiteral: true });
  return secrets;
}

/** For text of a test that is shown outside its session, as its title is. */
export function withoutLiterals(text: string, test: Test): string {
  return hideLiterals(test, new Secrets()).redact(text);
}

/** A recording knows a password field under any name, also if this run stops short of it. */
export function hideRecordedPasswords(plans: Plan[], variables: Variables): void {
  for (const [step, { performed }] of plans.flatMap(({ recorded }) => [...recorded]))
    if (performed.isPassword) for (const value of expectedOf(step)) variables.hideTyped(value);
}

function literalsIn(masked: string, candidates: string[]): [name: string, value: string][] {
  const parts = masked.split(LITERAL);
  const source = parts.map((part, index) => (index % 2 ? "(.+?)" : RegExp.escape(part))).join("");
  const values = candidates.map((text) => new RegExp(`^${source}$`, "s").exec(text)).find(Boolean) ?? [];
  return values.slice(1).map((value, index) => [parts[2 * index + 1] as string, value as string]);
}

export type Source = Pick<Assertions, "lines" | "data" | "baseUrl">;

/** What `spec` has where the `saved` test has a literal's name. A line is looked for at its old number first. */
export function literalsFrom(spec: Source, saved: Source): Map<string, string> {
  const ofLines = saved.lines.flatMap(({ text, file, line }) => {
    const nearestFirst = spec.lines
      .filter((other) => other.file === file)
      .toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
    return literalsIn(
      text,
      nearestFirst.map((other) => other.text),
    );
  });
  const ofData = Object.entries(saved.data).flatMap(([label, value]) => literalsIn(value, [spec.data[label] ?? ""]));
  return new Map([...literalsIn(saved.baseUrl ?? "", [spec.baseUrl ?? ""]), ...ofLines, ...ofData]);
}
