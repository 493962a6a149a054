import { defineCommand } from "citty";
import { type Forgotten, forgetEntry } from "../../src/api/ui-memory";
import { json, show } from "../../src/base/cli/output";
import { flat, type Look } from "../../src/base/table";
import { describeEntry } from "../../src/memory/reports/describe";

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

export default defineCommand({
  meta: {
    description: "Remove one wrong entry, for the whole team",
    example: ["zibby memory list coupon", "zibby memory forget 3fa94c01be"],
  },
  args: {
    id: {
      type: "positional",
      required: true,
      tooMany: "It takes the id of one entry, which zibby memory list shows.",
      description: "The entry's id, as zibby memory list shows it",
    },
    offline: { type: "boolean", description: "Leave the push for later" },
    json,
  },
  async run({ args }) {
    return show(await forgetEntry(args.id, { offline: args.offline }), args.json, describe);
  },
});
