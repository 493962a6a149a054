import { existsSync } from "node:fs";
import { defineCommand } from "citty";
import { show } from "../src/base/cli/output";
import { confirmer } from "../src/base/confirm";
import { CONFIG_FILE } from "../src/base/project/config";
import { EXAMPLE_SPEC, initProject, SKILL_FILES } from "../src/base/project/init";
import type { Wired } from "../src/memory/sync/commands";
import { wireConfiguredRemote } from "../src/memory/sync/wire-configured";

const SKILL = "a skill file that teaches your coding agent to write, run and debug tests";

function describeMemory({ remote, problem }: Wired): string[] {
  const outcome = remote ? `Memory is shared through ${remote.address}` : "memorySync.remote was not applied:";
  return [outcome, ...(problem ? [`  ${problem}`] : [])];
}

export default defineCommand({
  meta: {
    description: "Write a config, an example spec and ignore rules into this folder, overwriting nothing",
    example: ["zibby init", "zibby init --skill"],
  },
  args: {
    skill: { type: "boolean", description: `Also write ${SKILL}`, negativeDescription: "Do not offer it" },
    json: { type: "boolean", description: "Print the result as one JSON document" },
  },
  async run({ args }) {
    const root = process.cwd();
    const offersSkill = args.skill === undefined && !SKILL_FILES.some((name) => existsSync(name));
    const canAsk = !args.json && process.stdin.isTTY && process.stdout.isTTY;
    const withSkill =
      offersSkill && canAsk ? await confirmer(process.stdin, process.stdout)(`Add ${SKILL}?`) : args.skill;
    const { written, kept } = await initProject(root, { withSkill });
    const hadConfig = kept.includes(CONFIG_FILE);
    const memory = hadConfig ? await wireConfiguredRemote(root) : null;
    const next = existsSync(EXAMPLE_SPEC) ? `zibby test ${EXAMPLE_SPEC}` : "zibby test";
    return show({ root, written, kept, memory, next }, args.json, [
      ...written.map((name) => `Wrote ${name}`),
      ...kept.map((name) => `Left ${name} as it is: it already exists`),
      ...(memory ? describeMemory(memory) : []),
      `\n${hadConfig ? "To try it, run" : `Set baseUrl in ${CONFIG_FILE} to your app's address, then run`}:\n  ${next}`,
      offersSkill && !canAsk && `\nFor ${SKILL}:\n  zibby init --skill`,
    ]);
  },
});
