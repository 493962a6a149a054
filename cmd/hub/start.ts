import { once } from "node:events";
import { EXIT, ZibbyError } from "../../src/base/errors";
import { interruptSignal } from "../../src/base/interrupt";
import { isLoopback } from "../../src/base/server";
import { startHub } from "../../src/hub/server/serve";
import { parsePort, wholeNumber } from "../arguments";
import { command } from "../command";
import { dataFolder } from "./data-folder";
import { START_FLAGS } from "./start-flags";

/** A timer fires at once when asked to wait for longer. */
const LONGEST_JOB_SECONDS = 2_000_000;

export default command({
  meta: {
    name: "start",
    description: "Run a hub until it is stopped. The word start may be left out.",
    example: ["zibby hub --port 0 --json", "zibby hub --host 0.0.0.0 --cert hub.pem --key hub.key"],
  },
  args: START_FLAGS,
  async run({ args }) {
    const { cert, key, host } = args;
    if (!cert !== !key) throw new ZibbyError("--cert and --key go together.", "Give both, or neither.");
    const folder = dataFolder(args.data);
    using interrupt = interruptSignal({ isService: true });
    await using running = await startHub({
      ...{ folder, host, port: parsePort(args.port), trustsProxy: args["trust-proxy"] },
      tls: cert && key ? { cert, key } : undefined,
      limits: {
        uploadBytes: wholeNumber(args["max-upload"], "--max-upload") * 1e6,
        jobsAtOnce: args.workflows ? wholeNumber(args.jobs, "--jobs") : 0,
        jobSeconds: Math.min(wholeNumber(args["max-job-time"], "--max-job-time"), LONGEST_JOB_SECONDS),
      },
      machine: { executable: process.execPath, env: process.env },
      log: (line) => console.error(`${new Date().toISOString()} ${line}`),
    });
    const { url, token } = running;
    const first = `\n\nThe first admin's token is shown only this once:\n\n  ${token}\n\nSign in with: zibby login ${url}`;
    const text = `The hub is at ${url}, with its data in ${folder}${token ? first : ""}`;
    console.log(args.json ? JSON.stringify({ url, token }) : text);
    if (!cert && !isLoopback(url))
      console.error("Tokens reach this hub unencrypted. Give it --cert and --key, or put a TLS proxy in front.");
    if (!interrupt.aborted) await once(interrupt, "abort");
    return EXIT.passed;
  },
});
