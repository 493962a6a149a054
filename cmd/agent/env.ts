import { ZibbyError } from "../../src/base/errors";
import { readEnvFile } from "../../src/base/project/env-file";
import { flat } from "../../src/base/table";
import { changeVariables, listVariables } from "../../src/hub/routes/workflows";
import { VariableName, type Variables } from "../../src/hub/store/deployments";
import { command, group } from "../command";
import { COMMON, connectHub, inline } from "../hub/shared";
import { show } from "../memory/output";
import { refuseMore, workflow } from "./deployed";

const EXAMPLE = "zibby agent env set triage BASE_URL=https://staging.example.com JIRA_API_TOKEN";

type Flags = { workflow: string; project?: string; json?: boolean };

async function change(args: Flags, body: { set: Variables } | { unset: string[] }): Promise<number> {
  const [verb, names] = "set" in body ? ["Set", Object.keys(body.set)] : ["Unset", body.unset];
  const { hub } = await connectHub(args);
  const result = await hub.call(changeVariables, { params: { workflow: args.workflow }, body });
  return show(result, args.json, () => flat(`${verb} ${names.join(", ")}, for the jobs that start from now on.`));
}

/** No message repeats the text, which may be a secret in the wrong place. */
function assignmentOf(text: string, index: number): [string, string] {
  const [, name = "", value = process.env[name]] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (VariableName.safeParse(name).success && value !== undefined) return [name, value];
  throw new ZibbyError(
    `Variable number ${index + 1} is neither NAME=value nor the name of one that is set here.`,
    `For example: ${EXAMPLE}`,
  );
}

const list = command({
  meta: { name: "list", description: "List the names of its variables", example: "zibby agent env list triage" },
  args: { workflow, ...COMMON },
  async run({ args, positionals }) {
    refuseMore(positionals);
    const { hub } = await connectHub(args);
    const result = await hub.call(listVariables, { params: { workflow: args.workflow } });
    return show(result, args.json, ({ names }) => names.map(flat).join("\n") || "The workflow has no variable.");
  },
});

const set = command({
  meta: { name: "set", description: "Set variables", example: EXAMPLE },
  args: {
    workflow,
    variables: {
      type: "positional",
      required: true,
      description: "NAME=value, or NAME for the value that it has here",
    },
    ...COMMON,
  },
  run: ({ args, positionals }) => change(args, { set: Object.fromEntries(positionals.slice(1).map(assignmentOf)) }),
});

const unset = command({
  meta: { name: "unset", description: "Remove variables", example: "zibby agent env unset triage JIRA_API_TOKEN" },
  args: { workflow, names: { type: "positional", required: true, description: "One or more" }, ...COMMON },
  run: ({ args, positionals }) => change(args, { unset: positionals.slice(1) }),
});

const push = command({
  meta: {
    name: "push",
    description: "Set all the variables of a .env file, and keep the others",
    example: "zibby agent env push triage --file .env.staging",
  },
  args: {
    workflow,
    file: { type: "string", valueHint: "path", default: ".env", description: "The file to read" },
    ...COMMON,
  },
  async run({ args, positionals }) {
    refuseMore(positionals, "Name the file with --file.");
    if (!(await Bun.file(args.file).exists()))
      throw new ZibbyError(`There is no file ${args.file}.`, "Name one with --file.");
    const set = (await readEnvFile(args.file)) as Variables;
    if (Object.keys(set).length === 0)
      throw new ZibbyError(`${args.file} sets no variable.`, "Write NAME=value on each line.");
    return change(args, { set });
  },
});

export default group(
  { name: "env", description: "Manage the variables that a deployed workflow's jobs get", example: EXAMPLE },
  inline(list, set, unset, push),
);
