// A long history, copied from two real sessions of the demo shop.
import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { FILES } from "../../src/sessions/format";
import { projectFiles, runOne, Shop } from "../../src/studio/ui/testing";
import { tempProject } from "../../tests/support/executable";

const TESTS = 50;
const BRANCHES = 5;
const FAILS_EVERY = 7;
const APART_MS = 60_000;

export type Originals = Disposable & { passed: string; failed: string };

export async function runOriginals(executable?: string): Promise<Originals> {
  const shop = new Shop();
  await using _ = shop.server;
  const project = tempProject(projectFiles(shop));
  const run = async (expected: string): Promise<string> => {
    const args = ["test-specs/order.txt", "--agent=none", "--video=off", "--trace=off"];
    const { status, sessionPath } = await runOne(args, { cwd: project.path, executable });
    if (status !== expected) throw new Error(`The demo's verdict is ${status}, not ${expected}.`);
    return String(sessionPath);
  };
  const passed = await run("passed");
  shop.state = "overcharging";
  return { passed, failed: await run("failed"), [Symbol.dispose]: project[Symbol.dispose] };
}

function copier(original: string): (folder: string, changes: (info: { test: object }) => object) => void {
  const info = JSON.parse(readFileSync(join(original, FILES.info), "utf8"));
  const others = readdirSync(original, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== FILES.info)
    .map(({ parentPath, name }) => relative(original, join(parentPath, name)));
  return (folder, changes) => {
    for (const name of others) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      linkSync(join(original, name), join(folder, name));
    }
    writeFileSync(join(folder, FILES.info), JSON.stringify({ ...info, ...changes(info) }));
  };
}

/** Runs of 50 tests each, on several branches. */
export function fillProject(root: string, count: number, originals: Originals): void {
  const [pass, fail] = [copier(originals.passed), copier(originals.failed)];
  const start = Date.now() - count * APART_MS;
  for (let index = 0; index < count; index++) {
    const [time, test, run] = [start + index * APART_MS, index % TESTS, Math.floor(index / TESTS)];
    const id = `${time}_copy`;
    (index % FAILS_EVERY ? pass : fail)(join(root, ".zibby/output/sessions", id), (info) => ({
      id,
      runId: `run-${run}`,
      createdAt: new Date(time).toISOString(),
      git: { branch: `b${run % BRANCHES}` },
      test: { ...info.test, id: `test-${test}`, title: `Order ${test}`, spec: `test-specs/order-${test}.txt` },
    }));
  }
}
