// The tools that reach beyond the page. They serve only a test, whose lines say what may be reached.
import { z } from "zod";
import { MAIL_CODE, TOTP_CODE } from "../../model/steps/mail";
import { parseValue } from "../../model/value";
import { Text } from "./actions";
import { type BrowserTool, tool } from "./driver";

export const OUTSIDE: BrowserTool[] = [
  tool({
    name: "browser_mail_or_totp",
    description: "Open the mail's link, or get its code or a totp. of: link text, or totp key",
    input: z.object({ what: z.enum(["link", "code", "totp"]), of: z.string().optional() }),
    async run({ what, of }, driver) {
      const named = of ? parseValue(of) : undefined;
      if (what === "link") return void (await driver.perform({ kind: "followLink", named }));
      if (what === "code") await driver.perform({ kind: "mailCode", named });
      else if (named) await driver.perform({ kind: "totp", secret: named });
      else throw new Error("A totp needs its key in of.");
      return { text: `Type {{${what === "code" ? MAIL_CODE : TOTP_CODE}}}.` };
    },
  }),
  tool({
    name: "browser_call",
    description: "Call a function that the line names",
    input: z.object({ name: z.string(), file: z.string(), args: z.array(Text).optional(), as: z.string().optional() }),
    run: ({ args, ...named }, driver) =>
      driver.perform({
        kind: "call",
        ...named,
        args: args?.map((text) => ({ value: parseValue(text), isNumber: String(Number(text)) === text || undefined })),
      }),
  }),
];
