import { defineCommand } from "citty";
import { startServer } from "../../src/api/mcp-browser";
import { refuseTogether } from "../../src/base/cli/flags";
import { serveUntilClosed } from "../../src/base/mcp/connection";

export default defineCommand({
  meta: {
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
  run({ args }) {
    refuseTogether(args, "headed", ["headless"], "Give one of them.");
    const { "save-video": saveVideo, "viewport-size": viewportSize, "output-dir": outputDir, headed, headless } = args;
    return serveUntilClosed(() => startServer({ saveVideo, viewportSize, outputDir, headed, headless }));
  },
});
