// What the relay asks of a hub. src/hub/routes/memory.ts answers.
import { z } from "zod";
import { Done, type Endpoint, PROJECT } from "../../../base/hub/endpoint";
import { BLOB_ID, Index } from "./relay";

export const BYTES = "application/octet-stream";

export const StoredIndex = z.object({ index: Index, version: z.string() });
export type StoredIndex = z.infer<typeof StoredIndex>;

const index = { path: `${PROJECT}/memory/index` };
const blob = {
  path: `${PROJECT}/memory/blobs/:id`,
  params: z.object({ id: z.string().regex(BLOB_ID, "a blob's id is its SHA-256, a dot and 8 hex digits") }),
};

export const ENDPOINTS = {
  getIndex: {
    ...index,
    method: "GET",
    returns: z.object({ current: StoredIndex.optional().describe("Left out until the first push") }),
  },
  swapIndex: {
    ...index,
    method: "PUT",
    // Not If-Match, since proxies rewrite ETags.
    body: z.object({ index: Index, replaces: z.string().nullable().describe("The version that was read, if any") }),
    returns: z.object({ isSwapped: z.boolean() }),
  },
  getBlob: { ...blob, method: "GET", returns: BYTES },
  putBlob: { ...blob, method: "PUT", takes: BYTES, returns: Done },
} satisfies Record<string, Endpoint>;
