import { version } from "../package.json";

// A link to the executable under this name is the browser server.
const isBrowserServer = /mcp-browser-zibby(\.exe)?$/.test(process.argv0);
const argv = [...(isBrowserServer ? ["mcp", "browser"] : []), ...process.argv.slice(2)];

// Answered before anything else is loaded, so that it costs no more than starting Bun.
if (argv.length === 1 && (argv[0] === "--version" || argv[0] === "-v")) {
  console.log(version);
} else {
  await (await import("./zibby")).main(argv);
}
