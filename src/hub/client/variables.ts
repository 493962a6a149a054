// The variables of a deployed workflow, as a command line gives them.

import { ZibbyError } from "../../base/errors";
import { readEnvFile } from "../../base/project/env-file";
import { flat } from "../../base/table";
import { VariableName, type Variables } from "../store/deployments";

export const SET_EXAMPLE = "zibby agent env set triage BASE_URL=https://staging.example.com JIRA_API_TOKEN";

/** No message repeats the text, which may be a secret in the wrong place. */
export function assignmentOf(text: string, index: number): [string, string] {
  const [, name = "", value = process.env[name]] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (VariableName.safeParse(name).success && value !== undefined) return [name, value];
  throw new ZibbyError(
    `Variable number ${index + 1} is neither NAME=value nor the name of one that is set here.`,
    `For example: ${SET_EXAMPLE}`,
  );
}

export async function variablesInFile(file: string): Promise<Variables> {
  if (!(await Bun.file(file).exists())) throw new ZibbyError(`There is no file ${file}.`, "Name one with --file.");
  const set = (await readEnvFile(file)) as Variables;
  if (Object.keys(set).length === 0)
    throw new ZibbyError(`${file} sets no variable.`, "Write NAME=value on each line.");
  return set;
}

export const describeChange = (verb: string, names: string[]): string =>
  flat(`${verb} ${names.join(", ")}, for the jobs that start from now on.`);
