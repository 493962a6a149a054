import { EXIT } from "../src/errors";
import { CONFIG_FILE } from "../src/project/config";
import { EXAMPLE_SPEC, initProject } from "../src/project/init";
import { command } from "./command";

export default command({
  meta: {
    name: "init",
    description: "Write a config, an example spec and ignore rules into this folder, overwriting nothing",
    example: "zibby init",
  },
  args: {
    json: { type: "boolean", description: "Print the result as one JSON document" },
  },
  async run({ args }) {
    const root = process.cwd();
    const { written, kept } = await initProject(root);
    const next = `zibby test ${EXAMPLE_SPEC}`;
    const lines = [
      ...written.map((name) => `Wrote ${name}`),
      ...kept.map((name) => `Left ${name} as it is: it already exists`),
      "",
      `Set baseUrl in ${CONFIG_FILE} to your app's address, then run:`,
      `  ${next}`,
    ];
    console.log(args.json ? JSON.stringify({ root, written, kept, next }, null, 2) : lines.join("\n"));
    return EXIT.passed;
  },
});
