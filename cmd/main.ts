import { description, version } from "../package.json";

// A link to the executable under this name is the browser server.
const isBrowserServer = /mcp-browser-zibby(\.exe)?$/.test(process.argv0);
const argv = [...(isBrowserServer ? ["mcp", "browser"] : []), ...process.argv.slice(2)];

// Answered before anything else is loaded, so that it costs no more than starting Bun.
if (argv.length === 1 && (argv[0] === "--version" || argv[0] === "-v")) {
  console.log(version);
} else {
  const [{ group }, { runProcess }, { serveModules }] = await Promise.all([
    import("./command"),
    import("./process"),
    import("../src/api/modules"),
  ]);
  serveModules();
  const example = `zibby test "Go to https://example.com and verify the title is 'Example Domain'"`;
  const zibby = group(
    { name: "zibby", description, example },
    {
      test: () => import("./test"),
      studio: () => import("./studio"),
      "merge-reports": () => import("./merge-reports"),
      step: () => import("./step"),
      agent: () => import("./agent"),
      run: () => import("./run"),
      call: () => import("./call"),
      mcp: () => import("./mcp"),
      recordings: () => import("./recordings"),
      memory: () => import("./memory"),
      export: () => import("./export"),
      logins: () => import("./logins"),
      lint: () => import("./lint"),
      hub: () => import("./hub"),
      login: () => import("./login"),
      logout: () => import("./logout"),
      status: () => import("./status"),
      cases: () => import("./cases"),
      init: () => import("./init"),
      demo: () => import("./demo"),
      doctor: () => import("./doctor"),
    },
  );
  await runProcess(zibby, argv);
}
