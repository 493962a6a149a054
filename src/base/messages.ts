import { type ConsolaInstance, createConsola, LogLevels } from "consola/core";
import type { ColorName } from "consola/utils";
import { printable } from "./errors";
import { Screen } from "./screen";

const COLOURS: Record<string, ColorName> = { info: "gray", warn: "yellow", error: "red" };

/** Notes (`info`), warnings, errors and plain rows (`log`), which keep clear of the screen's moving row. */
export function messagesOn(screen: Screen): ConsolaInstance {
  return createConsola({
    level: LogLevels.info,
    // Otherwise consola holds back a message that repeats.
    throttle: 0,
    reporters: [
      {
        log({ type, args }) {
          const [colour, text] = [COLOURS[type], printable(args.join(" "))];
          screen.print([colour ? screen.paint(colour, text) : text]);
        },
      },
    ],
  });
}

/** On stderr, so that a result stays alone on stdout. */
export const messages: ConsolaInstance = messagesOn(new Screen(process.stderr, process.env));

export const printWarning = (text: string): void => messages.warn(`Warning: ${text}`);
