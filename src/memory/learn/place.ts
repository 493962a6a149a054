// An address as memory knows it: a domain and a page, with no login, query, id or value in them.
import { unescape as decode } from "node:querystring";
import type { Config } from "../../base/project/config";
import { HiddenValues } from "../../sessions/hidden-values";

export type Place = { domain: string; page: string };
export type Hosts = Config["memory"]["hosts"];

const ID = ":id";
/** Words such as "order-history", "v2" and "index.php". */
const WORDS = /^[\p{L}\p{M}]{1,20}([._-][\p{L}\p{M}]{1,20}){0,5}\d?(\.[a-z]{2,5})?$/u;
const LOOKS_RANDOM = /(\p{Ll}\p{Lu}.*){3}|\p{Lu}{2}\p{Ll}+\p{Lu}|[b-df-hj-np-tv-xz]{7}|^[a-f]{8,}$/u;
const LEADS_TO_TOKEN = /token|reset|invit|verif|confirm|magic|share|activat|unsubscribe|^(key|code|session)s?$/i;

function generalised(path: string, hidden: HiddenValues): string {
  const segments = path.split("/").filter(Boolean).map(decode);
  const isName = (segment: string, index: number): boolean =>
    WORDS.test(segment) &&
    !LOOKS_RANDOM.test(segment) &&
    !(LEADS_TO_TOKEN.test(segments[index - 1] ?? "") && segment.length > 8) &&
    !hidden.areIn(segment);
  return `/${segments.map((segment, index) => (isName(segment, index) ? segment : ID)).join("/")}`;
}

export class Places {
  constructor(
    private readonly hosts: Hosts,
    private readonly hidden = new HiddenValues([]),
    /** Where the test began. Any other host may be named after something that it typed. */
    private readonly start?: string,
  ) {}

  /** Undefined for a blank tab, a file and an error page. */
  of(address = ""): Place | undefined {
    const url = URL.parse(address);
    if (!url || !/^https?:$/.test(url.protocol)) return;
    // A fragment is kept only where it is an app's route.
    const [, route] = /^#!?(\/[^?&]*)/.exec(url.hash) ?? [];
    const page = generalised(url.pathname, this.hidden) + (route ? `#${generalised(route, this.hidden)}` : "");
    return { domain: this.#domainOf(url), page };
  }

  #domainOf({ host, hostname, port }: URL): string {
    const fits = (pattern: string): boolean => new Bun.Glob(pattern).match(host);
    const joined = Object.entries(this.hosts).find(([domain, patterns]) => [domain, ...patterns].some(fits));
    if (joined) return joined[0];
    const isOwn = hostname === URL.parse(this.start ?? "")?.hostname;
    const labels = hostname.split(".").map((label, index, { length }) => {
      const isValue = label.includes("{{") || (!isOwn && index < length - 2 && this.hidden.areIn(label));
      return isValue ? "*" : label;
    });
    return labels.join(".") + (port && `:${port}`);
  }
}
