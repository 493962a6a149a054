import { expect, test } from "bun:test";
import { parseAge, parsePeriod } from "./period";

const NOW = Date.parse("2026-03-31T12:00:00Z");
const iso = (given) => Object.values(parsePeriod(given, NOW)).map((ms) => ms && new Date(ms).toISOString());

test.each([
  ["2026-03-01", "2026-03-31", "2026-03-01T00:00:00.000Z", "2026-04-01T00:00:00.000Z"],
  ["2028-02-29", "2028-02-29", "2028-02-29T00:00:00.000Z", "2028-03-01T00:00:00.000Z"],
  ["2026-12", "2026-12", "2026-12-01T00:00:00.000Z", "2027-01-01T00:00:00.000Z"],
  ["2026-03-01T08:30", "2026-03-01 09:00:15.250Z", "2026-03-01T08:30:00.000Z", "2026-03-01T09:00:15.250Z"],
  ["2026-03-01T01:00+02:00", undefined, "2026-02-28T23:00:00.000Z", undefined],
  ["1w", "12h", "2026-03-24T12:00:00.000Z", "2026-03-31T00:00:00.000Z"],
])("--since %s --until %s", (since, until, start, end) => {
  expect(iso({ since, until })).toEqual([start, end]);
});

test.each([
  ["03/04/2026", "day and month could be either way round"],
  ["3.4.26", "day and month could be either way round"],
  ["2026", "a bare number"],
  ["3m", "minutes or months"],
  ["2026-02-30", "not on the calendar"],
  ["2026-13", "not on the calendar"],
  ["2026-03-01T25:00", "not on the calendar or the clock"],
  ["yesterday", "not a date"],
  ["2026-03-01T10:00 CST", "not a date"],
])("%s is refused, with its cause", (since, cause) => {
  expect(() => parsePeriod({ since }, NOW)).toThrow(new RegExp(`^--since ".*" .*${cause}`));
});

test("a period must not end before it starts", () => {
  expect(() => parsePeriod({ since: "2026-03-02", until: "2026-03-01" }, NOW)).toThrow("is not before --until");
});

test("an age needs a unit", () => {
  expect(parseAge("90d", "--max-age")).toBe(90 * 86_400_000);
  expect(() => parseAge("90", "--max-age")).toThrow('--max-age "90" has no unit.');
  expect(() => parseAge("-1d", "--max-age")).toThrow("is not an age");
});
