// Usage: soak-memory-team.ts [--zibby PATH] [--only REMOTE]… [--rounds N]. Has a team share its memory through each
// kind of remote; fails unless all end with the same rows and the exact totals. docs/reference/benchmarks.md has the method.
import { $ } from "bun";
import { z } from "zod";
import type { Env } from "../src/base/environment";
import { EXIT, messageOf, ZibbyError } from "../src/base/errors";
import { ensureBrowser } from "../src/browser/install";
import { ensureDolt } from "../tests/support/dolt";
import { tempProject } from "../tests/support/executable";
import { compiledZibby, runMain } from "./bench/main";
import { Count, Executable, readOptions } from "./bench/options";
import { PAGE } from "./soak-memory-team/clone";
import { converge } from "./soak-memory-team/converge";
import { BUCKET, dynalite, fakeGcs, seaweedFs, TABLE } from "./soak-memory-team/stand-ins";

const NAMES = ["file", "s3", "dynamodb", "gs", "git"] as const;
type Name = (typeof NAMES)[number];

/** What is put on `stack` ends with the remote. `inFull` is three clones for all rounds; else two for one. */
type Remote = { inFull?: true; start(stack: AsyncDisposableStack): Promise<{ address: string; env?: Env }> };

const REMOTES: Record<Name, Remote> = {
  file: { inFull: true, start: async (stack) => ({ address: `file://${stack.use(tempProject()).path}/team` }) },
  s3: {
    inFull: true,
    start: async (stack) => ({ address: `aws://${BUCKET}/team/proj/main`, env: stack.use(await seaweedFs()).env }),
  },
  dynamodb: {
    start: async (stack) => ({
      address: `aws://[${TABLE}:${BUCKET}]/team/proj/main`,
      env: { ...stack.use(await seaweedFs()).env, ...stack.use(await dynalite()).env },
    }),
  },
  gs: { start: async (stack) => ({ address: `gs://${BUCKET}/team/proj/main`, env: stack.use(await fakeGcs()).env }) },
  git: {
    async start(stack) {
      const { path } = stack.use(tempProject());
      const shell = new $.Shell().cwd(path).env({ PATH: process.env.PATH, HOME: path });
      await shell`git init -q first`;
      await shell`git -C first -c user.name=soak -c user.email=soak@example.invalid commit -q --allow-empty -m Start`;
      await shell`git clone -q --bare first memory.git`;
      return { address: `git+file://${path}/memory.git` };
    },
  },
};

const Flags = z.object({
  zibby: Executable,
  only: z.array(z.enum(NAMES)).default([...NAMES]),
  rounds: Count.default(10),
});

async function main(): Promise<number> {
  const flags = readOptions(Flags);
  const tools = { env: process.env, log: console.log };
  await Promise.all([ensureDolt(tools), ensureBrowser(tools)]);
  const executable = flags.zibby ?? (await compiledZibby());
  const page = (): Response => new Response(PAGE, { headers: { "content-type": "text/html" } });
  using site = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: page });

  let exit: number = EXIT.passed;
  for (const name of flags.only) {
    await using stack = new AsyncDisposableStack();
    const { inFull, start } = REMOTES[name];
    try {
      const { address, env = {} } = await start(stack);
      const setting = { executable, address, env, baseUrl: site.url.origin };
      const lines = await (inFull ? converge(setting, 3, flags.rounds) : converge(setting, 2, 1));
      console.log(`ok      ${address}\n${lines.map((line) => `        ${line}`).join("\n")}`);
    } catch (error) {
      console.log(`FAILED  ${name}: ${messageOf(error)} ${error instanceof ZibbyError ? error.hint : ""}`);
      exit = EXIT.failed;
    }
  }
  return exit;
}

await runMain(main);
