import { equip } from "../src/agents/skills/equip";
import { EXIT, ZibbyError } from "../src/base/errors";
import { interruptSignal } from "../src/base/interrupt";
import { Toolbox } from "../src/base/mcp/toolbox";
import { loadProject } from "../src/base/project/project";
import { flat } from "../src/base/table";
import { printWarning } from "../src/memory/reports/access";
import { projectSkills, type Readiness, readinessOf, toolContextOf } from "../src/workflows/skills/survey";
import { withStdoutReserved } from "./agent/output";
import { command } from "./command";
import { skillNamed } from "./skill-choice";

function rowsOf(skills: Readiness[]): string[] {
  const width = Math.max(...skills.map(({ id }) => id.length));
  return skills.flatMap(({ id, ready, source, description, note }) => {
    const start = `${id.padEnd(width)}  ${(ready ? "ready" : "not ready").padEnd(9)}  ${source.padEnd(8)}  `;
    const [first = "", ...rest] = [description, note].flatMap((text) => (text ? flat(text) : []));
    return [(start + first).trimEnd(), ...rest.map((text) => " ".repeat(start.length) + text)];
  });
}

async function survey(id?: string): Promise<{ document: object; rows: string[]; exit: number }> {
  const project = await loadProject(process.cwd(), process.env);
  using signal = interruptSignal();
  const context = toolContextOf(project, signal, printWarning);
  const all = await projectSkills(project, printWarning);
  if (id === undefined) {
    const skills = await Promise.all([...all.values()].map((skill) => readinessOf(skill, context)));
    return { document: { skills }, rows: rowsOf(skills), exit: EXIT.passed };
  }
  const skill = skillNamed(id, all);
  const readiness = await readinessOf(skill, context);
  await using equipment = await equip(readiness.ready ? [skill] : [], context);
  const tools = new Toolbox(equipment.tools).list();
  return {
    document: { ...readiness, tools },
    rows: [...rowsOf([readiness]), ...tools.map(({ name, description }) => `  ${flat(`${name}: ${description}`)}`)],
    exit: readiness.ready ? EXIT.passed : EXIT.failed,
  };
}

export default command({
  meta: {
    name: "skills",
    description: "List the skills and whether each is ready, or start one and list its tools",
    example: ["zibby skills", "zibby skills jira"],
  },
  args: {
    skill: { type: "positional", required: false, description: "The skill whose tools to list" },
    json: { type: "boolean", description: "Print one JSON document" },
  },
  async run({ args, positionals }) {
    if (positionals.length > 1) throw new ZibbyError(`Unexpected argument "${positionals[1]}".`, "Name one skill.");
    const { document, rows, exit } = await withStdoutReserved(true, () => survey(args.skill));
    console.log(args.json ? JSON.stringify(document, null, 2) : rows.join("\n"));
    return exit;
  },
});
