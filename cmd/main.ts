import { description, version } from "../package.json";

const argv = process.argv.slice(2);

// Answered before anything else is loaded, so that it costs no more than starting Bun.
if (argv.length === 1 && (argv[0] === "--version" || argv[0] === "-v")) {
  console.log(version);
} else {
  const [{ group }, { runProcess }] = await Promise.all([import("./command"), import("./process")]);
  const example = `zibby test "Go to https://example.com and verify the title is 'Example Domain'"`;
  const zibby = group(
    { name: "zibby", description, example },
    {
      test: () => import("./test"),
      lint: () => import("./lint"),
      init: () => import("./init"),
      demo: () => import("./demo"),
      doctor: () => import("./doctor"),
    },
  );
  await runProcess(zibby, argv);
}
