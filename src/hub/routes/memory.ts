// Hosted memory: a store for the relay of src/memory/sync.

import { Done, PROJECT } from "../../base/hub/endpoint";
import { Refusal } from "../../base/hub/refusal";
import { BYTES, ENDPOINTS } from "../../memory/sync/relay/hub-endpoints";
import { route } from "../route";
import * as memory from "../store/memory";

export const getMemoryIndex = route({
  ...ENDPOINTS.getIndex,
  summary: "The index of the project's memory, which names its blobs",
  access: "viewer",
  handle: ({ hub, caller }) => ({ current: memory.indexOf(hub, caller.project) }),
});

export const swapMemoryIndex = route({
  ...ENDPOINTS.swapIndex,
  summary: "Replace the index, unless someone else has since it was read",
  access: "member",
  handle: ({ hub, caller, body }) => ({ isSwapped: memory.swapIndex(hub, caller.project, body.index, body.replaces) }),
});

export const getMemoryBlob = route({
  ...ENDPOINTS.getBlob,
  summary: "A blob of the project's memory",
  access: "viewer",
  async handle({ hub, caller, params }) {
    const file = Bun.file(memory.blobPath(hub, caller.project, params.id));
    if (await file.exists()) return new Response(file, { headers: { "content-type": BYTES } });
    throw new Refusal(404, "The project's memory has no such blob.", "Read the index again.");
  },
});

export const putMemoryBlob = route({
  ...ENDPOINTS.putBlob,
  summary: "Upload a blob. It is swept unless an index names it within an hour.",
  access: "member",
  limit: "uploadBytes",
  handle: ({ hub, caller, params, stream }) => memory.storeBlob(hub, caller.project, params.id, stream),
});

export const emptyMemory = route({
  method: "DELETE",
  path: `${PROJECT}/memory`,
  summary: "Delete the hub's copy of the project's memory. Each clone keeps its own.",
  access: "admin",
  returns: Done,
  handle: ({ hub, caller }) => memory.emptyMemory(hub, caller.project),
});
