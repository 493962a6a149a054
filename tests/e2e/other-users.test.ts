import { expect, test } from "bun:test";
import { printed } from "../../src/hub/testing";
import { spawnZibby, tempProject } from "../support/executable";
import { AS_PLAIN_USER } from "../support/plain-user";

const GRAPH = `import { WorkflowGraph } from "@zibby/core";
export default new WorkflowGraph().addNode("one", { execute: () => ({}) }).setEntryPoint("one");`;

// It takes root to be two users.
test.if(process.platform === "linux" && process.getuid() === 0).each([
  [["studio", "--no-open"], "/api/sessions"],
  [["agent", "start", "one"], "/"],
])("zibby %p answers its own user, and no other of the machine", async (args, path) => {
  using project = tempProject({ ".zibby/workflows/one/graph.mjs": GRAPH });
  await using child = spawnZibby([...args, "--port", "0", "--json"], { cwd: project.path });
  const [, port] = await printed(child.stdout, /127\.0\.0\.1:(\d+)/);
  const ask = `exec 3<>/dev/tcp/127.0.0.1/${port}; printf 'GET ${path} HTTP/1.1\\r\\nHost: 127.0.0.1:${port}\\r\\n\\r\\n' >&3; head -1 <&3`;
  const statusAs = (user) =>
    Bun.spawnSync([...user, "bash", "-c", ask], { cwd: "/" })
      .stdout.toString()
      .split(" ")[1];
  expect([statusAs([]), statusAs(AS_PLAIN_USER)]).toEqual(["200", "403"]);
});
