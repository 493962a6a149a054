import { afterAll, expect, test } from "bun:test";
import { readdirSync, rmSync, utimesSync } from "node:fs";
import { saveLogin } from "../../../base/hub/credentials";
import { emptyMemory, getMemoryBlob, getMemoryIndex, putMemoryBlob, swapMemoryIndex } from "../../../hub/routes/memory";
import { createProject } from "../../../hub/routes/people";
import { blobPath } from "../../../hub/store/memory";
import { clientOf, testHub } from "../../../hub/testing";
import { hostedAt } from "../address";
import { addRemote } from "../remotes";
import { readRemote, saveRemote } from "../settings";
import { Teammate } from "../testing";

const stack = new AsyncDisposableStack();
afterAll(() => stack.disposeAsync());

const team = stack.use(await testHub());
const newProject = async (name) => (await team.admin.call(createProject, { body: { name } })).token;
const holding = async (token) =>
  stack.use(await Teammate.of("hosted", { env: { ZIBBY_API_URL: team.url, ZIBBY_USER_TOKEN: token } }));
const [a, b, viewer] = await Promise.all(
  ["member", "member", "viewer"].map((role) => team.tokenFor(role).then(holding)),
);

test("simultaneous pushes lose nothing, and a viewer pulls but cannot push", async () => {
  await Promise.all([a.record("a1"), b.record("b1"), viewer.record("v1")]);
  await Promise.all([a.push(), b.push()]);
  await expect(viewer.push()).rejects.toThrow(/Nothing was pushed.*needs the role member/);
  // The refused push has merged already, which the next command sees as it opens the memory.
  await Promise.all([a.pull(), b.pull(), viewer.memory.refresh()]);
  expect([a.sessions, b.sessions, viewer.sessions]).toEqual([
    ["a1", "b1"],
    ["a1", "b1"],
    ["a1", "b1", "v1"],
  ]);
  expect(await a.withoutDolt(() => a.pull())).toEqual({ remote: `${team.url}/p/default`, commits: 0 });
});

test("a memory that has lost a blob says so, and is whole again once it is emptied and pushed", async () => {
  const { current } = await team.admin.call(getMemoryIndex);
  rmSync(blobPath(team.hub, "default", current.index.files.manifest));
  rmSync(`${b.project.paths.folder}/sync/relay`, { recursive: true });
  await expect(b.push()).rejects.toMatchObject({ hint: expect.stringContaining("zibby hub empty-memory") });
  await team.admin.call(emptyMemory);
  await a.record("a2");
  await a.push();
  await b.pull();
  expect(b.sessions).toEqual(["a1", "a2", "b1"]);
});

test("memory stays with the hub and project of its first sync, and its address gets no token", async () => {
  const heard = [];
  using decoy = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: ({ url }) => new Response(`${heard.push(url)}`) });
  const { env, paths } = viewer.project;
  const token = env.ZIBBY_USER_TOKEN;
  Object.assign(env, { ZIBBY_API_URL: undefined, ZIBBY_USER_TOKEN: undefined });
  saveLogin(env, { url: team.url, project: "default", token });
  saveLogin(env, { url: team.url, project: "side", token: await newProject("side") });
  expect((await viewer.pull()).remote).toBe(`${team.url}/p/default`);

  saveRemote(paths.folder, hostedAt("default", decoy.url.origin));
  await expect(viewer.pull()).rejects.toThrow(`not signed in to the project "default" on ${decoy.url.origin}`);
  await viewer.pull({ env: { ...env, ZIBBY_USER_TOKEN: token } });
  expect(heard).toEqual([]);

  await addRemote(viewer.memory, hostedAt(), { env, timeoutMs: 50_000 });
  expect(readRemote(paths.folder).shown).toBe(`${team.url}/p/side`);
});

async function blobsOf(project) {
  const hub = clientOf(team.url, await newProject(project));
  const put = async (text, content = text) => {
    const id = `${Bun.SHA256.hash(text, "hex")}.12345678`;
    await hub.call(putMemoryBlob, { params: { id }, bytes: new Blob([content]) });
    return id;
  };
  const swap = async (files, replaces) => {
    if (replaces === undefined) replaces = (await hub.call(getMemoryIndex)).current?.version ?? null;
    return (await hub.call(swapMemoryIndex, { body: { index: { format: 1, files, sweptAt: 0 }, replaces } })).isSwapped;
  };
  return { put, swap, stored: () => readdirSync(blobPath(team.hub, project)).sort() };
}

test("one of many swaps from one version wins, and an index or blob that is not sound is refused", async () => {
  const { put, swap, stored } = await blobsOf("race");
  const ids = await Promise.all([..."abcdefgh"].map((text) => put(text)));
  const swaps = await Promise.all(ids.map((manifest) => swap({ manifest }, null)));
  expect(swaps.filter(Boolean)).toHaveLength(1);
  await expect(put("a", "altered")).rejects.toThrow("does not have the SHA-256");
  await expect(swap({ manifest: `${"0".repeat(64)}.12345678` })).rejects.toThrow("does not have the blob");
  await expect(swap({ "../outside": ids[0] })).rejects.toThrow("is not valid");
  expect(stored()).toEqual(ids.sort());
  await expect(team.admin.send(getMemoryBlob, { params: { id: ids[0] } })).rejects.toThrow("no such blob");
});

test("a blob is swept an hour after it was last of use", async () => {
  const { put, swap, stored } = await blobsOf("sweep");
  const age = () => stored().map((id) => utimesSync(blobPath(team.hub, "sweep", id), 0, 0));
  const [kept, dropped] = [await put("kept"), await put("dropped"), await put("abandoned")];
  await swap({ kept, dropped });
  age();
  const underWay = await put("under way");
  await swap({ kept });
  expect(stored()).toEqual([kept, dropped, underWay].sort());
  age();
  await swap({ kept });
  expect(stored()).toEqual([kept]);
});
