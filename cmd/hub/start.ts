import { once } from "node:events";
import { defineCommand } from "citty";
import { parsePort, wholeNumber } from "../../src/base/cli/flags";
import { EXIT, ZibbyError } from "../../src/base/errors";
import { interruptSignal } from "../../src/base/interrupt";
import { isLoopback } from "../../src/base/loopback";
import { messages } from "../../src/base/messages";
import { data, dataFolder } from "../../src/hub/data-folder";
import { LIMITS } from "../../src/hub/limits";
import { startHub } from "../../src/hub/server/serve";

/** A timer fires at once when asked to wait for longer. */
const LONGEST_JOB_SECONDS = 2_000_000;

export default defineCommand({
  meta: {
    description: "Run a hub until it is stopped. The word start may be left out.",
    example: ["zibby hub --port 0 --json", "zibby hub --host 0.0.0.0 --cert hub.pem --key hub.key"],
  },
  args: {
    data,
    port: { type: "string", valueHint: "n", default: "3850", description: "0 picks a free one" },
    host: { type: "string", valueHint: "address", default: "127.0.0.1", description: "The address to listen on" },
    cert: { type: "string", valueHint: "path", description: "Serve HTTPS with this PEM certificate" },
    key: { type: "string", valueHint: "path", description: "The certificate's private key" },
    "trust-proxy": { type: "boolean", description: "Take a client's address from X-Forwarded-For" },
    "max-upload": {
      type: "string",
      valueHint: "MB",
      default: String(LIMITS.uploadBytes / 1e6),
      description: "The largest session, or blob of memory",
    },
    quota: {
      type: "string",
      valueHint: "MB",
      default: String(LIMITS.quotaBytes / 1e6),
      description: "How much one project's sessions may take",
    },
    jobs: {
      type: "string",
      valueHint: "n",
      default: String(LIMITS.jobsAtOnce),
      description: "How many jobs run at once",
    },
    "max-job-time": {
      type: "string",
      valueHint: "seconds",
      default: String(LIMITS.jobSeconds),
      description: "The longest time limit that a workflow may have",
    },
    workflows: {
      type: "boolean",
      default: true,
      description: "Run the code that deployers send",
      negativeDescription: "Take no workflows, and run no jobs",
    },
    json: { type: "boolean", description: "Print one line of JSON when ready" },
  },
  async run({ args }) {
    const { cert, key, host } = args;
    if (!cert !== !key) throw new ZibbyError("--cert and --key go together.", "Give both, or neither.");
    const folder = dataFolder(args.data);
    using interrupt = interruptSignal({ isService: true });
    await using running = await startHub({
      folder,
      host,
      port: parsePort(args.port),
      trustsProxy: args["trust-proxy"],
      tls: cert && key ? { cert, key } : undefined,
      limits: {
        uploadBytes: wholeNumber(args["max-upload"], "--max-upload") * 1e6,
        quotaBytes: wholeNumber(args.quota, "--quota") * 1e6,
        jobsAtOnce: args.workflows ? wholeNumber(args.jobs, "--jobs") : 0,
        jobSeconds: Math.min(wholeNumber(args["max-job-time"], "--max-job-time"), LONGEST_JOB_SECONDS),
      },
      machine: { executable: process.execPath, env: process.env },
      log: (line) => messages.log(`${new Date().toISOString()} ${line}`),
    });
    const { url, token } = running;
    const first = `\n\nThe first admin's token is shown only this once:\n\n  ${token}\n\nSign in with: zibby login ${url}`;
    const text = `The hub is at ${url}, with its data in ${folder}${token ? first : ""}`;
    console.log(args.json ? JSON.stringify({ url, token }) : text);
    if (!cert && !isLoopback(url))
      messages.warn("Tokens reach this hub unencrypted. Give it --cert and --key, or put a TLS proxy in front.");
    if (!interrupt.aborted) await once(interrupt, "abort");
    return EXIT.passed;
  },
});
