import { expect, test } from "bun:test";
import { Config } from "../base/project/config";
import { Meter } from "./meter";

const { limits } = Config.parse({ agent: { limits: { silence: 2_000 } } }).agent;
const NO_TOKENS = { test: 0, run: 0 };

test("an agent is silent only for the time in which zibby listened", () => {
  const meter = new Meter(limits, false);
  meter.waited(60_000);
  expect(meter.excess(NO_TOKENS)).toBeUndefined();
  for (let look = 0; look < 20; look++) meter.waited(100);
  expect(meter.excess(NO_TOKENS).message).toBe("The agent was silent for 2 s.");
});
