import { once } from "node:events";
import { startServer } from "../src/api/mcp-browser";
import { EXIT, ZibbyError } from "../src/base/errors";
import { interruptSignal } from "../src/base/interrupt";
import { command } from "./command";

export default command({
  meta: {
    name: "browser",
    description: "Serve the browser tools over standard input and output",
    example: "zibby mcp browser --save-video=1280x720 --viewport-size=1280x720 --output-dir=./output",
  },
  args: {
    "save-video": { type: "string", valueHint: "WxH", description: "Record a video of this size" },
    "viewport-size": { type: "string", valueHint: "WxH", description: "The size of the page (default: 1280x720)" },
    "output-dir": {
      type: "string",
      valueHint: "path",
      description: "Where events and videos go (default: test-results)",
    },
    headed: { type: "boolean", description: "Show the browser window" },
    headless: { type: "boolean", description: "Show no window (the default)" },
    isolated: { type: "boolean", description: "Keep no profile on disk, which is always so" },
  },
  async run({ args }) {
    if (args.headed && args.headless)
      throw new ZibbyError("--headed and --headless contradict each other.", "Give one of them.");
    using interrupt = interruptSignal();
    const server = await startServer({
      saveVideo: args["save-video"],
      viewportSize: args["viewport-size"],
      outputDir: args["output-dir"],
      headed: args.headed,
      headless: args.headless,
    });
    if (!interrupt.aborted) await Promise.race([server.closed, once(interrupt, "abort")]);
    await server.close();
    return interrupt.aborted ? EXIT.interrupted : EXIT.passed;
  },
});
