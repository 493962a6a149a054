import { existsSync } from "node:fs";
import { join } from "node:path";
import { importConfig } from "../../base/project/config-module";
import type { Prices } from "../../base/project/prices";
import { CONFIG_FILE, type ProjectPlace } from "../../base/project/root";
import { COUNTS } from "./spend";

const isPrice = (price?: Prices[string]): boolean =>
  COUNTS.every((count) => Number.isFinite(price?.[count]) && Number(price?.[count]) >= 0);

/** The config's schema takes longer to load than a whole report, so it is asked only about prices that look wrong. */
export async function readPrices({ root, env }: ProjectPlace): Promise<Prices> {
  const file = join(root, CONFIG_FILE);
  if (!existsSync(file)) return {};
  const prices = ((await importConfig(file, env)) as { memory?: { prices?: Prices } } | null)?.memory?.prices ?? {};
  if (typeof prices === "object" && Object.values(prices).every(isPrice)) return prices;
  const { readConfig } = await import("../../base/project/config-file");
  return (await readConfig(file, env)).memory.prices;
}
