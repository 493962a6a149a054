import { explain, ZibbyError } from "../../src/base/errors";
import { casesFrom } from "../../src/hub/client/case-files";
import { pushCase } from "../../src/hub/routes/cases";
import { SPEC_EXTENSION } from "../../src/language/spec/files";
import { discover } from "../../src/suite/discover";
import { command } from "../command";
import { COMMON, columns, connectHub } from "../hub/shared";
import { show } from "../memory/output";

export default command({
  meta: {
    name: "push",
    description: "Store specs, with the specs that they include and the files that they upload",
    example: ["zibby cases push", "zibby cases push test-specs/checkout.txt"],
  },
  args: {
    specs: { type: "positional", required: false, description: "Spec files, folders or globs (default: test-specs)" },
    ...COMMON,
  },
  async run({ args, positionals }) {
    const { hub, project } = await connectHub(args);
    const found = await discover(positionals, project, process.cwd());
    const tests = found.filter(({ spec }) => SPEC_EXTENSION.test(spec));
    const only = "Only specs in files that end in .txt, .md, .feature, .csv or .tsv can be stored.";
    if (tests.length === 0) throw new ZibbyError(only, "Name such a file, or a folder of them.");
    for (const spec of new Set(found.map(({ spec }) => spec)))
      if (!SPEC_EXTENSION.test(spec)) console.error(`Left out ${spec}. ${only}`);
    const cases = [];
    for (const body of casesFrom(tests, project))
      cases.push(
        await hub.call(pushCase, { body }).catch((error) => {
          const { message, hint } = explain(error);
          throw new ZibbyError(`${body.path} was not stored. ${message}`, hint);
        }),
      );
    return show({ cases }, args.json, ({ cases }) =>
      columns(cases.map(({ id, path, version, change }) => [id, path, `version ${version}`, change])),
    );
  },
});
