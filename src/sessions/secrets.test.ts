import { describe, expect, test } from "bun:test";
import { Secrets } from "./secrets";

function secretsOf(values) {
  const secrets = new Secrets();
  for (const [name, value] of Object.entries(values)) secrets.add(name, value);
  return secrets;
}

const json = (text) => JSON.stringify(text).slice(1, -1);
const eachUnit = (spell) => (text) => text.replace(/[^a-z\d]/gi, (unit) => spell(unit.charCodeAt(0)));
const ESCAPES = {
  plain: (text) => text,
  json,
  "ASCII-only JSON": eachUnit((code) => `\\u${code.toString(16).padStart(4, "0")}`),
  percent: encodeURIComponent,
  "lower-case percent": (text) => encodeURIComponent(text).replace(/%../g, (byte) => byte.toLowerCase()),
  form: (text) => new URLSearchParams({ q: text }).toString().slice(2),
  html: Bun.escapeHTML,
};
const PASSWORD = `p"a&s's <w>\\ö+%41/€🔑?`;

describe("escapes", () => {
  const secrets = secretsOf({ PW: PASSWORD });
  const pairs = Object.keys(ESCAPES).flatMap((inner) => Object.keys(ESCAPES).map((outer) => [inner, outer]));

  test.each(pairs)("%s inside %s", (inner, outer) => {
    expect(secrets.redact(`a=${ESCAPES[outer](ESCAPES[inner](PASSWORD))}&b`)).toBe("a={{PW}}&b");
  });

  test("three layers", () => {
    expect(secrets.redact(json(json(json(PASSWORD))))).toBe("{{PW}}");
    expect(secrets.redact(json(json(Bun.escapeHTML(PASSWORD))))).toBe("{{PW}}");
  });

  test("a different escape for each character", () => {
    const mixed = `%70&quot;\\u0061%2526s&#39;s+&#x3C;w&gt;%5c&ouml;%2B%2541\\/%E2%82%ac&#128273;?`;
    expect(secrets.redact(mixed)).toBe("{{PW}}");
  });

  test("line ends as a form sends them and as a page shows them", () => {
    expect(secretsOf({ KEY: "one\ntwo" }).redact("one%0D%0Atwo, one two")).toBe("{{KEY}}, {{KEY}}");
  });

  test("a near miss is left alone", () => {
    const text = encodeURIComponent(PASSWORD.replace("w", "v"));
    expect(secrets.redact(text)).toBe(text);
  });
});

describe("encodings", () => {
  const secrets = secretsOf({ PW: PASSWORD });

  test.each(["base64", "base64url", "hex"])("%s, alone and at any alignment", (encoding) => {
    expect(secrets.redact(Buffer.from(PASSWORD).toString(encoding))).toBe("{{PW}}");
    for (const around of ["u", "us", "use"]) {
      const encoded = Buffer.from(around + PASSWORD + around).toString(encoding);
      expect(secrets.redact(encodeURIComponent(encoded))).toMatch(/^[^{]{1,6}\{\{PW\}\}[^{]{1,12}$/);
    }
  });

  test("JSON inside base64, as in a token", () => {
    expect(secrets.redact(Buffer.from(JSON.stringify({ PASSWORD })).toString("base64url"))).toContain("{{PW}}");
  });
});

describe("a short secret", () => {
  const secrets = secretsOf({ PIN: "1234" });

  test.each(["1234", "pin=1234&", "a\\n1234", "pin%3D1234%26", "pin%253D1234"])("is replaced in %s", (text) => {
    expect(secrets.redact(text)).toBe(text.replace("1234", "{{PIN}}"));
  });

  test.each(["12345", "01234", "é1234", btoa("ann:12345")])("is left in %s", (text) => {
    expect(secrets.redact(text)).toBe(text);
  });

  test.each(["al", "ann", "anna"])("is replaced in the HTTP login of %s", (user) => {
    expect(secrets.redact(btoa(`${user}:1234`))).toEndWith("{{PIN}}");
  });
});

test("the longest secret wins, and overlapping secrets both go", () => {
  const secrets = secretsOf({ SHORT: "hunter22", LONG: "my-hunter22-key", NEXT: "22-and-more" });
  expect(secrets.redact("my-hunter22-key hunter22")).toBe("{{LONG}} {{SHORT}}");
  expect(secrets.redact("hunter22-and-more")).toBe("{{SHORT}}{{NEXT}}");
});

test("redacting twice changes nothing, even when a name holds a secret", () => {
  const secrets = secretsOf({ password: "password", PIN: "1234", test_user: "test" });
  const once = secrets.redact("password1234 test");
  expect(once).toBe("{{password}}{{PIN}} {{test_user}}");
  expect(secrets.redact(once)).toBe(once);
});

test("a text that reads in very many ways still ends", () => {
  const text = "\\".repeat(500);
  expect(secretsOf({ PW: `${"\\".repeat(30)}x` }).redact(text)).toBe(text);
});

test("a secret as long as a certificate", () => {
  const token = Buffer.from(crypto.getRandomValues(new Uint8Array(3000))).toString("base64");
  expect(secretsOf({ TOKEN: token }).redact(`t=${encodeURIComponent(token)};`)).toBe("t={{TOKEN}};");
});

test("blank and repeated values are not counted", () => {
  expect(secretsOf({ EMPTY: "", BLANK: " ", A: "hunter22", B: "hunter22" }).size).toBe(1);
});

test("redactJson copies, and spares keys, numbers and kept values", () => {
  const event = { status: "failed", failed: [{ text: "it failed" }, 1234, null] };
  expect(secretsOf({ PW: "failed", PIN: "1234" }).redactJson(event, (key) => key === "status")).toEqual({
    status: "failed",
    failed: [{ text: "it {{PW}}" }, 1234, null],
  });
  expect(event.failed[0].text).toBe("it failed");
});
