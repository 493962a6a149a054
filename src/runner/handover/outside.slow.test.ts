import { afterAll, expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { sendMail } from "../../../tests/support/mail";
import { freePorts } from "../../../tests/support/programs";
import { scriptedAgents } from "../../../tests/support/scripted-agent";
import { serveInbox } from "../../browser/portable/serve-inbox";

const { play, project } = scriptedAgents();
const [port] = freePorts(1);
const inbox = await serveInbox(port, SMTPServer, PostalMime);
const codes = [];
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  async fetch(request) {
    const { pathname, searchParams, origin } = new URL(request.url);
    if (pathname === "/") {
      codes.push(String(481_902 + codes.length));
      const text = `Your code is ${codes.at(-1)}\n${origin}/confirm/k3J9xq${codes.length}`;
      await sendMail(port, { to: "ada@example.com", subject: "Welcome", text });
    }
    const said = searchParams.get("code") === codes.at(-1) ? "Accepted" : "";
    const page = `<form><label>Code <input name=code></label></form>${said}`;
    return new Response(page, { headers: { "content-type": "text/html" } });
  },
});
afterAll(() => Promise.all([app.stop(true), inbox.close()]));
const config = { baseUrl: app.url.href, mail: { mailpit: inbox.url } };

test("an agent reads mail without seeing its secrets, and its replay takes them anew", async () => {
  const spec = `Open the app
    Some "Welcome" mail ought to turn up over at ada@example.com
    Go wherever the email points
    Prove ownership using whatever code was mailed
    Somehow put an authenticator code in, the key being "JBSWY3DPEHPK3PXP"
    Verify "Accepted" is shown`;
  const shared = { name: "mail", site: "", config, spec, settings: { recordings: "use" as const } };
  const played = await play({
    ...shared,
    claims: { 2: { that: "mail", expected: "ada@example.com | Welcome" } },
    async agent({ call }) {
      expect(await call("check", { that: "mail", expected: "ada@example.com", finish: 2 })).toContain("not settled");
      expect(await call("mail_or_totp", { what: "link" })).toContain("does not ask you");
      await call("check", { that: "mail", expected: "ada@example.com | Welcome", finish: 2 });
      await call("mail_or_totp", { what: "link", finish: 3 });
      expect(await call("mail_or_totp", { what: "code", finish: 4 })).toContain("not settled");
      await call("type", { target: 'textbox "Code"', text: "{{mail code}}", submit: true, finish: 4 });
      await call("mail_or_totp", { what: "totp", of: "JBSWY3DPEHPK3PXP" });
      await call("type", { target: 'textbox "Code"', text: "{{one-time code}}", finish: 5 });
    },
  });
  expect(played.status, played.heard.join("\n")).toBe("passed");
  expect(played.heard.join()).not.toMatch(/481902|k3J9xq/);
  const replayed = await play(shared);
  expect([replayed.failure, replayed.lines.at(3).by, codes.length]).toEqual([undefined, "recording", 2]);
});

test("an agent calls only the function that its line spells out", async () => {
  writeFileSync(
    join(project.path, "own.ts"),
    "export const show = (page, text) => page.setContent(text); export const other = show;",
  );
  const spec = 'Open the app\nMake it look right\nLet show, kept over in own.ts, loose on "Hi"';
  const show = { name: "show", file: "own.ts", args: ["Hi"] };
  const played = await play({
    site: "<p>Shop</p>",
    spec,
    async agent({ call }) {
      expect(await call("call", show)).toContain("does not ask you");
      await call("press_key", { key: "Tab", finish: 2 });
      expect(await call("call", { ...show, name: "other" })).toContain('does not name "other"');
      expect(await call("call", { ...show, args: ["Paid"] })).toContain('does not name "Paid"');
      await call("call", { ...show, finish: 3 });
    },
  });
  expect(played.status, played.heard.join("\n")).toBe("passed");
});
