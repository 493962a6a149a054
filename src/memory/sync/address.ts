import { isAbsolute, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ZibbyError } from "../../base/errors";

interface Spelled {
  /** In the spelling that Dolt, or the relay, takes. It may hold a login, so only `shown` is printed. */
  url: string;
  shown: string;
}

export type Address = Spelled &
  (
    | { kind: "folder"; path: string }
    | { kind: "s3" | "s3+dynamodb"; bucket: string; prefix: string }
    | { kind: "gcs" | "dolthub" | "git" | "dolt" }
    | { kind: "hosted"; project?: string; hub?: string }
  );
export type Hosted = Extract<Address, { kind: "hosted" }>;

const FORMS =
  "Give aws://bucket/path, aws://[table:bucket]/path, gs://bucket/path, file:///folder, " +
  "a git repository or a DoltHub address.";
const HOSTED = /^hosted(?::([a-z0-9-]+))?$/i;
const DASHBOARD = /^(https?:\/\/[\w.:[\]-]+)\/p\/([a-z0-9-]+)\/?$/;
const S3 = /^(?:aws|s3):\/\/([\w.-]+)\/+([^/].*?)\/*$/;
const S3_WITH_TABLE = /^aws:\/\/\[([\w.-]+):([\w.-]+)\]\/+([^/].*?)\/*$/;
const GCS = /^gs:\/\/[\w.-]+\/[^/]/;
const DOLTHUB = /^(?:https:\/\/(?:www\.)?dolthub\.com\/repositories\/)([\w-]+\/[\w-]+)(?:\/.*)?$|^([\w-]+\/[\w-]+)$/;
const GIT = /^git\+(?:file|https?|ssh):\/\/./;
const GIT_BY_SUFFIX = /^(?:file|https?|ssh):\/\/.+\.git\/?$/;
const GIT_AS_FOR_SCP = /^([\w.-]+@[\w.-]+):(.+\.git)$/;
const DOLTS_OWN = /^(?:https?|ssh|az|oci|oss):\/\/[^/]/;

/** Any text, such as an address or Dolt's complaint about one, with the logins in its URLs taken out. */
export function withoutLogins(text: string): string {
  return text.replace(/(?<=:\/\/)(?!\/|git@)\S*@/g, "");
}

/** Dolt decodes a folder's URL and then parses it again, so no escape gets these signs through. */
export const MISREAD_IN_PATHS = /[%?#]/;

export function folderUrl(path: string): string {
  if (!MISREAD_IN_PATHS.test(path)) return pathToFileURL(path).href;
  throw new ZibbyError(`Dolt cannot sync through ${path}.`, 'Use a folder whose path holds no "%", "?" or "#".');
}

/** What is left out is filled in from the user's login, at the first sync. */
export function hostedAt(project?: string, hub?: string): Hosted {
  const url = hub ? `${hub}/p/${project}` : `hosted${project ? `:${project}` : ""}`;
  return { kind: "hosted", project, hub, url, shown: url };
}

/** A relative folder is taken from `base`. */
export function parseAddress(given: string, base: string): Address {
  const text = given.trim().replace(/^[a-z+\d]+:\/\//i, (scheme) => scheme.toLowerCase());
  const spelled = (url: string): Spelled => ({ url, shown: withoutLogins(url) });
  const refuse = (problem: string, hint = FORMS): ZibbyError =>
    new ZibbyError(`The remote "${text.replace(/(?<=:\/\/).*@|(?<=[?#]).*/gs, "")}" ${problem}.`, hint);
  const folder = (path: string): Address =>
    path.endsWith(".git")
      ? { kind: "git", ...spelled(`git+${folderUrl(path)}`) }
      : { kind: "folder", path, ...spelled(folderUrl(path)) };

  const [hosted, dashboard] = [HOSTED.exec(text), DASHBOARD.exec(text)];
  if (hosted) return hostedAt(hosted[1]);
  if (dashboard) return hostedAt(dashboard[2], dashboard[1]);
  if (/\p{Cc}/u.test(text)) throw refuse("holds a control character");
  if (isAbsolute(text) || /^\.\.?[\\/]/.test(text)) return folder(resolve(base, text));
  if (/[?#]/.test(text)) throw refuse('holds a "?" or "#"', "Leave that part out.");
  if (text.startsWith("file://")) {
    const path = pathOf(text);
    if (!path) throw refuse("is not an absolute path", "Write three slashes, as in file:///srv/memory.");
    return folder(resolve(path));
  }
  if (/^(?:aws|s3|gs):\/\/.*:.*@/.test(text)) {
    throw refuse("holds a login", "Leave it out: a bucket's keys come from the environment or the cloud's own files.");
  }

  const [, bucket, prefix] = S3.exec(text) ?? [];
  if (bucket && prefix) return { kind: "s3", bucket, prefix, ...spelled(`aws://${bucket}/${prefix}`) };
  const [, table, itsBucket, itsPrefix] = S3_WITH_TABLE.exec(text) ?? [];
  if (itsBucket && itsPrefix) {
    const url = `aws://[${table}:${itsBucket}]/${itsPrefix}`;
    return { kind: "s3+dynamodb", bucket: itsBucket, prefix: itsPrefix, ...spelled(url) };
  }
  if (/\s/.test(text)) throw refuse("holds a space", "Write it as %20.");
  if (GCS.test(text)) return { kind: "gcs", ...spelled(text.replace(/\/+$/, "")) };
  if (/^(?:aws|s3|gs):\/\//.test(text)) {
    throw refuse("needs a bucket and a path in it", "Write it like aws://my-bucket/team/project.");
  }

  const [, fromPage, bare] = DOLTHUB.exec(text) ?? [];
  const database = fromPage ?? bare;
  if (database) return { kind: "dolthub", ...spelled(`https://doltremoteapi.dolthub.com/${database}`) };
  if (text.startsWith("https://doltremoteapi.dolthub.com/")) return { kind: "dolthub", ...spelled(text) };
  if (GIT.test(text)) return { kind: "git", ...spelled(text) };
  const [, host, path] = GIT_AS_FOR_SCP.exec(text) ?? [];
  // As Dolt spells it, where "/./" starts at the user's home.
  if (path) return { kind: "git", ...spelled(`git+ssh://${host}${path.startsWith("/") ? "" : "/./"}${path}`) };
  if (GIT_BY_SUFFIX.test(text)) return { kind: "git", ...spelled(`git+${text}`) };
  if (DOLTS_OWN.test(text)) return { kind: "dolt", ...spelled(text) };
  throw refuse("is not an address that zibby knows");
}

function pathOf(fileUrl: string): string | undefined {
  try {
    return fileURLToPath(fileUrl);
  } catch {
    return undefined;
  }
}
