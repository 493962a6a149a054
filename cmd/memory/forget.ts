import { type Forgotten, forgetEntry } from "../../src/api/ui-memory";
import { ZibbyError } from "../../src/base/errors";
import { flat, type Look } from "../../src/base/table";
import { command } from "../command";
import { describeEntry } from "./describe";
import { json, show } from "./output";

function describe({ entry, remote, pushed }: Forgotten, look: Look): string {
  const team = pushed
    ? `Pushed to ${remote}, so teammates forget it at their next pull.`
    : `It goes to ${remote} with the next push.`;
  return [
    "Forgot this entry:",
    describeEntry(entry, look),
    ...(remote ? [flat(team)] : []),
    ...(entry.kind === "resolution"
      ? ["A recording that already holds it keeps it, until you record that test again."]
      : []),
  ].join("\n");
}

export default command({
  meta: {
    name: "forget",
    description: "Remove one wrong entry, for the whole team",
    example: ["zibby memory list coupon", "zibby memory forget 3fa94c01be"],
  },
  args: {
    id: { type: "positional", description: "The entry's id, as zibby memory list shows it" },
    offline: { type: "boolean", description: "Leave the push for later" },
    json,
  },
  async run({ args, positionals }) {
    if (positionals.length > 1)
      throw new ZibbyError("forget takes the id of one entry.", "Find it with: zibby memory list <words>");
    return show(await forgetEntry(args.id as string, { offline: args.offline }), args.json, describe);
  },
});
