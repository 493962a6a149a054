// The five memory tools, the same in a test and standalone.
import { z } from "zod";
import { ADDS, READS, type Reply, type Tool } from "../../base/mcp/tool";
import { Category, type Insight } from "../../model/memory-use";
import type { Place } from "../learn/place";
import type { MemoryDb } from "../memory";
import { AS_DATA } from "../recall/page-digest";
import {
  controlsOf,
  type Filter,
  insightsOf,
  selectorsOf,
  testHistory,
  transitionsOf,
  waitsOf,
} from "../recall/queries";

/** Whoever owns the memory: a running test, or the standalone server. */
export type MemoryHost = {
  /** Gives nothing where memory is not to be read. */
  read<Result>(query: (db: MemoryDb) => Result): Promise<Result | undefined>;
  /** Of an address, or else of the site in hand. */
  placeOf(url?: string): Place | undefined;
  /** Gives the reply. */
  save(insight: Insight & { specPath?: string }): Promise<string>;
};

const MOST_ROWS = 100;
const Part = z.string().max(2_000).optional();
const limit = (rows: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(MOST_ROWS).default(rows);

const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition as Tool;

export function memoryTools(host: MemoryHost): Tool[] {
  /** An address or a path is looked up as memory stores it, with its ids generalised. */
  function filterFor(text: string | undefined, limit: number): Filter {
    const named = text && /^https?:\/\//i.test(text) ? host.placeOf(text) : undefined;
    if (named) return { domain: named.domain, search: named.page, limit };
    const search = text?.startsWith("/") ? host.placeOf(`http://site${text}`)?.page : text;
    return { domain: host.placeOf()?.domain, search, limit };
  }

  async function answer(query: (db: MemoryDb) => object): Promise<Reply> {
    const known = await host.read(query);
    return {
      text: known ? `From memory (${AS_DATA}):\n${JSON.stringify(known)}` : "This run takes nothing from memory.",
    };
  }

  return [
    tool({
      name: "memory_get_test_history",
      annotations: READS,
      description: "Recent runs, with verdict and time",
      input: z.object({ specPath: Part, limit: limit(10) }),
      run: (args) => answer((db) => ({ runs: testHistory(db, args) })),
    }),
    tool({
      name: "memory_get_selectors",
      annotations: READS,
      description: "Known selectors by page, with successes and failures",
      input: z.object({ pageUrl: Part, limit: limit(20) }),
      run: ({ pageUrl, limit }) => answer((db) => ({ selectors: selectorsOf(db, filterFor(pageUrl, limit)) })),
    }),
    tool({
      name: "memory_get_page_model",
      annotations: READS,
      description: "Known elements of a page, its slow actions, and insights",
      input: z.object({ url: Part, limit: limit(20) }),
      run({ url, limit }) {
        const filter = filterFor(url, limit);
        const few = { ...filter, limit: Math.min(limit, 10) };
        return answer((db) => ({
          elements: controlsOf(db, filter),
          waits: waitsOf(db, few),
          insights: insightsOf(db, few),
        }));
      },
    }),
    tool({
      name: "memory_get_navigation",
      annotations: READS,
      description: "Known ways from one page to another",
      input: z.object({ fromUrl: Part, limit: limit(20) }),
      run: ({ fromUrl, limit }) => answer((db) => ({ transitions: transitionsOf(db, filterFor(fromUrl, limit)) })),
    }),
    tool({
      name: "memory_save_insight",
      annotations: ADDS,
      description: "Save a note on this site for later runs, with no typed value or secret",
      input: z.object({
        category: Category,
        content: z.string().trim().min(1).max(2_000),
        url: Part,
        specPath: Part.meta({ unlisted: true }),
      }),
      run: async (insight) => ({ text: await host.save(insight) }),
    }),
  ];
}
