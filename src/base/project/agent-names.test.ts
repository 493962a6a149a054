import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { findCli } from "./agent-names";

const SCRIPT = "#!/bin/sh";

test("a program named agent is Cursor's only if its real path says so", () => {
  using files = tempProject({ "other/agent": SCRIPT, "bin/codex": SCRIPT, "cursor-agent/versions/1/run": SCRIPT });
  const [other, bin] = [join(files.path, "other"), join(files.path, "bin")];
  symlinkSync(join(files.path, "cursor-agent/versions/1/run"), join(bin, "agent"));
  expect(findCli("cursor", { PATH: other })).toBeNull();
  expect(findCli("cursor", { PATH: bin })).toBe(join(bin, "agent"));
});

test("only the given PATH is searched", () => {
  using bin = tempProject({ codex: SCRIPT });
  expect(findCli("codex", { PATH: bin.path })).toBe(join(bin.path, "codex"));
  expect(findCli("codex", {})).toBeNull();
});
