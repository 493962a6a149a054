// What memory gives the agent of one test, and the insights that it asks in return.
import type { CallRecord, Tool } from "../../base/mcp/tool";
import type { Insight } from "../../model/memory-use";
import type { TestMemory } from "../../runner/memory-plugin";
import { HiddenValues } from "../../sessions/hidden-values";
import type { Secrets } from "../../sessions/secrets";
import type { Recall } from "../recall/recall";
import rules from "./prompt.md" with { type: "text" };
import { memoryTools } from "./tools";

const MOST_INSIGHTS = 5;
const REMINDER =
  'This run has no insight yet: call memory_save_insight once, with what a later test of this site should know. Then answer with the word "done".';

export class MemorySkill implements TestMemory {
  readonly rules = rules;
  readonly insights: Insight[] = [];
  readonly #saved = Promise.withResolvers<void>();

  constructor(
    readonly recall: Recall,
    private readonly secrets: Secrets,
    private readonly pageUrl: () => string,
    /** Shared by the tests of a run. */
    private readonly run: { hasInsight: boolean },
  ) {}

  /** For the end of the test, when nothing that the agent does can change the verdict. */
  reminder(): { text: string; heeded: Promise<void> } | undefined {
    return this.run.hasInsight ? undefined : { text: REMINDER, heeded: this.#saved.promise };
  }

  tools(record: (call: CallRecord) => void): Tool[] {
    const { recall } = this;
    const tools = memoryTools({
      read: (query) => recall.read(query),
      placeOf: (url) => recall.placeOf(url),
      save: async (insight) => this.#save(insight),
    });
    return tools.map((tool) => ({
      ...tool,
      async run(args, cancelled) {
        const timestamp = Date.now();
        const reply = await tool.run(args, cancelled);
        const [result = ""] = reply.text.split("\n");
        record({ timestamp, tool: tool.name, arguments: args, result, duration: Date.now() - timestamp });
        return reply;
      },
    }));
  }

  /** It goes into the session, and from there into memory once all of the test's values are known. */
  #save({ category, content, url = "" }: Insight): string {
    if (this.insights.length >= MOST_INSIGHTS) return "Not saved: this test has enough insights.";
    const hidden = new HiddenValues(this.secrets.values);
    const page = URL.parse(url, this.pageUrl())?.href ?? this.pageUrl();
    const isSecret = hidden.areIn(page.replace(/^\w+:\/\/[^/]*/, ""));
    this.insights.push({
      category,
      content: hidden.mask(this.secrets.redact(content)),
      url: isSecret ? undefined : page,
    });
    this.run.hasInsight = true;
    this.#saved.resolve();
    return "Saved.";
  }
}
