import { expect, test } from "bun:test";
import { join } from "node:path";
import { launchBrowser } from "../../src/browser/launch";
import { cliEnvironment } from "./agent-clis";
import { sharedBrowser } from "./browser";
import { doltPath } from "./dolt";
import { runZibby, tempProject } from "./executable";
import { rethrowRefusal } from "./tiers";

const shared = sharedBrowser();

test.each([
  ["a browser", (bin) => launchBrowser({ env: {}, headless: true, setting: join(bin, "chrome") })],
  ["a browser", () => shared.get()],
  ["Dolt", () => doltPath()],
  ["Dolt", (bin) => Bun.spawnSync([join(bin, "dolt")])],
  ["an agent CLI", (bin) => cliEnvironment("claude", "http://127.0.0.1:1", bin)],
  ["the compiled zibby", (bin) => runZibby(["--version"], { cwd: bin })],
])("a quick test that uses %s fails, even if it catches the error (%#)", async (part, use) => {
  using bin = tempProject({ chrome: "#!/bin/sh\n", dolt: "#!/bin/sh\n" });
  await Promise.try(use, bin.path).catch(() => {});
  expect(rethrowRefusal).toThrow(`tests/support/tiers.test.ts is a quick test, and may not use ${part}.`);
});
