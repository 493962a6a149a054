import { expect, test } from "bun:test";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tempProject } from "../../tests/support/executable";
import { loadProject } from "../base/project/project";
import { Session } from "./session";

test("a secret that comes to light is taken out of all that the session wrote before", async () => {
  using folder = tempProject();
  const session = Session.create(await loadProject(folder.path, {}));
  session.write("a.json", { status: "late-7", text: "late-7", found: { name: "Key late-7" } });
  session.appendLine("b.jsonl", { text: 'say "late-7"' });
  session.appendText("c.txt", "late-7\n");
  mkdirSync(session.file("artifacts/logs"), { recursive: true });
  writeFileSync(session.file("artifacts/logs/d.log"), "late-7\n");
  session.redactFolder("artifacts");
  session.secrets.addCredentials([{ kind: "COOKIE", value: "late-7" }]);
  session.writeText("e.txt", "late-7");

  const read = (name) => readFileSync(session.file(name), "utf8");
  expect(JSON.parse(read("a.json"))).toEqual({
    status: "late-7",
    text: "{{SEEN_COOKIE}}",
    found: { name: "Key {{SEEN_COOKIE}}" },
  });
  expect(JSON.parse(read("b.jsonl"))).toEqual({ text: 'say "{{SEEN_COOKIE}}"' });
  for (const name of ["c.txt", "artifacts/logs/d.log", "e.txt"]) expect(read(name).trim()).toBe("{{SEEN_COOKIE}}");
});
