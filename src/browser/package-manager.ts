import type { Env } from "../base/environment";
import { ZibbyError } from "../base/errors";

interface PackageManager {
  name: string;
  /** The arguments of each call, in order. */
  calls: string[];
  asRoot: boolean;
}

const MANAGERS: PackageManager[] = [
  { name: "apt-get", calls: ["update", "install -y chromium"], asRoot: true },
  { name: "dnf", calls: ["install -y chromium"], asRoot: true },
  { name: "zypper", calls: ["--non-interactive install chromium"], asRoot: true },
  { name: "pacman", calls: ["-S --noconfirm chromium"], asRoot: true },
  { name: "apk", calls: ["add chromium"], asRoot: true },
  { name: "brew", calls: ["install --cask google-chrome"], asRoot: false },
  { name: "winget", calls: ["install --exact --id Google.Chrome"], asRoot: false },
];

const DEADLINE_MS = 15 * 60_000;

/** Installs a browser when that needs no password. Otherwise throws, with the command for the user to run. */
export async function installWithPackageManager(
  env: Env,
  log: (message: string) => void,
  isRoot: boolean = process.getuid?.() === 0,
): Promise<void> {
  const onPath = (name: string): boolean => Bun.which(name, { PATH: env.PATH ?? "" }) !== null;
  const manager = MANAGERS.find(({ name }) => onPath(name));
  if (!manager) {
    throw new ZibbyError(
      "There is no browser, and no known package manager to install one.",
      "Install Chrome, Chromium or Edge. If it is in an unusual place, put its path in ZIBBY_BROWSER.",
    );
  }
  const sudo = manager.asRoot && !isRoot;
  const calls = manager.calls.map((call) => `${manager.name} ${call}`);
  const byHand = calls.map((call) => (sudo ? `sudo ${call}` : call)).join(" && ");
  const run = (call: string, output: 2 | "ignore"): Promise<number> =>
    Bun.spawn([...(sudo ? ["sudo", "-n"] : []), ...call.split(" ")], {
      env: { ...env, DEBIAN_FRONTEND: "noninteractive" },
      stdio: ["ignore", output, output],
      timeout: DEADLINE_MS,
    }).exited;

  if (sudo && !(onPath("sudo") && (await run("true", "ignore")) === 0)) {
    throw new ZibbyError("There is no browser, and installing one needs an administrator.", `Run: ${byHand}`);
  }
  log(`Installing a browser with: ${byHand}`);
  // Only the last call decides: refreshing the lists fails as soon as one unrelated source is down.
  let exit = 0;
  for (const call of calls) exit = await run(call, 2);
  if (exit !== 0) {
    throw new ZibbyError(`${manager.name} could not install a browser (exit code ${exit}).`, `Run: ${byHand}`);
  }
}
