import { existsSync } from "node:fs";
import { confirmer } from "../src/base/confirm";
import { EXIT, explain, printable } from "../src/base/errors";
import { CONFIG_FILE } from "../src/base/project/config";
import { EXAMPLE_SPEC, initProject, SKILL_FILES } from "../src/base/project/init";
import { loadProject } from "../src/base/project/project";
import type { Wired } from "../src/memory/sync/commands";
import { command } from "./command";

const SKILL = "a skill file that teaches your coding agent to write, run and debug tests";

/** Follows `memorySync.remote`. Nothing that goes wrong here stops init. */
async function wireMemory(cwd: string): Promise<Wired | null> {
  try {
    const address = (await loadProject(cwd, process.env)).config.memorySync.remote;
    return address ? await (await import("../src/memory/sync/commands")).wireMemoryRemote(address, { cwd }) : null;
  } catch (error) {
    const { message, hint } = explain(error);
    return { remote: null, problem: `${message} ${hint}` };
  }
}

function describeMemory({ remote, problem }: Wired): string[] {
  const outcome = remote ? `Memory is shared through ${remote.address}` : "memorySync.remote was not applied:";
  return [outcome, ...(problem ? [`  ${problem}`] : [])].map(printable);
}

export default command({
  meta: {
    name: "init",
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
    const memory = kept.includes(CONFIG_FILE) ? await wireMemory(root) : null;
    const next = `zibby test ${EXAMPLE_SPEC}`;
    const lines = [
      ...written.map((name) => `Wrote ${name}`),
      ...kept.map((name) => `Left ${name} as it is: it already exists`),
      ...(memory ? describeMemory(memory) : []),
      "",
      `Set baseUrl in ${CONFIG_FILE} to your app's address, then run:`,
      `  ${next}`,
      ...(offersSkill && !canAsk ? ["", `For ${SKILL}:`, "  zibby init --skill"] : []),
    ];
    console.log(args.json ? JSON.stringify({ root, written, kept, memory, next }, null, 2) : lines.join("\n"));
    return EXIT.passed;
  },
});
