// An outline as text, in the notation of Playwright's snapshots.
import { flatten, type Item } from "./outline";

const LONGEST_TEXT = 300;
const MOST_OPTIONS = 12;
/** Of a longer run of rows or items, only this many are listed until the agent asks for the rest. */
const LONGEST_RUN = 20;

export type Printing = {
  refOf(item: Item): string;
  /** In bytes. */
  budget: number;
  /** Whether an item is listed; "folded" lists it without what it holds. */
  shows?(item: Item, depth: number): boolean | "folded";
  /** How many items to pass over. Long runs are then listed in full. */
  from?: number;
  /** Texts and lists of options are not cut short. */
  isWhole?: boolean;
};

const shorten = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

export function headOf({ role, name }: Item, length = LONGEST_TEXT): string {
  return name ? `${role} ${JSON.stringify(shorten(name, length))}` : role;
}

function lineOf(item: Item, ref: string, isWhole = false): string {
  const { states, text, options = [] } = item;
  const length = isWhole ? LONGEST_TEXT * 30 : LONGEST_TEXT;
  const listed = options.slice(0, isWhole ? MOST_OPTIONS * 30 : MOST_OPTIONS);
  const more = options.length > listed.length ? `, and ${options.length - listed.length} more` : "";
  const choices = options.length ? `(options: ${shorten(listed.join(", "), length)}${more})` : "";
  const content = [text && shorten(text, length), choices].filter(Boolean).join(" ");
  const head = [headOf(item, length), ...states.map((state) => `[${state}]`), `[ref=${ref}]`].join(" ");
  return `- ${head}${content && `: ${content}`}`;
}

export function print(roots: Item[], { refOf, budget, shows = () => true, from, isWhole }: Printing): string {
  const positions = new Map(flatten(roots).map((item, index) => [item, index]));
  const rest = (item: Item): string => `Use browser_find, or browser_snapshot with from: ${positions.get(item)}.`;
  const lines: string[] = [];
  let room = budget;
  const visit = (siblings: Item[], depth: number): void => {
    const indent = "  ".repeat(Math.min(depth, 12));
    const shown = siblings.filter((item) => shows(item, depth));
    const records = from === undefined ? shown.filter((item) => item.isRecord || item.role === "option") : [];
    const passedOver = new Set(records.length > LONGEST_RUN * 1.5 ? records.slice(LONGEST_RUN) : []);
    for (const item of shown) {
      if (room < 0) return;
      if (item === records[LONGEST_RUN] && passedOver.size)
        lines.push(`${indent}- … ${passedOver.size} more were cut. ${rest(item)}`);
      if (passedOver.has(item)) continue;
      const isFolded = shows(item, depth) === "folded";
      if ((positions.get(item) as number) >= (from ?? 0)) {
        const isOpen = !isFolded && item.children.some((child) => shows(child, depth + 1));
        const tail = item.text || item.children.length === 0 ? "" : isOpen ? ":" : ": …";
        const line = `${indent}${lineOf(item, refOf(item), isWhole)}${tail}`;
        room -= Buffer.byteLength(line) + 1;
        lines.push(room < 0 && lines.length > 0 ? `… The rest was cut. ${rest(item)}` : line);
      }
      if (!isFolded) visit(item.children, depth + 1);
    }
  };
  visit(roots, 0);
  return lines.join("\n");
}
