// Spend for tests of the reports, in a project that has no Dolt and so starts at once.
import { type TempProject, tempProject } from "../../testing/executable";
import { Memory } from "../memory";
import type { Row } from "../schema";
import { rowOf } from "../testing";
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
