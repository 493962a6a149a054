// The graph's own log. It belongs to the process, since users set it when their file is imported.
import type { Host } from "./definition";

export type Logger = Partial<Record<"debug" | "info" | "warn" | "error", (message: string) => unknown>>;

let logger: Logger = {};

/** `console` will do. Without one, the graph writes nothing. */
export function setLogger(next: Logger): void {
  logger = next;
}

export function log(level: keyof Logger, message: string): void {
  logger[level]?.(message);
}

/** Something that does not end the run, but that whoever started it should hear. */
export function warn(host: Host, message: string): void {
  log("warn", message);
  host.onWarning?.(message);
}
