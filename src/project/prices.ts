// `memory.prices`. It is read apart from the rest of the config, whose schema takes longer to load than a cost report to run.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { ZibbyError } from "../errors";
import { importConfig } from "./config-module";
import { CONFIG_FILE, type ProjectPlace } from "./root";

const Dollars = z.number().check(z.nonnegative());

/** US dollars for a million tokens, by the name of a model or of an agent. */
export const Prices = z.record(
  z.string(),
  z.strictObject({ input: Dollars, output: Dollars, cacheRead: Dollars, cacheWrite: Dollars }),
);
export type Prices = z.infer<typeof Prices>;

const WithPrices = z.object({ memory: z.optional(z.object({ prices: z.optional(Prices) })) });

export async function readPrices({ root, env }: ProjectPlace): Promise<Prices> {
  const file = join(root, CONFIG_FILE);
  if (!existsSync(file)) return {};
  const { data, error } = WithPrices.safeParse(await importConfig(file, env));
  if (data) return data.memory?.prices ?? {};
  throw new ZibbyError(
    `${file}: ${z.core.toDotPath(error.issues[0]?.path ?? []) || "its export"} is not valid.`,
    "In memory.prices, give each model or agent four numbers, in US dollars for a million tokens: input, output, cacheRead and cacheWrite.",
  );
}
