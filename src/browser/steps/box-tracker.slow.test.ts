import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { scriptedAgents } from "../../../tests/support/scripted-agent";

describe("a filmed step's event says where its element was", () => {
  const { play } = scriptedAgents();
  const config = { timeouts: { step: 3_000, quiet: 50 } };
  const boxesOf = async ({ sessionPath }) => {
    const { steps } = await Bun.file(join(sessionPath, "execute_live/result.json")).json();
    return steps.slice(1).map(({ box }) => box && [Math.round(box.x * 1280), Math.round(box.y * 720)]);
  };
  const at = (left, top) => `style="position: absolute; margin: 0; left: ${left}px; top: ${top}px"`;

  test("for an action and a text, but not where that would be a guess", async () => {
    const played = await play({
      site: `<button ${at(100, 50)}>Near</button><p ${at(300, 200)}>Total: $7.90</p><p>Twice</p><p>Twice</p>
        <iframe ${at(600, 400)} srcdoc="<button>Framed</button>"></iframe>`,
      spec: `Click "Near"\nClick "Framed"\nVerify "Twice" is shown\nVerify "Total: $7.40" is shown`,
      config,
      settings: { video: "on" },
    });
    const [near, framed, twice, nearest] = await boxesOf(played);
    expect([played.status, near, framed, twice, nearest[0]]).toEqual(["failed", [100, 50], undefined, undefined, 300]);
  });

  test("after the action has scrolled to it", async () => {
    const played = await play({
      site: `<button ${at(100, 3_000)}>Far</button><div ${at(0, 2_500)}><div style="width: 900px; height: 900px"></div></div>`,
      spec: `Click "Far"`,
      config,
      settings: { video: "on-failure" },
    });
    const [[left, top]] = await boxesOf(played);
    expect([played.failure.reason, left, top >= 0 && top < 720]).toEqual([
      expect.stringContaining("covered"),
      100,
      true,
    ]);
  });
});
