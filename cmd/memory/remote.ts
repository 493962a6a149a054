import { printable, ZibbyError } from "../../src/base/errors";
import { hostedAt } from "../../src/memory/sync/address";
import { addMemoryRemote, getMemoryRemote, type RemoteInfo, removeMemoryRemote } from "../../src/memory/sync/commands";
import { noRemote } from "../../src/memory/sync/faults";
import { command, group } from "../command";
import { COMMON, connectHub } from "../hub/shared";
import { json, show } from "./output";
import { timeout, timeoutIn } from "./timeout";

const KINDS: Record<RemoteInfo["kind"], string> = {
  folder: "a folder",
  s3: "an S3 bucket",
  "s3+dynamodb": "an S3 bucket with a DynamoDB table",
  gcs: "a Google Cloud Storage bucket",
  dolthub: "a DoltHub database",
  git: "a git repository",
  dolt: "a Dolt remote",
  hosted: "a hub",
};

const describeRemote = ({ address, kind }: RemoteInfo): string => printable(`${address} (${KINDS[kind]})`);

async function share(address: string, args: { timeout: string; json?: boolean }): Promise<number> {
  const remote = await addMemoryRemote(address, timeoutIn(args.timeout));
  const next = "zibby test now pulls before a run and pushes after a pass. To sync at once: zibby memory push";
  return show({ remote }, args.json, () => `Memory is shared through ${describeRemote(remote)}.\n${next}`);
}

const add = command({
  meta: {
    name: "add",
    description: "Share memory through a bucket, a folder, a git repository or DoltHub",
    example: ["zibby memory remote add aws://my-bucket/team/project", "zibby memory remote add file:///srv/memory"],
  },
  args: { address: { type: "positional", description: "An empty place, or the team's memory" }, timeout, json },
  async run({ args, positionals }) {
    if (positionals.length > 1)
      throw new ZibbyError("remote add takes one address, and no name.", "Run: zibby memory remote add <address>");
    return share(args.address as string, args);
  },
});

const info = command({
  meta: { name: "info", description: "Show the remote", example: "zibby memory remote info" },
  args: { json },
  run: async ({ args }) =>
    show({ remote: await getMemoryRemote() }, args.json, ({ remote }) =>
      remote ? `${remote.name}  ${describeRemote(remote)}` : `${noRemote().message}\n${noRemote().hint}`,
    ),
});

const remove = command({
  meta: { name: "remove", description: "Stop sharing, and keep every row", example: "zibby memory remote remove" },
  args: { name: { type: "positional", required: false, description: "Always origin" }, json },
  async run({ args, positionals }) {
    if (positionals.some((name) => name !== "origin"))
      throw new ZibbyError("Memory's one remote is named origin.", "Run: zibby memory remote remove");
    const removed = await removeMemoryRemote();
    return show({ removed }, args.json, () => `Memory is no longer shared through ${describeRemote(removed)}.`);
  },
});

const use = command({
  meta: {
    name: "use",
    description: "Share memory through the hub that you are signed in to",
    example: "zibby memory remote use --hosted",
  },
  args: {
    hosted: { type: "boolean", description: "The hub's store" },
    timeout,
    ...COMMON,
  },
  async run({ args }) {
    if (!args.hosted)
      throw new ZibbyError("remote use needs --hosted.", "For any other place: zibby memory remote add <address>");
    // Asked first, so that someone with no login is not left with a new memory.
    const { hub } = await connectHub(args);
    return share(hostedAt(hub.project).url, args);
  },
});

export default group(
  { name: "remote", description: "Choose where the team shares its memory", example: "zibby memory remote info" },
  {
    add: async () => ({ default: add }),
    info: async () => ({ default: info }),
    remove: async () => ({ default: remove }),
    use: async () => ({ default: use }),
  },
);
