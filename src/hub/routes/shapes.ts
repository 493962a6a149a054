import { z } from "zod";
import { Id } from "../../base/hub/names";

export const ById = z.object({ id: Id });
export const ByWorkflow = z.object({ workflow: Id.describe("A name or a UUID") });

export const Paging = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  offset: z.coerce.number().int().min(0).default(0),
});
