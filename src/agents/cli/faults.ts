import type { Subprocess } from "bun";
import { ZibbyError } from "../../base/errors";
import { flat } from "../../base/table";
import type { Adapter, Fault } from "./adapter";

const MAX_DETAIL = 300;
const LIMITED = "Wait and run again, check the plan's usage, or choose another model or agent.";

/** The cause in zibby's words, then in the CLI's own, and the remedy. */
export function explainFault(adapter: Adapter, fault: Fault): ZibbyError {
  const [cause, hint] = wordsFor(adapter, fault);
  const detail = flat(fault.detail ?? "").trim();
  const shown = detail.length > MAX_DETAIL ? `${detail.slice(0, MAX_DETAIL)}…` : detail;
  return new ZibbyError(`${adapter.title} ${cause}${shown ? `: ${shown}` : "."}`, hint);
}

export function retryNotice({ title }: Adapter, { status }: Fault): string {
  return `${title} got ${status ? `HTTP ${status}` : "no answer"} from its model's service, and is trying again.`;
}

/** Why a CLI left before its last event, as far as its exit and its stderr tell. */
export function crashOf({ exitCode, signalCode }: Subprocess, stderr: string[]): Fault {
  const refusal = stderr.find((line) =>
    /unknown (option|argument|configuration field)|unexpected argument/i.test(line),
  );
  if (refusal) return { kind: "version", detail: refusal };
  const lastWords = stderr
    .filter((line) => !/^\s+at /.test(line))
    .slice(-3)
    .join(" ")
    .slice(-200);
  const how = signalCode ? `it was ended by ${signalCode}` : `it exited with code ${exitCode}`;
  return { kind: "other", detail: `${how} before giving a result. ${lastWords}` };
}

function wordsFor(adapter: Adapter, { kind, status }: Fault): [cause: string, hint: string] {
  switch (kind) {
    case "login":
      return ["is not logged in", adapter.login];
    case "api":
      return wordsForStatus(adapter, status);
    case "mcp":
      return [
        "could not reach zibby's MCP server",
        "Check that no firewall, sandbox or policy of the agent's keeps it from MCP servers on 127.0.0.1.",
      ];
    case "turns":
      return ["reached its own limit on turns or spending", "Raise that limit in its arguments or its settings."];
    case "tool":
      return ["was stopped for calling a tool that is not zibby's", "Run again, or choose another agent."];
    case "version":
      return [
        "does not know an option that zibby gave it",
        `Check its extra arguments, or update it. ${adapter.install}`,
      ];
    case "other":
      return ["failed", "Check that it works when started by hand. All that it printed is in the session's folder."];
  }
}

function wordsForStatus({ login }: Adapter, status: Fault["status"]): [cause: string, hint: string] {
  if (!status) return ["could not reach its model's service", "Check the network and any proxy, then run again."];
  const http = `(HTTP ${status})`;
  if (status === 401) return [`is not logged in, or its key was refused ${http}`, login];
  if (status === 403) return [`was denied access ${http}`, `Check that the account may use this model. ${login}`];
  if (status === 404) return [`could not find the model ${http}`, "Check the model's name, or use --model auto."];
  if (status === 429) return [`hit a rate or usage limit ${http}`, LIMITED];
  if (status >= 500)
    return [`got an error from its model's service ${http}`, "Run again later, or choose another agent."];
  return [`had a request refused ${http}`, "Check the model's name and the account's balance."];
}
