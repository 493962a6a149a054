import { defineCommand } from "citty";
import { json, show, withStdoutReserved } from "../src/base/cli/output";
import { EXIT } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { flat } from "../src/base/table";
import { type Readiness, surveySkills } from "../src/workflows/skills/survey";

function rowsOf(skills: Readiness[]): string[] {
  const width = Math.max(...skills.map(({ id }) => id.length));
  return skills.flatMap(({ id, ready, source, description, note }) => {
    const start = `${id.padEnd(width)}  ${(ready ? "ready" : "not ready").padEnd(9)}  ${source.padEnd(8)}  `;
    const [first = "", ...rest] = [description, note].flatMap((text) => (text ? flat(text) : []));
    return [(start + first).trimEnd(), ...rest.map((text) => " ".repeat(start.length) + text)];
  });
}

export default defineCommand({
  meta: {
    description: "List the skills and whether each is ready, or start one and list its tools",
    example: ["zibby skills", "zibby skills jira"],
  },
  args: {
    skill: {
      type: "positional",
      required: false,
      tooMany: "Name one skill.",
      description: "The skill whose tools to list",
    },
    json,
  },
  async run({ args }) {
    const { skills, tools } = await withStdoutReserved(true, async () =>
      surveySkills(await loadProject(process.cwd(), process.env), args.skill),
    );
    if (!tools) return show({ skills }, args.json, rowsOf(skills));
    const toolRows = tools.map(({ name, description }) => `  ${flat(`${name}: ${description}`)}`);
    show({ ...skills[0], tools }, args.json, [...rowsOf(skills), ...toolRows]);
    return skills[0]?.ready ? EXIT.passed : EXIT.failed;
  },
});
