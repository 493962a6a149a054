import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { blocksOf, PAGES } from "../../scripts/manual/pages";
import { runZibby, tempProject } from "../support/executable";
import { runExported } from "../support/exported";
import { sendMail } from "../support/mail";
import { startMailpit } from "../support/mailpit";
import { freePorts } from "../support/programs";

const [SIGN_UP, NAMING, AUTHENTICATOR] = blocksOf(
  PAGES.find(({ path }) => path === "docs/how-to/mail.md"),
  "text",
);
const KEY = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP";
const html = (body) => new Response(body, { headers: { "content-type": "text/html" } });
const form = (action, ...fields) =>
  `<form method=post action="${action}">${fields.map((name) => `<label>${name} <input name=${name}></label>`).join("")}`;

/** It mails after it has answered, and a link works only in the browser that signed up. */
function shop() {
  const state = { smtp: 0, isSilent: false, addresses: [], secrets: [] };
  const accounts = new Map();
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname, searchParams, origin } = new URL(request.url);
      const sent = request.method === "POST" ? Object.fromEntries(await request.formData()) : undefined;
      const account = accounts.get(request.headers.get("cookie"));
      if (pathname === "/sign-up" && sent) {
        const [token, code] = [
          `k7${crypto.randomUUID().slice(-12)}`,
          String(100_000 + Math.floor(Math.random() * 899_999)),
        ];
        const cookie = `id=${crypto.randomUUID()}`;
        accounts.set(cookie, { token, code });
        state.addresses.push(sent.Email);
        state.secrets.push(token, code);
        const body = `<p>Welcome. Your PIN is ${code}</p><a href="${origin}/confirm?t=${token}">Keep my address</a> <a href="${origin}/">Shop</a>`;
        const message = { to: sent.Email, subject: "Confirm your address", html: body };
        if (!state.isSilent) setTimeout(() => sendMail(state.smtp, message).catch(() => {}), 100);
        return new Response("Look in your inbox", { headers: { "set-cookie": cookie } });
      }
      if (pathname === "/sign-up") return html(`${form("", "Email")}<button>Sign up</button>`);
      if (pathname !== "/confirm") return html(form("", "Code"));
      if (searchParams.get("t") !== account?.token) return html("That link is not yours");
      if (!sent) return html(`${form("", "Code", "PIN")}<button>Confirm</button>`);
      return html([sent.Code, sent.PIN].includes(account.code) ? "Your address is confirmed" : "Wrong code");
    },
  });
  afterAll(() => server.stop(true));
  return Object.assign(state, { url: server.url.origin });
}

const app = shop();
const configFor = (mail, more = {}) => `export default ${JSON.stringify({ baseUrl: app.url, mail, ...more })}`;
const FIXED = `Go to /sign-up\nType "ada@example.com" into "Email"\nClick "Sign up"\nWait for an e-mail to ada@example.com\n${NAMING}\nClick "Confirm"\nVerify "Your address is confirmed" is shown`;

async function run(cwd, ...args) {
  const flags = ["--agent", "none", "--json", "--headless", "--video", "off", "--trace", "off"];
  const { exit, stdout, stderr } = await runZibby(["test", ...args, ...flags], { cwd, env: { TOTP_KEY: KEY } });
  return { exit, said: stdout + stderr, tests: JSON.parse(stdout || "{}").tests };
}

function allWritten(folder) {
  const paths = [...new Bun.Glob("**/*").scanSync({ cwd: folder, dot: true, absolute: true })];
  return paths.map((path) => readFileSync(path, "utf8")).join("\n");
}

test("tests side by side each get their own mail, anew on replay and in exported scripts", async () => {
  [app.smtp] = freePorts(1);
  using project = tempProject({
    ".zibby.config.mjs": configFor({ smtp: app.smtp }),
    "test-specs/a.txt": `${SIGN_UP}\nNo other e-mail is sent to that address within 1 second`,
    "test-specs/b.txt": FIXED,
    "test-specs/c.txt": FIXED,
    "test-specs/d.txt": `Go to /sign-up\nType "ada@example.com" into "Email"\nClick "Sign up"\nGo to /\n${AUTHENTICATOR}`,
  });
  const first = await run(project.path, "--workers", "4");
  expect(first.tests.map(({ failure }) => failure)).toEqual(Array(4).fill(undefined));
  const again = await run(project.path, "test-specs/a.txt", "--verify");
  expect(again.exit, again.said).toBe(0);
  expect(new Set(again.tests[0].lines.map(({ by }) => by))).toEqual(new Set(["recording"]));

  expect((await runZibby(["export", "--out", "out"], { cwd: project.path })).exit).toBe(0);
  const written = allWritten(project.path) + first.said + again.said;
  for (const secret of [...app.secrets, KEY]) expect(written).not.toContain(secret);
  expect(written).toContain("Welcome. Your PIN is …");
  const { devDependencies } = await Bun.file(join(project.path, "out/package.json")).json();
  expect(Object.keys(devDependencies)).toContainValues(["otpauth", "smtp-server", "postal-mime", "htmlparser2"]);
  expect(await runExported(join(project.path, "out"), { TOTP_KEY: KEY })).toEqual(Array(4).fill("passed"));
  expect(new Set(app.addresses.filter((address) => address !== "ada@example.com")).size).toBe(4);
});

test("a Mailpit is read, by the script too, and its older mail does not count", async () => {
  await using mailpit = await startMailpit();
  app.smtp = mailpit.smtpPort;
  using project = tempProject({
    ".zibby.config.mjs": configFor({ mailpit: mailpit.url }),
    "test-specs/b.txt": FIXED,
  });
  const sound = await run(project.path, "--verify");
  expect(sound.exit, sound.said).toBe(0);
  const brief = configFor({ mailpit: mailpit.url }, { timeouts: { wait: 3_000 } });
  await Bun.write(join(project.path, ".zibby.config.mjs"), brief);
  await runZibby(["export", "--out", "out"], { cwd: project.path });

  app.isSilent = true;
  const { tests } = await run(project.path);
  expect(tests[0]).toMatchObject({
    status: "failed",
    failure: { file: "test-specs/b.txt", line: 4, reason: "No such e-mail came for ada@example.com in 3 s." },
  });
  expect(await runExported(join(project.path, "out"))).toEqual([expect.stringContaining("No such e-mail came")]);
  app.isSilent = false;
});

test("a busy port, a missing inbox and a key that is none each get one message", async () => {
  using project = tempProject({
    ".zibby.config.mjs": configFor({ smtp: Number(new URL(app.url).port) }),
    "test-specs/a.txt": SIGN_UP,
  });
  const busy = await run(project.path);
  expect([busy.exit, busy.said]).toEqual([
    3,
    expect.stringMatching(/\.zibby\.config\.mjs: mail\.smtp: port \d+ is in use/),
  ]);

  using bare = tempProject({
    "a.txt": 'Open /\nOpen the link in the e-mail\nType the one-time code for "no key!" into "Code"',
  });
  const { exit, stdout } = await runZibby(["lint", "a.txt"], { cwd: bare.path });
  expect(stdout).toMatch(/a\.txt:2 .*no inbox is set up/);
  expect(stdout).toMatch(/a\.txt:3 .*key for the one-time code is not valid/s);
  expect(exit).toBe(3);
});
