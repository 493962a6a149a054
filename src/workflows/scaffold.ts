import { existsSync } from "node:fs";
import { join } from "node:path";
import { ZibbyError } from "../base/errors";
import { writeWhole } from "../base/write-whole";
import { WORKFLOWS_FOLDER, type WorkflowPlace } from "./catalog";
import { writeDeclarations } from "./declarations";
import basic from "./templates/basic.mjs" with { type: "text" };
import jiraTest from "./templates/jira-test.mjs" with { type: "text" };
import reportFailures from "./templates/report-failures.mjs" with { type: "text" };
import fork from "./templates/test.mjs" with { type: "text" };

/** `command` runs it, with NAME for its name. */
const TEMPLATES = {
  basic: {
    source: basic,
    description: "Rates a bug report",
    command: 'zibby agent run NAME --input "Checkout crashes"',
  },
  test: {
    source: fork,
    description: "A fork of the test recipe",
    command: "zibby test <spec> --workflow NAME",
  },
  "jira-test": {
    source: jiraTest,
    description: "Tests a Jira ticket, and comments the result",
    command: "zibby agent run NAME --input ticket=SHOP-1",
  },
  "report-failures": {
    source: reportFailures,
    description: "Opens a GitHub issue for each failed test, and tells Slack",
    command: "zibby agent run NAME --input repo=owner/name",
  },
};
type TemplateName = keyof typeof TEMPLATES;
export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as TemplateName[];

const asJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

export async function scaffold(
  root: string,
  name: string,
  template: TemplateName,
): Promise<WorkflowPlace & { command: string }> {
  if (!/^(?=.{2,64}$)[a-z][a-z\d]*(-[a-z\d]+)*$/.test(name))
    throw new ZibbyError(
      `A workflow cannot be named "${name}".`,
      "Use 2 to 64 lower-case letters, digits and dashes, as in my-test-agent.",
    );
  const folder = join(root, WORKFLOWS_FOLDER, name);
  if (existsSync(folder))
    throw new ZibbyError(`${folder} exists already.`, "Choose another name, or delete that folder.");
  const { source, description, command } = TEMPLATES[template];
  const file = join(folder, "graph.mjs");
  await writeDeclarations(root);
  writeWhole(file, source);
  writeWhole(join(folder, "workflow.json"), asJson({ name, description }));
  const tsconfig = join(root, WORKFLOWS_FOLDER, "tsconfig.json");
  if (!existsSync(tsconfig)) writeWhole(tsconfig, asJson({ extends: "../types/tsconfig.json" }));
  return { name, folder, file, command: command.replace("NAME", name) };
}
