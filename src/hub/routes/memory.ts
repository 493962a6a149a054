// Hosted memory: a store for the relay of src/memory/sync.
import { z } from "zod";
import { BLOB_ID, Index } from "../../memory/sync/relay/relay";
import { Refusal } from "../refusal";
import { PROJECT, route } from "../route";
import * as memory from "../store/memory";
import { DONE, Done } from "./shapes";

const BYTES = "application/octet-stream";
const ByBlob = z.object({ id: z.string().regex(BLOB_ID, "a blob's id is its SHA-256, a dot and 8 hex digits") });

export const getMemoryIndex = route({
  method: "GET",
  path: `${PROJECT}/memory/index`,
  summary: "The index of the project's memory, which names its blobs",
  access: "viewer",
  returns: z.object({ current: memory.StoredIndex.optional().describe("Left out until the first push") }),
  handle: ({ hub, caller }) => ({ current: memory.indexOf(hub, caller.project) }),
});

export const swapMemoryIndex = route({
  method: "PUT",
  path: `${PROJECT}/memory/index`,
  summary: "Replace the index, unless someone else has since it was read",
  access: "member",
  // Not If-Match, since proxies rewrite ETags.
  body: z.object({ index: Index, replaces: z.string().nullable().describe("The version that was read, if any") }),
  returns: z.object({ isSwapped: z.boolean() }),
  handle: ({ hub, caller, body }) => ({ isSwapped: memory.swapIndex(hub, caller.project, body.index, body.replaces) }),
});

export const getMemoryBlob = route({
  method: "GET",
  path: `${PROJECT}/memory/blobs/:id`,
  summary: "A blob of the project's memory",
  access: "viewer",
  params: ByBlob,
  returns: BYTES,
  async handle({ hub, caller, params }) {
    const file = Bun.file(memory.blobPath(hub, caller.project, params.id));
    if (await file.exists()) return new Response(file, { headers: { "content-type": BYTES } });
    throw new Refusal(404, "The project's memory has no such blob.", "Read the index again.");
  },
});

export const putMemoryBlob = route({
  method: "PUT",
  path: `${PROJECT}/memory/blobs/:id`,
  summary: "Upload a blob. It is swept unless an index names it within an hour.",
  access: "member",
  params: ByBlob,
  takes: BYTES,
  limit: "uploadBytes",
  returns: Done,
  async handle({ hub, caller, params, stream }) {
    await memory.storeBlob(hub, caller.project, params.id, stream);
    return DONE;
  },
});

export const emptyMemory = route({
  method: "DELETE",
  path: `${PROJECT}/memory`,
  summary: "Delete the hub's copy of the project's memory. Each clone keeps its own.",
  access: "admin",
  returns: Done,
  handle({ hub, caller }) {
    memory.emptyMemory(hub, caller.project);
    return DONE;
  },
});
