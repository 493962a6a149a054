// The compiled hub is stopped in the middle of an upload. Jobs are in cmd/agent-deploy.test.ts.
import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { getMemoryBlob, getMemoryIndex, putMemoryBlob, swapMemoryIndex } from "../routes/memory";
import { uploadSession } from "../routes/results";
import { clientOf, sessionTar, spawnHub } from "../testing";

const VIDEO = crypto.getRandomValues(new Uint8Array(60_000));
const tarOf = (id) => sessionTar(id, { "video.webm": VIDEO });
const storedIn = (data) => join(data, "projects/default/sessions");

/** Returns once the hub has begun to store the first half. */
async function halfSent({ url, token }, data, id) {
  const bytes = await (await tarOf(id)).bytes();
  const rest = Promise.withResolvers();
  async function* body() {
    yield bytes.subarray(0, 30_000);
    await rest.promise;
    yield bytes.subarray(30_000);
  }
  const status = fetch(`${url}/api/v1/projects/default/sessions/${id}`, {
    method: "PUT",
    headers: { authorization: `Bearer ${token}` },
    body: ReadableStream.from(body()),
  }).then(
    ({ status }) => status,
    () => "cut off",
  );
  while (readdirSync(join(data, "incoming"), { recursive: true }).length < 3) await Bun.sleep(10);
  return { status, sendRest: rest.resolve };
}

test("SIGKILL loses nothing that was acknowledged, and leaves nothing of what was not", async () => {
  using data = tempProject();
  await using first = await spawnHub(data.path);
  const before = clientOf(first.url, first.token);
  await before.call(uploadSession, { params: { id: "whole" }, bytes: await tarOf("whole") });
  const id = `${Bun.SHA256.hash(VIDEO, "hex")}.12345678`;
  const index = { format: 1, files: { manifest: id }, sweptAt: 0 };
  await before.call(putMemoryBlob, { params: { id }, bytes: new Blob([VIDEO]) });
  const { status, sendRest } = await halfSent(first, data.path, "half");
  await before.call(swapMemoryIndex, { body: { index, replaces: null } });
  first.child.kill("SIGKILL");
  await first.child.exited;
  sendRest();
  expect(await status).toBe("cut off");

  await using second = await spawnHub(data.path);
  const after = clientOf(second.url, first.token);
  expect([readdirSync(storedIn(data.path)), readdirSync(join(data.path, "incoming"))]).toEqual([["whole"], []]);
  expect(readFileSync(join(storedIn(data.path), "whole/video.webm"))).toEqual(Buffer.from(VIDEO));
  expect((await after.call(getMemoryIndex)).current.index).toEqual(index);
  expect(await (await after.send(getMemoryBlob, { params: { id } })).bytes()).toEqual(VIDEO);
  const again = await after.call(uploadSession, { params: { id: "half" }, bytes: await tarOf("half") });
  expect(again.isNew).toBe(true);
});

test("SIGTERM shuts the door, and lets an upload that is under way finish", async () => {
  using data = tempProject();
  await using hub = await spawnHub(data.path);
  const { status, sendRest } = await halfSent(hub, data.path, "late");
  hub.child.kill("SIGTERM");
  const isOpen = () => fetch(`${hub.url}/health`, { keepalive: false }).then(Boolean, () => false);
  while (await isOpen()) await Bun.sleep(10);
  sendRest();
  expect([await status, await hub.child.exited]).toEqual([200, 0]);
  expect(readFileSync(join(storedIn(data.path), "late/video.webm"))).toEqual(Buffer.from(VIDEO));
});
