import { afterAll, describe, expect, test } from "bun:test";
import { z } from "zod";
import { ZibbyError } from "../errors";
import { Listener } from "./listener";
import { LONGEST_REPLY } from "./tool";
import { Toolbox } from "./toolbox";

const Input = z.object({ a: z.number().optional(), b: z.number().optional() });
const tool = (name, run) => ({ name, description: name, input: Input, run });

/** `slow` answers once it is released. */
function slowBox(options = {}) {
  const [log, gate] = [[], Promise.withResolvers()];
  const slow = tool("slow", async () => {
    log.push("slow began");
    await gate.promise;
    log.push("slow ended");
    return { text: "slow answer" };
  });
  const quick = tool("quick", async () => {
    log.push("quick");
    return { text: "quick answer" };
  });
  return { box: new Toolbox([slow, quick], options), log, release: gate.resolve };
}

describe("calls", () => {
  test("run one at a time, in the order in which they came", async () => {
    const { box, log, release } = slowBox();
    const replies = Promise.all([box.call("slow", {}), box.call("quick", {})]);
    await Bun.sleep(10);
    expect([log, box.isBusy]).toEqual([["slow began"], true]);
    release();
    await box.drained();
    expect([log, box.isBusy]).toEqual([["slow began", "slow ended", "quick"], false]);
    expect(await replies).toEqual([{ text: "slow answer" }, { text: "quick answer" }]);
  });

  test("a slow one says to call again, and runs once however its arguments are ordered", async () => {
    const records = [];
    const { box, log, release } = slowBox({ patienceMs: 10, afterCall: (record) => records.push(record) });
    expect((await box.call("slow", { a: 1, b: 2 })).text).toContain("Call again");
    expect((await box.call("slow", { a: 1, b: 2 })).text).toContain("Call again");
    release();
    expect(await box.call("slow", { b: 2, a: 1 })).toEqual({ text: "slow answer" });
    expect(log).toEqual(["slow began", "slow ended"]);
    expect(records).toMatchObject([{ tool: "slow", arguments: { a: 1, b: 2 }, result: "slow answer" }]);

    await box.call("slow", { a: 1, b: 2 });
    expect(records).toHaveLength(2);
  });

  test("another call is refused until the slow one's answer has been handed over", async () => {
    const { box, log, release } = slowBox({ patienceMs: 10 });
    const [, queued] = await Promise.all([box.call("slow"), box.call("quick")]);
    expect(queued).toEqual({ text: expect.stringMatching(/quick was not run.*still working/), isError: true });
    release();
    expect(await box.call("quick")).toEqual({
      text: expect.stringMatching(/quick was not run.*\nslow answer/),
      isError: true,
    });
    expect(log).not.toContain("quick");
    expect(await box.call("quick")).toEqual({ text: "quick answer" });
  });

  test("a bad call is answered in words, and the next one still runs", async () => {
    const broken = tool("broken", () => {
      throw new ZibbyError("It broke.", "Mend it.");
    });
    const box = new Toolbox([broken, tool("fine", async () => ({ text: "ok" }))]);
    expect(await box.call("broken")).toEqual({ text: "Error: It broke. Mend it.", isError: true });
    expect((await box.call("other")).text).toBe("Error: There is no tool other. The tools are broken, fine.");
    expect((await box.call("fine", { a: "one" })).text).toMatch(/^Error: The arguments of fine are wrong: a\b/);
    expect(await box.call("fine")).toEqual({ text: "ok" });
  });

  test("what beforeCall throws keeps the tool from running", async () => {
    const { box, log } = slowBox({
      beforeCall() {
        throw new Error("Enough.");
      },
    });
    expect([await box.call("quick"), log]).toEqual([{ text: "Error: Enough.", isError: true }, []]);
  });
});

describe("the whole JSON-RPC reply", () => {
  const listener = new Listener();
  afterAll(() => listener[Symbol.asyncDispose]());

  async function overHttp(box, name = "say") {
    using endpoint = listener.open(box);
    const response = await fetch(endpoint.url, {
      method: "POST",
      headers: {
        authorization: `Bearer ${endpoint.token}`,
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: crypto.randomUUID(), method: "tools/call", params: { name } }),
    });
    const body = await response.text();
    const [{ text }, image] = JSON.parse(body).result.content;
    return { bytes: Buffer.byteLength(body), text, image };
  }
  const saying = (reply, options) => new Toolbox([tool("say", async () => reply)], options);
  const picture = (length) => ({ data: "A".repeat(length), mimeType: "image/webp" });

  describe.each([
    ["letters", "abc "],
    ["multi-byte text", "語é😀"],
    ["quotes and newlines", '"\n\\'],
    ["control characters", "\x01"],
  ])("of %s", (_, piece) => {
    const whole = piece.repeat(40_000);
    test.each([0, 28_000])("with %d bytes of picture uses its 30 kB and no more", async (length) => {
      const image = length ? picture(length) : undefined;
      const reply = await overHttp(saying({ text: whole, image }));
      const [kept, note] = reply.text.split("\n… ");
      expect(reply.bytes).toBeWithin(LONGEST_REPLY - 1_000, LONGEST_REPLY);
      expect(whole.startsWith(kept) && kept.isWellFormed()).toBe(true);
      expect(note).toContain("was cut");
      expect(reply.image?.data).toBe(image?.data);
    });
  });

  test("is left whole where it fits", async () => {
    const text = "a".repeat(29_000);
    expect((await overHttp(saying({ text }))).text).toBe(text);
  });

  test("leaves out a picture that cannot fit, and says so", async () => {
    const { bytes, text, image } = await overHttp(saying({ text: "Saved.", image: picture(40_000) }));
    expect(bytes).toBeLessThan(LONGEST_REPLY);
    expect([text, image]).toEqual([expect.stringMatching(/^Saved\.\n.*picture was too large/), undefined]);
  });

  test("is capped when it is an error, or an earlier call's answer", async () => {
    expect((await overHttp(saying({}), '"'.repeat(40_000))).bytes).toBeLessThan(LONGEST_REPLY);

    const late = Promise.withResolvers();
    const box = saying(late.promise, { patienceMs: 10 });
    await box.call("say");
    late.resolve({ text: "a".repeat(40_000) });
    expect((await overHttp(box, "b".repeat(1_000))).bytes).toBeLessThan(LONGEST_REPLY);
  });

  test("is redacted before it is cut, so no half of a secret is left", async () => {
    const redact = (text) => text.replaceAll("hunter2-hunter2", "{{PASSWORD}}");
    expect((await overHttp(saying({ text: "hunter2-hunter2".repeat(5_000) }, { redact }))).text).not.toContain("hu");
  });
});
