import { defineCommand } from "citty";
import { type Reset, resetMemory } from "../../src/api/ui-memory";
import { json, show } from "../../src/base/cli/output";
import { confirmer } from "../../src/base/confirm";
import { ZibbyError } from "../../src/base/errors";
import { flat, size } from "../../src/base/table";

async function ask({ path, remote }: Pick<Reset, "path" | "remote">): Promise<boolean> {
  const loss = remote
    ? `What was not pushed is lost. The remote ${remote} keeps all that it has.`
    : "There is no remote, so all that it has learned and its cost history are lost.";
  if (!process.stdin.isTTY)
    throw new ZibbyError(`reset deletes ${path}, and there is no terminal to ask on. ${loss}`, "To go ahead, pass -f.");
  return confirmer(process.stdin, process.stderr)(`This deletes ${path}\n${loss}\nDelete it?`);
}

function describe({ path, existed, remote, bytesFreed }: Reset): string {
  if (!existed) return flat(`There is no test memory in ${path}`);
  const rejoin = [
    `The remote ${remote} is untouched, and this project is no longer connected to it.`,
    "To get the team's memory back, run zibby memory remote add with that address, then zibby memory pull.",
  ];
  const anew = "zibby test -m starts an empty memory, and zibby memory init one with the sessions on disk.";
  return [`Deleted ${path} (${size(bytesFreed)}).`, ...(remote ? rejoin : []), anew].map(flat).join("\n");
}

export default defineCommand({
  meta: {
    description: "Delete this project's memory; a remote keeps its copy",
    example: "zibby memory reset -f",
  },
  args: { force: { type: "boolean", alias: "f", description: "Do not ask first" }, json },
  run: async ({ args }) => show(await resetMemory({ confirm: args.force ? undefined : ask }), args.json, describe),
});
