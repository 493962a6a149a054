import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runZibby, tempProject } from "../../tests/support/executable";
import { blocksOf, PAGES } from "./pages";

const withoutTimes = (text) => text.replace(/\d{13}_\w+/g, "<id>").replace(/[\d.]+ s\b/g, "<time>");

test("the tutorial's commands print what it shows", async () => {
  const page = PAGES.find(({ path }) => path === "docs/tutorial.md");
  const unused = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response() });
  const port = String(unused.port);
  await unused.stop(true);
  const blocks = (language) => blocksOf(page, language).map((block) => block.replace(/\b3000\b/g, port));
  const [app, config] = blocks("js");
  // The first block installs zibby and shows one machine's browser.
  const [, init, lint, pass, fail, heal, vague, frozen] = blocks("console");

  using project = tempProject();
  const save = (path, text) => writeFileSync(join(project.path, path), text);
  const follow = async (block, exit) => {
    const [command, ...rows] = block.split("\n");
    const options = { cwd: project.path, env: { PATH: join(ROOT, "dist") }, executable: Bun.which("bash") };
    const outcome = await runZibby(["-c", `${command.replace("$ ", "")} 2>&1`], options);
    for (const part of rows.join("\n").split(/^…$/m))
      expect(withoutTimes(outcome.stdout)).toContain(withoutTimes(part));
    expect(outcome.exit).toBe(exit);
  };

  await follow(init, 0);
  save("app.mjs", app);
  save(".zibby.config.mjs", config);
  save("test-specs/order.txt", blocks("text")[0]);
  await follow(lint, 0);
  await follow(pass, 0);
  save("app.mjs", app.replace("* 3", "* 4"));
  await follow(fail, 1);
  save("app.mjs", app.replace(">Order<", ">Order now<"));
  await follow(heal, 0);
  await follow(vague, 2);
  await follow(frozen, 0);
});
