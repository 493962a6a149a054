// As much of three vendors' streaming APIs as their CLIs need.
import { z } from "zod";

export type Offer = { name: string; namespace?: string };
export type Answer = { text: string } | (Offer & { args: object });

export type Dialect = {
  /** How the endpoint's path ends. */
  path: string;
  read(body: unknown): { system: string; offers: Offer[]; results: string[] };
  write(answer: Answer, id: string): object[];
};

const Named = z.object({ name: z.string() });
const Text = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().optional() }))
    .transform((parts) => parts.flatMap(({ text }) => text ?? []).join("\n")),
]);

const AnthropicBlock = z.object({ type: z.string(), content: Text.default("") });
const AnthropicRequest = z.object({
  system: Text.default(""),
  tools: z.array(Named).default([]),
  messages: z.array(z.object({ content: z.array(AnthropicBlock).catch([]) })),
});

const anthropic: Dialect = {
  path: "/messages",
  read(body) {
    const { system, tools, messages } = AnthropicRequest.parse(body);
    const results = messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result");
    return { system, offers: tools, results: results.map(({ content }) => content) };
  },
  write(answer, id) {
    const usage = {
      input_tokens: 100,
      cache_read_input_tokens: 1000,
      cache_creation_input_tokens: 200,
      output_tokens: 1,
    };
    const message = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model: "claude-sonnet-4-5",
      content: [],
      usage,
    };
    const [content_block, delta, stop_reason] =
      "text" in answer
        ? [{ type: "text", text: "" }, { type: "text_delta", text: answer.text }, "end_turn"]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: answer.name, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(answer.args) },
            "tool_use",
          ];
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 50 } },
      { type: "message_stop" },
    ];
  },
};

const OpenAiTools = z
  .array(z.object({ type: z.string(), name: z.string().optional(), tools: z.array(Named).optional() }))
  .default([]);
const OpenAiRequest = z.object({
  instructions: z.string().default(""),
  tools: OpenAiTools,
  input: z.array(
    z.object({ role: z.string().optional(), content: Text.nullish(), output: Text.optional(), tools: OpenAiTools }),
  ),
});

const openAi: Dialect = {
  path: "/responses",
  read(body) {
    // Newer models get their instructions and tools as items of the input.
    const { instructions, tools, input } = OpenAiRequest.parse(body);
    const system = [instructions, ...input.filter(({ role }) => role === "developer").map(({ content }) => content)];
    const offers = [...tools, ...input.flatMap((item) => item.tools)].flatMap(
      ({ type, name, tools }) => tools?.map((tool) => ({ ...tool, namespace: name })) ?? [{ name: name ?? type }],
    );
    const results = input.flatMap(({ output }) => output?.replace(/^Wall time: .*\nOutput:\n?/, "") ?? []);
    return { system: system.filter(Boolean).join("\n"), offers, results };
  },
  write(answer, id) {
    const item =
      "text" in answer
        ? { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text: answer.text }] }
        : {
            type: "function_call",
            call_id: `call_${id}`,
            name: answer.name,
            namespace: answer.namespace,
            arguments: JSON.stringify(answer.args),
          };
    const usage = {
      input_tokens: 1300,
      input_tokens_details: { cached_tokens: 1000, cache_write_tokens: 200 },
      output_tokens: 50,
      output_tokens_details: { reasoning_tokens: 10 },
      total_tokens: 1350,
    };
    return [
      { type: "response.created", response: { id: `resp_${id}` } },
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { id: `resp_${id}`, usage } },
    ];
  },
};

const GeminiResult = z.object({ response: z.object({ output: z.string().optional(), error: z.string().optional() }) });
const GeminiRequest = z.object({
  systemInstruction: z.object({ parts: Text }).optional(),
  tools: z.array(z.object({ functionDeclarations: z.array(Named).default([]) })).default([]),
  contents: z.array(z.object({ parts: z.array(z.object({ functionResponse: GeminiResult.optional() })) })),
});

const gemini: Dialect = {
  path: ":streamGenerateContent",
  read(body) {
    const { systemInstruction, tools, contents } = GeminiRequest.parse(body);
    const responses = contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []);
    return {
      system: systemInstruction?.parts ?? "",
      offers: tools.flatMap((tool) => tool.functionDeclarations),
      results: responses.map(({ output, error }) =>
        (output ?? error ?? "").replace(/<\/?untrusted_context>/g, "").trim(),
      ),
    };
  },
  write(answer) {
    const part = "text" in answer ? answer : { functionCall: { name: answer.name, args: answer.args } };
    const usageMetadata = {
      promptTokenCount: 1100,
      cachedContentTokenCount: 1000,
      candidatesTokenCount: 40,
      thoughtsTokenCount: 10,
      totalTokenCount: 1150,
    };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata }];
  },
};

export const DIALECTS: Dialect[] = [anthropic, openAi, gemini];
