import { expect, test } from "bun:test";
import { eachLine } from "./lines";
import { endProcessGroup, endProcessTrees, sendSignal } from "./process-tree";

/** A leader with a child that ignores SIGTERM, and a daemon in a session of its own. */
async function family() {
  const script = `
    (trap '' TERM; exec sh -c 'echo child $$; exec sleep 600') &
    perl -MPOSIX -e '$| = 1; setsid; print "daemon $$\\n"; sleep 600' &
    wait`;
  const leader = Bun.spawn(["/bin/sh", "-c", script], { detached: true });
  const lines = eachLine(leader.stdout);
  const named = [await lines.next(), await lines.next()].map(({ value }) => String(value).split(" "));
  const pids = { leader: leader.pid, ...Object.fromEntries(named.map(([name, pid]) => [name, Number(pid)])) };
  const stateOf = (pid) => Bun.spawnSync(["ps", "-o", "state=", "-p", String(pid)]).stdout.toString();
  const living = () => Object.keys(pids).filter((name) => /^[^Z]/.test(stateOf(pids[name])));
  const end = () =>
    sendSignal(
      living().map((name) => pids[name]),
      "SIGKILL",
    );
  return { pid: leader.pid, living, [Symbol.dispose]: end };
}

test("ending a group kills what ignores the request, and spares a daemon", async () => {
  using processes = await family();
  await endProcessGroup(processes.pid, 10);
  expect(processes.living()).toEqual(["daemon"]);
});

test("ending a tree takes the daemon too", async () => {
  using processes = await family();
  expect(processes.living()).toHaveLength(3);
  await endProcessTrees([processes.pid]);
  expect(processes.living()).toEqual([]);
});
