/** Source that zibby needs as text. Built by scripts/embed.ts. */
declare module "zibby:embedded" {
  /** Each `<name>.browser.ts` under src/, bundled into one minified script for Chromium. */
  export const bundles: Readonly<Record<"probe" | "encoder", string>>;
  /** Each `src/portable/<name>.ts` as readable JavaScript, without its imports and `export` keywords. */
  export const sources: Readonly<Record<string, string>>;
}

/** Prompts, imported as text. */
declare module "*.md" {
  const text: string;
  export default text;
}

/** Migrations, imported as text. */
declare module "*.sql" {
  const text: string;
  export default text;
}
