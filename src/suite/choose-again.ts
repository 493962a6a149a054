// `zibby test --session --node`: the flags as what is to run again.
import { resolve } from "node:path";
import { ZibbyError } from "../base/errors";
import type { Project } from "../base/project/project";
import { readPrompt } from "../base/prompt-file";
import { INLINE, type Test } from "../model/test";
import type { Again } from "../runner/again";
import type { NodeName } from "../runner/recipe";
import type { SessionInfo } from "../sessions/format";
import { Session } from "../sessions/session";
import { discover } from "./discover";
import type { Flags } from "./flags";

async function inSpec(saved: Test, project: Project): Promise<Test> {
  const root = resolve(project.root, saved.home ?? "");
  const tests = await discover([resolve(root, saved.spec)], { ...project, root }, root);
  const test = tests.length === 1 ? tests[0] : tests.find(({ id }) => id === saved.id);
  if (!test) throw new ZibbyError(`${saved.spec} no longer holds the test "${saved.title}".`, "Run the spec afresh.");
  return test;
}

/** Preflight reads the spec as it is now. The later nodes take the test from the session, and only its literals from there. */
async function testsFor(node: NodeName, saved: Test, project: Project): Promise<Pick<Again, "test" | "spec">> {
  if (saved.spec === INLINE) return { test: saved };
  if (node !== "preflight" || saved.home)
    return { test: saved, spec: await inSpec(saved, project).catch(() => undefined) };
  const spec = await inSpec(saved, project);
  return { test: spec, spec };
}

function refuseOtherKinds({ id, kind, workflow, test }: SessionInfo, node: NodeName): void {
  // A fork's script is printed from the runner's events too.
  if (!kind && (!workflow || node === "generate_script")) return;
  const command =
    kind === "workflow"
      ? `zibby agent run ${workflow} --session ${id} --node <name>`
      : `zibby test ${test.spec}${workflow ? ` --workflow ${workflow}` : ""}`;
  throw new ZibbyError(`Session ${id} did not run the built-in recipe.`, `To run it again: ${command}`);
}

export async function againOf(name: string, node: NodeName, flags: Flags, project: Project): Promise<Again> {
  const file = flags["prompt-file"];
  if (file !== undefined && node === "generate_script")
    throw new ZibbyError("generate_script has no prompt: it is code, and asks no agent.", "Leave out --prompt-file.");
  const prompt = file === undefined ? undefined : await readPrompt(file);
  const { session, info } = Session.open(project, name);
  refuseOtherKinds(info, node);
  const tests = await testsFor(node, info.test, project);
  return { session, info, ...tests, node, prompt, onward: flags.onward, copy: flags.copy || prompt !== undefined };
}
