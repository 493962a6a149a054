/** Built by scripts/bundle-studio.ts. */
declare module "zibby:studio" {
  export const files: Readonly<Record<"index.html" | "studio.js" | "studio.css", string>>;
}
