import { messageOf, ZibbyError } from "../base/errors";
import { hasTag, type Test } from "../model/test";
import { isFileTest } from "./test-files/model";

export type Selection = { grep?: string; tags: string[]; skipTags: string[] };

function patternOf(grep: string): RegExp {
  try {
    return new RegExp(grep, "i");
  } catch (error) {
    throw new ZibbyError(
      `--grep ${grep}: ${messageOf(error)}.`,
      "Put a backslash before a sign that stands for itself.",
    );
  }
}

/** The tests that `--grep`, `--tag` and `--skip-tag` leave. To leave none is an error, or a typo would pass. */
export function select(tests: Test[], { grep, tags, skipTags }: Selection): Test[] {
  const pattern = grep === undefined ? undefined : patternOf(grep);
  const names = (test: Test): string[] => [test.title, test.id, ...test.tags.map((tag) => `@${tag}`)];
  const chosen = tests.filter(
    (test) =>
      // Nobody knows the title and tags of a file that does not load, so it may be one of those wanted.
      (isFileTest(test) && test.program.fault) ||
      ((!pattern || names(test).some((name) => pattern.test(name))) &&
        (tags.length === 0 || tags.some((tag) => hasTag(test, tag))) &&
        !skipTags.some((tag) => hasTag(test, tag))),
  );
  if (chosen.length > 0) return chosen;
  const known = [...new Set(tests.flatMap((test) => test.tags))].sort().map((tag) => `@${tag}`);
  throw new ZibbyError(
    `--grep, --tag and --skip-tag leave none of the ${tests.length} tests.`,
    `--grep reads titles, paths and tags. ${known.length ? `The tags are ${known.join(", ")}.` : "No test has a tag."}`,
  );
}
