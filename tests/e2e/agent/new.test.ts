import { expect, test } from "bun:test";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TEMPLATE_NAMES } from "../../../src/workflows/scaffold";
import { outcomeOf, ROOT, runZibby, tempProject } from "../../support/executable";
import { runAgent } from "../../support/workflows";

test("a new workflow runs with nothing installed, and is listed and drawn", async () => {
  using project = tempProject();
  const zibby = (...args) => runZibby(["agent", ...args], { cwd: project.path });
  expect((await zibby("new", "triage")).stdout).toContain(".zibby/workflows/triage/graph.mjs");
  // As in a fresh clone, which lacks the declarations.
  rmSync(join(project.path, ".zibby/types"), { recursive: true });
  const { report } = await runAgent(["triage", "--input", "Checkout crashes"], { cwd: project.path });
  expect(report).toMatchObject({
    status: "passed",
    state: { escalate: { message: "Look at this now: Checkout crashes" } },
  });
  expect(await zibby("list")).toEqual({ exit: 0, stdout: "triage  Rates a bug report\n", stderr: "" });
  const drawn = await zibby("graph", "triage");
  expect(drawn.stdout).toMatch(/^flowchart TD\n.*n0 -\.->\|"urgent"\| n1/s);
  expect(drawn.stderr).toBe("");

  const file = join(project.path, ".zibby/workflows/triage/graph.mjs");
  writeFileSync(file, "mine");
  expect((await zibby("new", "triage")).stderr).toContain("exists already");
  expect(readFileSync(file, "utf8")).toBe("mine");
  expect((await zibby("new", "../out")).stderr).toContain('cannot be named "../out"');
  expect((await zibby("run", "../workflows/triage")).stderr).toContain("The workflows are: triage.");
});

test("tsc accepts every template, and knows a node's output from its schema", async () => {
  using project = tempProject({
    ".zibby/workflows/typed/graph.ts": `import { WorkflowGraph } from "@zibby/core"; import { z } from "zod";
      import { SKILLS } from "@zibby/skills"; import { getCost } from "@zibby/ui-memory";
      new WorkflowGraph()
        .addNode("count", { outputSchema: z.object({ total: z.number() }), execute: () => ({ total: 1 }) })
        .addNode("say", { outputSchema: z.string(), prompt: (state) => state.count.total.toFixed() })
        .addNode("slip", { outputSchema: z.string(), prompt: (state) => state.count.totl });
      SKILLS.JURA; getCost({ by: 1 });`,
  });
  for (const name of TEMPLATE_NAMES) await runZibby(["agent", "new", name, "-t", name], { cwd: project.path });
  writeFileSync(join(project.path, ".zibby/workflows/node.d.ts"), 'declare module "node:*";');
  const tsc = [process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), "-p", ".zibby/workflows", "--checkJs"];
  const { stdout } = await outcomeOf(Bun.spawn(tsc, { cwd: project.path, stdio: ["ignore", "pipe", "pipe"] }));
  expect(stdout.trim().split("\n")).toEqual([
    expect.stringMatching(/typed.graph\.ts\(6,.*'totl' does not exist on type '\{ total: number; \}'/),
    expect.stringMatching(/typed.graph\.ts\(7,.*'JURA' does not exist/),
    expect.stringMatching(/typed.graph\.ts\(7,.*'number' is not assignable/),
  ]);
});
