import { describe, expect, test } from "bun:test";
import { hideLiterals } from "../runner/literals";
import { credentialsInBody, credentialsInHeader, withoutCredential } from "./credentials";
import { Secrets, withLiterals } from "./secrets";

const GENERATED = "9f8e7d6c5b4a39281706";

function after(credentials) {
  const secrets = new Secrets();
  secrets.addCredentials(credentials);
  return secrets;
}

function ofSpec(lines, data = {}) {
  const test = { lines: lines.map((text, line) => ({ file: "a.txt", line, text, section: "step" })), data, asides: [] };
  return hideLiterals(test, new Secrets());
}

describe("a header", () => {
  test.each([
    ["Cookie", "lang=en; sid=letters-only-value", "letters-only-value"],
    ["Cookie", `visitor=${GENERATED}`, GENERATED],
    ["Cookie", "connect.sid=s%3Aabc123.x%2By", "s:abc123.x+y"],
    ["Cookie", `store=${encodeURIComponent('{"theme":"dark","access_token":"abc123def"}')}`, "abc123def"],
    ["Set-Cookie", "app=qwerty7; Path=/; HttpOnly", "qwerty7"],
    ["Authorization", "Bearer correct-horse", "correct-horse"],
    ["Authorization", "Token letmein", "letmein"],
    ["X-API-Key", "abc123def", "abc123def"],
    ["X-CSRFToken", "abc123def", "abc123def"],
    ["X-Functions-Key", GENERATED, GENERATED],
    ["Location", "/in#access_token=abc123def&expires=60", "abc123def"],
  ])("%s: %s gives a secret", (name, value, secret) => {
    expect(after(credentialsInHeader({ name, value })).redact(`"${secret}"`)).toMatch(/^"\{\{SEEN_\w+\}\}"$/);
  });

  test.each([
    ["Cookie", "lang=en; theme=contrast; zone=America/Los_Angeles; seen=2026-01-05; user=ada@example.com; n=1024"],
    ["Cookie", `next=${encodeURIComponent("/orders/2026-summer")}; name=Ada%20Lovelace; tab=order-history`],
    ["Set-Cookie", "sid=deleted; HttpOnly"],
    ["Authorization", "Bearer undefined"],
    ["Referer", "http://shop.test/?tab=orders&code=SUMMER24&key=PROJ-1234&newsid=20260105"],
    [":authority", "shop.example.com:8443"],
  ])("%s: %s gives none", (name, value) => {
    expect(credentialsInHeader({ name, value })).toEqual([]);
  });

  test("loses even its ordinary values where it stands itself", () => {
    const masked = (name, value) => withoutCredential({ name, value }, () => "*");
    expect(masked("Cookie", "sid=42; pad=YQ==")).toBe("sid=*; pad=*");
    expect(masked("Set-Cookie", "sid=42; Path=/\nlang=en")).toBe("sid=*; Path=/\nlang=*");
    expect(masked("Authorization", "Basic YTpi")).toBe("Basic *");
    expect(masked("Access-Control-Allow-Credentials", "true")).toBe("true");
  });
});

test("a login's response gives its tokens, and a list of translations gives nothing", () => {
  const jwt = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOjF9.c2ln";
  const response = { token_type: "Bearer", refreshToken: "r-123456", data: { whatever: jwt }, author: "ada_1815" };
  expect(credentialsInBody(JSON.stringify(response)).map(({ value }) => value)).toEqual(["r-123456", jwt]);
  expect(credentialsInBody('{"password":"Password","forgotPassword":"Forgot your password?"}')).toEqual([]);
});

test.each([
  ["/reset?reset_token=abc123def.", "/reset?reset_token={{SEEN_TOKEN}}."],
  ["/a?x=1&amp;api_key=letmein and letmein", "/a?x=1&amp;api_key={{SEEN_TOKEN}} and letmein"],
  [`/cb?code=${GENERATED}`, "/cb?code={{SEEN_TOKEN}}"],
  [`/password/reset/${GENERATED}/`, "/password/reset/{{SEEN_TOKEN}}/"],
  ["http://ann:sesame@shop.test/sesame", "http://ann:{{SEEN_TOKEN}}@shop.test/sesame"],
  [`/orders/${GENERATED}?page=2`, `/orders/${GENERATED}?page=2`],
  [`/assets/reset/app-${GENERATED}.css`, `/assets/reset/app-${GENERATED}.css`],
])("the address %s", (address, masked) => {
  expect(new Secrets().redactPage(address)).toBe(masked);
});

test("a cookie that repeats what the test supplied hides nothing", () => {
  const secrets = ofSpec(['Search for "blue-lamp-2000"']);
  secrets.addGiven("tester_4711");
  secrets.addCredentials(credentialsInHeader({ name: "cookie", value: "last=blue-lamp-2000; who=tester_4711" }));
  expect(secrets.size).toBe(0);
});

describe("what a spec spells out", () => {
  test.each([
    'Type "hunter2!" into the Password field',
    'Log in as "ada" with password "hunter2!"',
    "Get past the door as ada, whose password is hunter2!",
    'Somehow put "hunter2!" into the new password box',
    'Melde dich mit dem Passwort "hunter2!" an',
    "Open /invite?token=hunter2%21",
  ])("is masked before its line runs, and can be put back: %s", (line) => {
    const secrets = ofSpec([line]);
    const masked = secrets.redact(line);
    expect(masked).not.toContain("hunter2");
    expect(withLiterals(masked, secrets.literals)).toBe(line);
    expect(secrets.exceptLiterals.redact(line)).toBe(line);
  });

  test("a name that merely stands near the word is no password", () => {
    expect(ofSpec(['Introduce yourself as "Ada Lovelace" with the password {{PW}}']).size).toBe(0);
  });

  test("two passwords get two names, from test data too", () => {
    const secrets = ofSpec(['Type "first-1" into "New password"'], { Password: "second-2" });
    expect(secrets.redact("second-2 first-1")).toBe("{{SPEC_PASSWORD}} {{SPEC_PASSWORD_2}}");
  });

  test.each(["a", "wrong", "password", "123"])("the password %j leaves ordinary text alone", (word) => {
    const secrets = ofSpec([`Type "${word}" into the password field`]);
    const text = "Enter a password: the wrong one has 123 letters";
    expect(secrets.redact(text)).toBe(text);
    for (const given of [word, `pw=${word}&x=1`, `{"pw":"${word}"}`, `| ada | ${word} |`, `fill(\\"${word}\\")`])
      expect(secrets.redact(given)).toBe(given.replace(new RegExp(`\\b${word}\\b`), "{{SPEC_PASSWORD}}"));
  });

  test("a common word that a line runs into its sentence is masked there", () => {
    const secrets = ofSpec(["Get in with sesame at the door"]);
    secrets.addPassword("sesame", { isLiteral: true });
    expect(secrets.redact("Get in with sesame at the door")).toBe("Get in with {{SPEC_PASSWORD}} at the door");
  });
});
