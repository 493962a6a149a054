import { ENTRY_KINDS, listEntries } from "../../src/memory/reports/entries";
import { wholeNumber } from "../arguments";
import { command } from "../command";
import { describeEntry } from "./describe";
import { json, show } from "./output";

export default command({
  meta: {
    name: "list",
    description: "List or search what memory knows, with the ids that forget takes",
    example: ["zibby memory list checkout button", "zibby memory list --kind insight"],
  },
  args: {
    words: {
      type: "positional",
      required: false,
      description: "Words that an entry, its domain or its page must hold",
    },
    kind: { type: "enum", options: ENTRY_KINDS, description: "Only entries of this kind" },
    limit: { type: "string", valueHint: "n", default: "50", description: "How many to show, newest first" },
    json,
  },
  async run({ args, positionals }) {
    const search = positionals.join(" ");
    const found = await listEntries({ search, kind: args.kind, limit: wholeNumber(args.limit, "--limit") });
    return show(found, args.json, ({ total, entries }, look) => {
      if (total === 0) return search || args.kind ? "No entry matches." : "Memory has learned nothing yet.";
      const more =
        total > entries.length
          ? [`These are the newest ${entries.length} of ${total}. Add words, or raise --limit.`]
          : [];
      const rows = entries.map((entry) => describeEntry(entry, look));
      return [...rows, "", ...more, "Remove a wrong one with: zibby memory forget <id>"].join("\n");
    });
  },
});
