import { z } from "zod";

export const Category = z.enum(["selector_tip", "timing", "navigation", "workaround", "flaky", "general"]);

/** A model's note for those who test the site later. */
export const Insight = z.object({ category: Category, content: z.string(), url: z.string().optional() });
export type Insight = z.infer<typeof Insight>;

/** A line or a target that memory offered, and whether the page allowed it. */
export const Recalled = z.object({
  id: z.string(),
  wording: z.string(),
  domain: z.string(),
  page: z.string(),
  fitted: z.boolean(),
});
export type Recalled = z.infer<typeof Recalled>;
