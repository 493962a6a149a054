import { AsyncLocalStorage } from "node:async_hooks";

/** The name of the workflow whose session the calling code runs in. That session goes into memory by itself. */
export const hosted = new AsyncLocalStorage<string>();
