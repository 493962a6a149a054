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
