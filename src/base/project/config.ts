import type { devices } from "playwright-core";
import { z } from "zod";
import { isCodePage } from "../decode";
import { nearestTo } from "../did-you-mean";
import { CLI_NAMES } from "./agent-names";
import { Prices } from "./prices";

export { CONFIG_FILE } from "./root";
export const DEFAULT_VIEWPORT = { width: 1280, height: 720 };
/** Timers fire at once when asked to wait longer than this. */
const LONGEST_TIMER = 2 ** 31 - 1;

function suggest(wrong: string, known: string[]): string | undefined {
  const nearest = nearestTo(wrong, known);
  return nearest && `did you mean "${nearest}"?`;
}

/** An object that refuses unknown keys, and offers the nearest known one. */
export function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const describe = (key: string): string =>
    `unknown key "${key}" (${suggest(key, known) ?? `the keys are ${known.join(", ")}`})`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? issue.keys.map(describe).join(", ") : undefined),
  });
}

export function knownDevices(): typeof devices {
  // Loading Playwright takes a tenth of a second, which a config without a device should not pay.
  return require("playwright-core").devices;
}

function acceptedByIntl(locale?: string, timeZone?: string): boolean {
  try {
    new Intl.DateTimeFormat(locale, { timeZone });
    return true;
  } catch {
    return false;
  }
}

const Text = z.string().min(1, "must not be empty");
export const Milliseconds = z.int().positive().max(LONGEST_TIMER);
const Pixels = z.int().positive().max(8192);
const Address = z.url({
  protocol: /^https?$/,
  error: "expected an address such as http://localhost:3000",
  abort: true,
});
const Origin = Address.refine(
  (text) => new URL(text).href === `${new URL(text).origin}/` && !text.includes("*"),
  "expected an origin such as https://staging.example.com, with no path or wildcard",
).overwrite((text) => new URL(text).origin);
const BranchAddress = z
  .string()
  .refine(
    (text) =>
      Address.safeParse(text.replaceAll("{branch}", "a")).success && !/[{}]/.test(text.replaceAll("{branch}", "")),
    "expected an address such as https://{branch}.preview.example.com",
  );
const HeaderName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "is not a header name");
const HeaderValue = z.string().regex(/^[^\r\n\0]*$/, "a header's value must be on one line");
const Device = z.string().refine((name) => Object.hasOwn(knownDevices(), name), {
  error: ({ input }) => {
    const advice = suggest(String(input), Object.keys(knownDevices()));
    return `unknown device "${input}" (${advice ?? `use one of Playwright's names, such as "Pixel 7"`})`;
  },
});

const Viewport = section({ width: Pixels, height: Pixels });

export const ENGINES = ["chromium", "firefox"] as const;
export type Engine = (typeof ENGINES)[number];

/** A word alone names a browser, or a device that Chromium emulates. */
function spelledOut(entry: unknown): unknown {
  if (typeof entry !== "string") return entry;
  const isEngine = /^(chrom|firefox|webkit|safari|edge)/i.test(entry) || suggest(entry, [...ENGINES]);
  return isEngine ? { browser: entry } : { device: entry };
}

const BrowserEntry = section({
  name: Text.optional(),
  browser: z.enum(ENGINES).default("chromium"),
  device: Device.optional(),
  viewport: Viewport.optional(),
  path: Text.optional(),
  args: z.array(Text).optional(),
});
export type BrowserEntry = z.infer<typeof BrowserEntry>;

/** Such as "firefox", "chromium Pixel 7" or "firefox 800x600". `commonDevice` is the config's own `device`. */
export function nameOfBrowser({ name, browser, device, viewport }: BrowserEntry, commonDevice?: string): string {
  const size = viewport && `${viewport.width}x${viewport.height}`;
  return name ?? [browser, device ?? commonDevice, size].filter(Boolean).join(" ");
}

const Browsers = z
  .array(z.preprocess(spelledOut, BrowserEntry))
  .refine(
    (entries) => new Set(entries.map((entry) => nameOfBrowser(entry))).size === entries.length,
    "results could not tell two of them apart: give one a name",
  );

/** `NAME: process.env.NAME` may be undefined. That is an error only for a test that uses the variable. */
const Variables = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()], "expected text, a number or a boolean").optional())
  .transform((values): Record<string, string> => {
    const set = Object.entries(values).filter(([, value]) => value !== undefined);
    return Object.fromEntries(set.map(([name, value]) => [name, String(value)]));
  });

const CodePage = z
  .string()
  .refine((name): boolean => isCodePage(name), 'expected a code page such as "windows-1252" or "macintosh"');

export const Capture = z.enum(["on", "off", "on-failure"]);
export type Capture = z.infer<typeof Capture>;

const Cli = section({ model: Text.optional(), args: z.array(Text).optional() }).optional();

const Agent = section({
  provider: z.enum([...CLI_NAMES, "external", "none"]).optional(),
  cursor: Cli,
  claude: Cli,
  codex: Cli,
  gemini: Cli,
  origins: z.array(Origin).default([]),
  limits: section({
    time: Milliseconds.optional(),
    silence: Milliseconds.default(180_000),
    calls: z.int().positive().default(150),
    tokens: z.int().positive().default(2_000_000),
    runTokens: z.int().positive().default(20_000_000),
  }).prefault({}),
});

const WebServer = section({
  command: Text,
  url: Address,
  cwd: Text.optional(),
  env: Variables.default({}),
  timeout: Milliseconds.default(60_000),
  reuse: z.boolean().optional(),
});
export type WebServer = z.infer<typeof WebServer>;

const Hooks = section({
  beforeAll: Text.optional(),
  afterAll: Text.optional(),
  beforeEach: Text.optional(),
  afterEach: Text.optional(),
  timeout: Milliseconds.default(120_000),
});

const LoginName = z.string().regex(/^[\w-]+$/, "a login's name holds only letters, digits, - and _");
const LoginConfig = section({
  spec: Text.optional(),
  manual: Text.optional(),
  storageState: Text.optional(),
  check: Text.optional(),
  maxAge: z.int().positive().optional(),
}).refine(
  ({ spec, manual, storageState }) => [spec, manual, storageState].filter(Boolean).length === 1,
  "needs exactly one of spec, manual and storageState",
);
export type LoginConfig = z.infer<typeof LoginConfig>;

const Host = z
  .string()
  .regex(/^[\w*.-]+(:[\d*]+)?$/, "expected a host such as shop.example.com, *.vercel.app or localhost:3000")
  .toLowerCase();

const Mail = section({ smtp: z.int().min(1).max(65_535).optional(), mailpit: Address.optional() }).refine(
  ({ smtp, mailpit }) => (smtp === undefined) !== (mailpit === undefined),
  "needs exactly one of smtp and mailpit",
);

export const Config = section({
  agent: Agent.prefault({}),
  recordings: section({
    judgements: z
      .literal("undecided", 'can only be "undecided": a line that nobody looked at does not pass')
      .optional(),
  }).prefault({}),
  memory: section({ hosts: z.record(Host, z.array(Host)).default({}), prices: z.prefault(Prices, {}) }).prefault({}),
  hub: section({ project: Text.optional(), sync: z.boolean().default(true) }).prefault({}),
  memorySync: section({ remote: Text.nullable().default(null) }).prefault({}),
  models: z.record(Text, Text).default({}),
  agents: z.record(Text, Text).default({}),
  context: section({ filenames: z.array(Text).optional(), discovery: z.record(Text, Text).optional() }).prefault({}),
  // Kept as they are, since they hold functions. They are checked where they are used.
  skills: z
    .record(
      Text,
      z.custom<object>((skill) => typeof Object(skill).id === "string", "expected a skill, with an id"),
    )
    .default({}),
  recursionLimit: z.int().positive().optional(),
  concurrency: z.int().positive().optional(),
  strategyAbortTimeoutMs: Milliseconds.optional(),
  baseUrl: Address.optional(),
  branches: z.record(Text, BranchAddress.optional()).default({}),
  variables: Variables.default({}),
  secrets: z.array(Text).default([]),
  preconditions: z.record(Text, Text).default({}),
  codePage: CodePage.optional(),
  logins: z.record(LoginName, LoginConfig).default({}),
  workers: z.int().positive().optional(),
  retries: z.int().nonnegative().default(0),
  webServer: z.preprocess((given) => [given].flat(), z.array(WebServer)).default([]),
  mail: Mail.optional(),
  hooks: Hooks.prefault({}),
  watch: z.array(Text).default([]),
  sessions: section({
    keep: z.int().nonnegative().default(100),
    days: z.number().nonnegative().default(7),
  }).prefault({}),
  timeouts: section({
    step: Milliseconds.default(5_000),
    wait: Milliseconds.default(30_000),
    navigation: Milliseconds.default(30_000),
    test: Milliseconds.default(600_000),
    quiet: Milliseconds.default(400),
  }).prefault({}),
  browser: section({ path: Text.optional(), args: z.array(Text).default([]) }).prefault({}),
  browsers: Browsers.default([]),
  headless: z.boolean().optional(),
  video: Capture.optional(),
  trace: Capture.optional(),
  viewport: Viewport.optional(),
  device: Device.optional(),
  locale: Text.refine((locale) => acceptedByIntl(locale), 'expected a locale such as "de-DE"').optional(),
  timezone: Text.refine((zone) => acceptedByIntl("en", zone), 'expected a zone such as "Europe/Berlin"').optional(),
  headers: z.record(Origin, z.record(HeaderName, HeaderValue)).default({}),
  httpCredentials: section({ username: z.string(), password: z.string(), origin: Origin.optional() }).optional(),
  proxy: section({
    server: Text.refine((server) => !server.includes("@"), "give the login as proxy.username and proxy.password"),
    bypass: z.string().optional(),
    username: z.string().optional(),
    password: z.string().optional(),
  }).optional(),
  ca: Text.optional(),
  paths: section({
    output: Text.default(".zibby/output"),
    specs: Text.default("test-specs"),
    tests: Text.default("tests"),
  }).prefault({}),
}).transform((config) => ({ ...config, viewport: config.viewport ?? defaultViewport(config.device) }));
export type Config = z.infer<typeof Config>;

export function defaultViewport(device?: string): { width: number; height: number } {
  return (device && knownDevices()[device]?.viewport) || DEFAULT_VIEWPORT;
}
