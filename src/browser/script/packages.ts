// The public packages that a script imports where a step needs one. The executable holds each, and loads it when used.

export const loadAxe = async (): Promise<{ source: string }> => ({
  source: (await import("axe-core/axe.min.js", { with: { type: "text" } })).default,
});
export const loadPapa = async (): Promise<typeof import("papaparse")> => (await import("papaparse")).default;
// Later releases of unpdf need a newer Node than 20, on which scripts must still run.
export const loadUnpdf = (): Promise<typeof import("unpdf")> => import("unpdf");

export const loadHtmlParser = (): Promise<typeof import("htmlparser2")> => import("htmlparser2");

export const loadOtpAuth = (): Promise<typeof import("otpauth")> => import("otpauth");

export const loadPostalMime = async (): Promise<typeof import("postal-mime").default> =>
  (await import("postal-mime")).default;

export const loadSmtpServer = (): Promise<typeof import("smtp-server")> => import("smtp-server");

/** `binds` is what the script's import statement has before "from". */
const PACKAGES = [
  { name: "axe-core", binds: "axe", load: loadAxe },
  { name: "papaparse", binds: "Papa", load: loadPapa },
  { name: "unpdf", binds: "{ getDocumentProxy }", load: loadUnpdf },
  { name: "htmlparser2", binds: "{ Parser }", load: loadHtmlParser },
  { name: "otpauth", binds: "* as OTPAuth", load: loadOtpAuth },
  { name: "postal-mime", binds: "PostalMime", load: loadPostalMime },
  { name: "smtp-server", binds: "{ SMTPServer }", load: loadSmtpServer },
] as const;
type Package = (typeof PACKAGES)[number];

const importOf = ({ name, binds }: Package): string => `import ${binds} from "${name}";`;

/** The import statements for a script, given which names its steps use. */
export function importsFor(mentions: (name: string) => boolean): string[] {
  return PACKAGES.filter(({ binds }) => mentions(binds.replace(/^\* as |\W/g, ""))).map(importOf);
}

export function packagesOf(script: string): Package[] {
  return PACKAGES.filter((one) => script.includes(`\n${importOf(one)}\n`));
}
