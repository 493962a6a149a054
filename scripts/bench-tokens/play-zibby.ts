// Plays a flow through `zibby test --no-rules --agent external`.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { z } from "zod";
import { Handoff } from "../../src/agents/external";
import claimsRules from "../../src/runner/handover/claims-prompt.md" with { type: "text" };
import { type Call, Conversation } from "./conversation";
import type { Element, Flow, Move, Setup } from "./flows";
import { lineOf, refOn } from "./outline";

/** `claimsAll` adds what an agent reads and writes where the rules can read none of the lines, and so give no claims. */
export type ZibbyStyle = { looksFirst: boolean; isBatched: boolean; claimsAll?: boolean };

const Report = z.object({
  tests: z.tuple([z.object({ lines: z.array(z.object({ status: z.literal("passed"), by: z.literal("agent") })) })]),
});

function callFor(move: Move, base: string, target?: string): Call {
  const call = (tool: string, args: object): Call => ({ name: `browser_${tool}`, arguments: { target, ...args } });
  switch (move.does) {
    case "open":
      return call("navigate", { url: base + move.path });
    case "click":
      return call("click", {});
    case "set":
      if (move.role === "textbox") return call("type", { text: move.value });
      return move.role === "combobox" ? call("select_option", { values: [move.value] }) : call("click", {});
    case "upload":
      return call("file_upload", { paths: [move.value] });
    case "accept":
      return call("handle_dialog", { accept: true });
    case "check":
      return call("check", {
        that: "text",
        target: move.row && `row "${move.row}"`,
        expected: move.text,
        not: move.not,
      });
  }
}

function claimsOf({ lines }: Flow, prompt: string, claimsAll?: boolean): object[] {
  return [...prompt.matchAll(/^(\d+)\. \[(yours.*?)\] (.*)$/gm)].flatMap(([, number, owner, words]): object[] => {
    if (!claimsAll && owner !== "yours, to claim") return [];
    const line = Number(number);
    const check = lines[line - 1]?.find((move) => move.does === "check");
    if (!check) return [{ line, words, is: "deed" }];
    const subject = check.row && `the row for "${check.row}"`;
    return [{ line, words, is: "expectation", that: "text", expected: check.text, subject, not: check.not }];
  });
}

async function act(
  talk: Conversation,
  { lines }: Flow,
  { looksFirst, isBatched }: ZibbyStyle,
  base: string,
): Promise<void> {
  const waiting: Call[] = [];
  const flush = async (): Promise<void> => {
    const calls = waiting.splice(0);
    const steps = calls.map((call) => ({ tool: call.name, ...call.arguments }));
    for (const call of isBatched && calls.length > 1 ? [{ name: "browser_steps", arguments: { steps } }] : calls)
      await talk.send(call);
  };
  const heard = (): string[] => [talk.prompt, ...talk.turns.flat().map(({ reply }) => reply)];
  const shown = (element: Element): string | undefined =>
    heard()
      .map((reply) => refOn(lineOf(reply, element)))
      .findLast(Boolean);
  const aim = async (element: Element): Promise<string> => {
    const { role, name, record } = element;
    if (!looksFirst) return record ? `"${name}" for "${record}"` : `${role} "${name}"`;
    if (!shown(element)) await flush();
    if (!shown(element)) await talk.send({ name: "browser_find", arguments: { text: record ?? name } });
    const ref = shown(element);
    if (!ref) throw new Error(`zibby showed no ${role} "${name}".`);
    return ref;
  };

  for (const [index, moves] of lines.entries()) {
    for (const move of moves) {
      if (move.does === "open" && index === 0 && heard().join().includes("has opened its address")) continue;
      // zibby shows a file field as a textbox.
      const element = move.does === "upload" ? { ...move, role: "textbox" } : move;
      const target = "role" in element ? await aim(element) : undefined;
      waiting.push(callFor(move, base, target));
    }
    const last = waiting.at(-1);
    if (last && last.name !== "finish_line" && !("finish" in last.arguments))
      Object.assign(last.arguments, { finish: index + 1 });
    else waiting.push({ name: "finish_line", arguments: { line: index + 1 } });
  }
  await flush();
}

async function handoffIn(project: string, child: Bun.Subprocess): Promise<Handoff> {
  const files = new Bun.Glob(".zibby/output/sessions/*/handoff.json");
  // The child's own timeout is the deadline.
  while (child.exitCode === null && child.signalCode === null) {
    await Bun.sleep(100);
    const [path] = files.scanSync({ cwd: project, absolute: true, dot: true });
    if (path && Bun.file(path).size > 0) return Handoff.parse(await Bun.file(path).json());
  }
  throw new Error(`zibby ended with no hand-over:\n${await new Response(child.stderr as ReadableStream).text()}`);
}

export async function playZibby(
  flow: Flow,
  style: ZibbyStyle,
  { zibby, browser, base, project, spec }: Setup,
): Promise<Conversation> {
  await using child = Bun.spawn([zibby, "test", spec, "--no-rules", "--agent", "external", "--headless", "--json"], {
    cwd: project,
    env: { ...process.env, ZIBBY_BROWSER: browser },
    stderr: "pipe",
    timeout: 180_000,
  });
  const { url, token, prompt } = await handoffIn(project, child);
  const client = new Client({ name: "bench-tokens", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  const talk = await Conversation.start(client, style.claimsAll ? `${prompt}\n${claimsRules}` : prompt);
  const claims = claimsOf(flow, prompt, style.claimsAll);
  if (claims.length > 0) await talk.send({ name: "state_claims", arguments: { claims } });
  await act(talk, flow, style, base).finally(() => client.close());

  const report = await new Response(child.stdout).text();
  if ((await child.exited) !== 0 || !Report.safeParse(JSON.parse(report)).success)
    throw new Error(`zibby did not pass every line by the agent:\n${report}`);
  return talk;
}
