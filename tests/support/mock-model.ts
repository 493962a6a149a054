// A scripted model on loopback, for the real agent CLIs to talk to.
import { type Answer, DIALECTS, type Dialect, type Offer } from "./mock-model-dialects";

export type Turn = {
  /** Counts from 0, retries included. */
  index: number;
  system: string;
  /** zibby's tools go by their bare names, and any others by the CLI's. */
  tools: string[];
  /** The text of every tool result so far, oldest first. */
  results: string[];
  /** The raw body. */
  request: string;
};

export type Move = { tool: string; args?: object } | { text: string } | { status: number } | { hang: true };
export type Script = (turn: Turn) => Move | Promise<Move>;

export interface MockModel extends Disposable {
  url: string;
  /** Each turn so far, with the key that came with it. */
  requests: (Turn & { key: string | null })[];
}

const bare = ({ name }: Offer): string => name.replace(/^mcp_+zibby_+/, "");

/**
 * Every answer costs 100 input, 50 output, 1,000 cache-read and (except on Gemini) 200 cache-write tokens.
 * A tool that was not offered is called all the same. What the script throws comes back as HTTP 400.
 */
export function mockModel(script: Script): MockModel {
  const requests: MockModel["requests"] = [];

  async function play(dialect: Dialect, request: string, headers: Headers): Promise<Response> {
    const { system, offers, results } = dialect.read(JSON.parse(request));
    const turn = { index: requests.length, system, tools: offers.map(bare), results, request };
    const key = headers.get("x-api-key") ?? headers.get("x-goog-api-key") ?? headers.get("authorization");
    requests.push({ ...turn, key: key?.replace("Bearer ", "") ?? null });
    const move = await script(turn);
    if ("hang" in move) return new Promise(() => {});
    if ("status" in move) return refusal(move.status, "The scripted model refused.");
    const answer: Answer =
      "text" in move
        ? move
        : { ...(offers.find((offer) => bare(offer) === move.tool) ?? { name: move.tool }), args: move.args ?? {} };
    const events = dialect.write(answer, `${turn.index}`).map((event) => {
      return `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
    });
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
  }

  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(request) {
      const { pathname } = new URL(request.url);
      // Codex tries a WebSocket first.
      if (request.headers.has("upgrade")) return new Response(null, { status: 426 });
      if (pathname.endsWith(":generateContent")) return geminiRouting();
      const dialect = DIALECTS.find(({ path }) => pathname.endsWith(path));
      if (!dialect) return new Response(null, { status: 404 });
      const packed = request.headers.get("content-encoding") === "zstd";
      const body = packed ? Bun.zstdDecompressSync(await request.bytes()).toString() : await request.text();
      return play(dialect, body, request.headers);
    },
    error(error) {
      console.error(error);
      return refusal(400, `The script threw: ${error.message}`);
    },
  });
  return { url: server.url.origin, requests, [Symbol.dispose]: () => void server.stop(true) };
}

/** One body that all three vendors' clients can read. */
function refusal(status: number, message: string): Response {
  return Response.json({ type: "error", error: { type: "error", code: status, message } }, { status });
}

/** Given no model, Gemini first asks a small one which to use. That is not a turn, and costs nothing here. */
function geminiRouting(): Response {
  const text = JSON.stringify({
    complexity_reasoning: "-",
    complexity_score: 10,
    reasoning: "-",
    model_choice: "flash",
  });
  return Response.json({ candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }] });
}
