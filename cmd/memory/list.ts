import { defineCommand } from "citty";
import { anyWords, wholeNumber } from "../../src/base/cli/flags";
import { json, show } from "../../src/base/cli/output";
import { describeEntry } from "../../src/memory/reports/describe";
import { ENTRY_KINDS, listEntries } from "../../src/memory/reports/entries";

export default defineCommand({
  meta: {
    description: "List or search what memory knows, with the ids that forget takes",
    example: ["zibby memory list checkout button", "zibby memory list --kind insight"],
  },
  args: {
    words: anyWords("Words that an entry, its domain or its page must hold"),
    kind: { type: "enum", options: [...ENTRY_KINDS], description: "Only entries of this kind" },
    limit: { type: "string", valueHint: "n", default: "50", description: "How many to show, newest first" },
    json,
  },
  async run({ args }) {
    const search = args._.join(" ");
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
