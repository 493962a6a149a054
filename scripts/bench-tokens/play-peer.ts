// Plays a flow through @playwright/mcp, with its default tools and as few bytes as they allow.
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { bytesOf, type Call, Conversation, type Exchange, type Transcript } from "./conversation";
import type { Check, Element, Field, Flow, Move, Setup } from "./flows";
import { branchWith, holds, lineOf, outlineLines, refOn } from "./outline";
import { codeFor, recordSelector, selectorFor } from "./peer-code";

export type PeerStyle = { looksFirst: boolean } | "code";

const PATIENCE_MS = 10_000;

const call = (tool: string, args: Call["arguments"] = {}): Call => ({ name: `browser_${tool}`, arguments: args });
const isElement = (move: Move): move is Move & Element => "role" in move;

/** The line of an element. Of a list it is the native one, which one call can set, where a widget would take two. */
function lineFor(reply: string, move: Move & Element): string | undefined {
  if (move.does !== "set" || move.role !== "combobox") return lineOf(reply, move);
  return branchWith(outlineLines(reply), "combobox", `option "${move.value}"`)?.[0];
}

function takeWhile<Item>(items: Item[], fits: (item: Item) => unknown): Item[] {
  const end = items.findIndex((item) => !fits(item));
  return end < 0 ? items : items.slice(0, end);
}

class Player {
  /** The elements that have been shown, each with its ref until the page is loaded anew. */
  readonly #shown = new Map<Move, string | undefined>();

  constructor(
    private readonly talk: Conversation,
    private readonly setup: Setup,
    private readonly looksFirst: boolean,
  ) {}

  async play(moves: Move[]): Promise<void> {
    const ahead = [...moves];
    // An upload waits until the fields around it are set, so that one call fills the form.
    for (const [index, move] of ahead.entries())
      if (move.does === "upload" && ahead[index + 1]?.does === "set")
        ahead.splice(index, 2, ahead[index + 1] as Move, move);
    while (ahead.length > 0) ahead.splice(0, await this.#next(ahead));
  }

  /** Answers with the number of moves that it made. */
  async #next(ahead: Move[]): Promise<number> {
    const { talk, setup } = this;
    const move = ahead[0] as Move;
    if (isElement(move) && !this.#shown.has(move)) {
      const { reply: page } = await this.#snapshot((reply) => Boolean(lineFor(reply, move)));
      if (this.looksFirst) await this.#lookAt(takeWhile(ahead.filter(isElement), (one) => lineFor(page, one)));
    }
    switch (move.does) {
      case "set": {
        const fields = takeWhile(ahead, ({ does }) => does === "set") as Field[];
        const entry = (field: Field): object => ({
          target: this.#aim(field),
          name: field.name,
          type: field.role,
          value: field.value,
        });
        await talk.send(call("fill_form", { fields: fields.map(entry) }));
        return fields.length;
      }
      case "check": {
        const checks = takeWhile(ahead, ({ does }) => does === "check") as Check[];
        const words = checks.map(({ row, text }) => row ?? text);
        await this.#look(words, (reply) => checks.every((check) => holds(reply, check)));
        return checks.length;
      }
      case "open":
        await talk.send(call("navigate", { url: setup.base + move.path }));
        return 1;
      case "click":
        await talk.send(call("click", { target: this.#aim(move) }));
        for (const shown of this.#shown.keys()) this.#shown.set(shown, undefined);
        return 1;
      case "upload":
        await talk.send(call("click", { target: this.#aim(move) }));
        await talk.send(call("file_upload", { paths: [join(setup.project, dirname(setup.spec), move.value)] }));
        return 1;
      case "accept":
        await talk.send(call("handle_dialog", { accept: true }));
        return 1;
    }
  }

  #aim(move: Move & Element): string {
    if (this.looksFirst && !this.#shown.has(move)) throw new Error(`The peer showed no ${move.role} "${move.name}".`);
    return this.#shown.get(move) ?? selectorFor(move);
  }

  /** One look serves all the coming moves whose elements are on this page. */
  async #lookAt(here: (Move & Element)[]): Promise<void> {
    const words = here.map(({ record, name }) => record ?? name);
    const reply = await this.#look(words, (reply) => here.every((move) => lineFor(reply, move)), here[0]?.record);
    for (const move of here) this.#shown.set(move, refOn(lineFor(reply, move)));
  }

  /** Once the whole page shows enough, tries narrower looks too, and counts only the cheapest that does. */
  async #look(words: string[], isEnough: (reply: string) => boolean, record?: string): Promise<string> {
    const regex = words.map((word) => word.replace(/[$^.*+?()[\]{}|\\]/g, "\\$&")).join("|");
    let best = await this.#snapshot(isEnough);
    const searches = [{ regex }, ...words.map((text) => ({ text }))].map((search) => call("find", search));
    for (const look of [...searches, ...(record ? [call("snapshot", { target: recordSelector(record) })] : [])]) {
      const found = await this.talk.attempt(look);
      if (isEnough(found.reply) && bytesOf(found) < bytesOf(best)) best = found;
    }
    // Sent anew, so that its refs are the latest that the peer gave out.
    return this.talk.send(best.call);
  }

  /** Waiting is free, since a page loads while a model thinks. */
  async #snapshot(isEnough: (reply: string) => boolean): Promise<Exchange> {
    const deadline = Date.now() + PATIENCE_MS;
    while (true) {
      const exchange = await this.talk.attempt(call("snapshot"));
      if (isEnough(exchange.reply)) return exchange;
      if (Date.now() > deadline) throw new Error(`The peer's page is not as the spec says:\n${exchange.reply}`);
      await Bun.sleep(200);
    }
  }
}

/** The same calls from a model that puts all of them up to its next look in one request. */
export function inFewRequests({ tools, prompt, turns }: Transcript): Transcript {
  const merged: Exchange[][] = [[]];
  for (const exchange of turns.flat()) {
    merged.at(-1)?.push(exchange);
    if (/^browser_(find|snapshot)$/.test(exchange.call.name)) merged.push([]);
  }
  return { tools, prompt, turns: merged.filter((turn) => turn.length > 0) };
}

export async function playPeer({ lines }: Flow, style: PeerStyle, setup: Setup): Promise<Conversation> {
  const cli = join(setup.peer, "node_modules/@playwright/mcp/cli.js");
  const args = [cli, "--headless", "--isolated", "--no-sandbox", "--executable-path", setup.browser];
  const client = new Client({ name: "bench-tokens", version: "1" });
  await client.connect(new StdioClientTransport({ command: "node", args, cwd: setup.project }));
  try {
    const talk = await Conversation.start(client, await Bun.file(join(setup.project, setup.spec)).text());
    if (style !== "code") await new Player(talk, setup, style.looksFirst).play(lines.flat());
    else if (!(await talk.send(call("run_code_unsafe", { code: codeFor(lines.flat(), setup) }))).includes('\n"passed"'))
      throw new Error(`The peer's code did not reach its end:\n${talk.turns[0]?.[0]?.reply}`);
    return talk;
  } finally {
    await client.close();
  }
}
