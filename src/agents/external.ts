// An agent that zibby does not start: it finds the endpoint and the prompt in a file.

import { rmSync } from "node:fs";
import { z } from "zod";
import { writeWhole } from "../base/write-whole";
import { UNREPORTED } from "../model/usage";
import { FILES } from "../sessions/format";
import type { Session } from "../sessions/session";
import type { AgentTask, RunningAgent } from "./running";

export const Handoff = z.object({
  url: z.url({ protocol: /^http$/, hostname: /^127\.0\.0\.1$/ }),
  token: z.string(),
  prompt: z.string(),
});
export type Handoff = z.infer<typeof Handoff>;

export function handOff({ prompt, endpoint: { url, token }, onNotice }: AgentTask, session: Session): RunningAgent {
  const path = session.file(FILES.handoff);
  const handoff: Handoff = { url, token, prompt };
  // Whoever watches for the file must never read half of it.
  writeWhole(path, `${JSON.stringify(handoff, null, 2)}\n`, { mode: 0o600 });
  onNotice(
    [
      `Waiting for an agent. Its prompt, the MCP address and the bearer token are in ${path}`,
      "From a shell in this project, see the prompt and the tools with: zibby call",
      `Then answer with: zibby call <tool> '<json>' --session ${session.id}`,
    ].join("\n"),
  );
  const { promise: ended, resolve } = Promise.withResolvers<undefined>();
  return {
    ended,
    usage: () => UNREPORTED,
    async stop() {
      rmSync(path, { force: true });
      resolve(undefined);
    },
  };
}
