// Reading and handing on environment variables. Windows takes names in any case, which a spread copy of process.env does not.
import { homedir } from "node:os";
import { join } from "node:path";

export type Env = Record<string, string | undefined>;

const isWindows = (): boolean => process.platform === "win32";

/** Two names with the same key are one variable to the system. */
export function variableKey(name: string): string {
  return isWindows() ? name.toUpperCase() : name;
}

/** For reading: the layers, each over those before it. On Windows a name that is not there is found in another case. */
export function envOf(...layers: (Env | undefined)[]): Env {
  // Bun looks for programs under PATH alone, and Windows says Path.
  const env: Env = Object.fromEntries(
    layers
      .flatMap((layer) => Object.entries(layer ?? {}))
      .map(([name, value]) => [variableKey(name) === "PATH" ? "PATH" : name, value]),
  );
  if (!isWindows()) return env;
  const spelling = (name: string): string =>
    Object.keys(env).findLast((own) => variableKey(own) === variableKey(name)) ?? name;
  return new Proxy(env, {
    get: (_, name) => Reflect.get(env, typeof name === "symbol" || name in env ? name : spelling(name)),
  });
}

/** For a child process: each variable once, since Windows would choose among its spellings. Undefined takes one away. */
export function childEnv(...layers: (Env | undefined)[]): Env {
  const entries = layers.flatMap((layer) => Object.entries(envOf(layer)));
  return Object.fromEntries(new Map(entries.map((entry) => [variableKey(entry[0]), entry])).values());
}

/** Where other programs take the user's home to be. On Windows only some shells set HOME, and few programs read it. */
export function homeOf(env: Env): string {
  return (isWindows() ? env.USERPROFILE : env.HOME) ?? homedir();
}

/** The variables that make `folder` a program's home, with its settings, data and caches below it. */
export function homeAt(folder: string): Env {
  const own = Object.fromEntries(["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, undefined]));
  const profile = {
    USERPROFILE: folder,
    APPDATA: join(folder, "AppData", "Roaming"),
    LOCALAPPDATA: join(folder, "AppData", "Local"),
  };
  return { HOME: folder, ...own, ...(isWindows() && profile) };
}

/** The variables that make `folder` a program's temporary folder. */
export function temporaryAt(folder: string): Env {
  return { TMPDIR: folder, ...(isWindows() && { TEMP: folder, TMP: folder }) };
}
