import { z } from "zod";

const Dollars = z.number("expected US dollars for a million tokens").nonnegative();

/** By the name of a model or of an agent. All four are needed, so that zibby invents none. */
export const Prices = z.record(
  z.string(),
  z.strictObject({ input: Dollars, output: Dollars, cacheRead: Dollars, cacheWrite: Dollars }),
);
export type Prices = z.infer<typeof Prices>;
