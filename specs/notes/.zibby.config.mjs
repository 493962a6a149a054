const released = process.env.RELEASED_URL ?? "http://127.0.0.1:4310";
const preview = process.env.PREVIEW_URL ?? "http://127.0.0.1:4311";

// With BUN_BE_BUN the zibby executable is a plain Bun, so the app needs nothing installed.
const app = (url, EDITION) => ({
  url,
  command: `"${process.execPath}" app/server.ts`,
  env: { BUN_BE_BUN: "1", PORT: new URL(url).port, EDITION },
});

export default {
  baseUrl: released,
  branches: { "feature/*": preview },
  webServer: [app(released, "released"), app(preview, "preview")],
};
