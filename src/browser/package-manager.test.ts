import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../tests/support/executable";
import { installWithPackageManager } from "./package-manager";

const recorder = (ending = "") => `#!/bin/sh\necho "\${0##*/} $*" >> "$PATH/calls"\n${ending}\n`;

async function install(programs, isRoot) {
  using bin = tempProject({ ...programs, calls: "" });
  const said = [];
  const error = await installWithPackageManager({ PATH: bin.path }, (line) => said.push(line), isRoot).catch((e) => e);
  return { error, said, calls: readFileSync(join(bin.path, "calls"), "utf8").split("\n").filter(Boolean) };
}

test("root installs directly, even if one source cannot be refreshed", async () => {
  expect(await install({ "apt-get": recorder('[ "$1" != update ]') }, true)).toEqual({
    error: undefined,
    said: ["Installing a browser with: apt-get update && apt-get install -y chromium"],
    calls: ["apt-get update", "apt-get install -y chromium"],
  });
});

test("others use a sudo that asks for no password", async () => {
  const { calls } = await install({ dnf: recorder(), sudo: recorder() }, false);
  expect(calls).toEqual(["sudo -n true", "sudo -n dnf install -y chromium"]);
});

test.each([
  ["asks for a password", { sudo: recorder("exit 1") }],
  ["is missing", {}],
])("when sudo %s, the command is handed to the user", async (_, sudo) => {
  const { error, calls } = await install({ "apt-get": recorder(), ...sudo }, false);
  expect(error.hint).toBe("Run: sudo apt-get update && sudo apt-get install -y chromium");
  expect(calls.join()).not.toContain("apt-get");
});

test("a failed installation is an error", async () => {
  const { error } = await install({ apk: recorder("exit 7") }, true);
  expect(error.message).toBe("apk could not install a browser (exit code 7).");
});
