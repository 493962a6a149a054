import { defineCommand } from "citty";
import { wholeNumber } from "../../src/base/cli/flags";
import { show } from "../../src/base/cli/output";
import { counted } from "../../src/base/table";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { getRetention, setRetention } from "../../src/hub/routes/results";
import { megabytes } from "../../src/hub/store/usage";

const keepDaysIn = (text: string): number | null =>
  text === "forever" ? null : wholeNumber(text, "The number of days");

export default defineCommand({
  meta: {
    description: "Show or set how long the project's runs and jobs are kept",
    example: ["zibby hub retention", "zibby hub retention 90", "zibby hub retention forever"],
  },
  args: {
    days: {
      type: "positional",
      required: false,
      description: "A number, or forever. What is older is deleted at once.",
    },
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const days = args.days === undefined ? undefined : keepDaysIn(args.days);
    const { hub } = await connectHub(args);
    const retention = await (days === undefined
      ? hub.call(getRetention)
      : hub.call(setRetention, { body: { keepDays: days } }));
    const { keepDays, usedBytes, quotaBytes } = retention;
    return show(retention, args.json, [
      `The runs and jobs of "${hub.project}" are kept ${keepDays === null ? "for ever" : `for ${counted(keepDays, "day")}`}.`,
      `They take ${megabytes(usedBytes)} of its quota of ${megabytes(quotaBytes)}.`,
    ]);
  },
});
