// Projects for tests of the memory commands.
import { mkdirSync } from "node:fs";
import { type Outcome, runZibby, type TempProject, tempProject } from "../../../tests/support/executable";
import { Memory } from "../memory";
import type { Row } from "../schema";
import { MemoryProject, rowOf } from "../testing";
import type { Access } from "./access";

type Count = number | null;

export function tokens(input: Count, output: Count, read: Count, write: Count): Partial<Row<"spend">> {
  return { input_tokens: input, output_tokens: output, cache_read_tokens: read, cache_write_tokens: write };
}

export const UNKNOWN = { agent: "external", ...tokens(null, null, null, null) };
export const OF_ADMIN = { spec_path: "b.txt", test_id: "b.txt#one", domain: "admin.test" };

/** Sessions of two specs over three days: with a price, replayed, with no count, and with part of one. */
export const MIXED = [
  { agent: "claude", ...tokens(100, 20, 800, 80), cost_micros: 12_500, agent_lines: 2 },
  { spared_lines: 2, created_at: "2026-03-02T00:00:00Z" },
  { ...OF_ADMIN, ...UNKNOWN, agent_lines: 5, created_at: "2026-03-02T23:59:59.999Z" },
  { ...OF_ADMIN, agent: "gemini", ...tokens(1500, 100, 400, null), agent_lines: 1, created_at: "2026-03-03T00:00:00Z" },
];

/** Unless told otherwise, each is a replay that took no tokens. */
export function spendOf(sessions: Partial<Row<"spend">>[]): Row<"spend">[] {
  const usual = { kind: "test", spec_path: "a.txt", test_id: "a.txt", domain: "shop.test", agent: "none" };
  return sessions.map((values, index) =>
    rowOf("spend", { id: `s${index}`, created_at: "2026-03-01T12:00:00Z", ...usual, ...tokens(0, 0, 0, 0), ...values }),
  );
}

/** It has no Dolt, and so starts at once. */
export async function projectThatSpent(
  sessions: Partial<Row<"spend">>[],
  config: object = {},
): Promise<TempProject & Required<Access>> {
  const project = tempProject({ ".zibby.config.mjs": `export default ${JSON.stringify(config)};` });
  const access = { cwd: project.path, env: {}, warn: () => {} };
  using memory = await Memory.open({ root: project.path, ...access }, { create: true });
  memory.add({ spend: spendOf(sessions) });
  return { ...project, ...access };
}

/** A project with the real dolt, in which the executable's memory commands are run. */
export class Clone extends MemoryProject {
  constructor() {
    super();
    mkdirSync(this.root, { recursive: true });
  }

  run(...args: string[]): Promise<Outcome> {
    return runZibby(["memory", ...args], { cwd: this.root, env: this.env });
  }

  async json(...args: string[]): Promise<unknown> {
    return JSON.parse((await this.run(...args, "--json")).stdout);
  }
}
