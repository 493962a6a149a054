/** Compares addresses. An expected path or host is compared with that part alone, and a query or hash only if given. */
export function urlMatches(url: URL, how: "is" | "contains" | "starts" | "ends", expected: string): boolean {
  const decode = (text: string) => new URLSearchParams(`q=${text.replaceAll("&", "%26")}`).get("q") ?? text;
  const trim = (text: string) => decode(text).replace(/\/(?=$|[?#])/, "");
  const wanted = decode(expected);
  const start = /^\w+:\/\//.test(expected) ? url.origin : /^[/#]/.test(expected) ? "" : url.host;
  const path = expected.startsWith("#") ? "" : start + url.pathname;
  if (how === "is") {
    const rest = (expected.includes("?") ? url.search : "") + (expected.includes("#") ? url.hash : "");
    return trim(path + rest) === trim(expected);
  }
  const actual = decode(how === "starts" ? path + url.search + url.hash : url.href);
  if (how === "ends") return trim(url.href).endsWith(trim(expected) || "/") || actual.endsWith(wanted);
  // "/orders/1" is not in "/orders/12".
  const splitsNumber = (at: number) => /^\d\d$/.test(actual.slice(Math.max(at - 1, 0), at + 1));
  for (let at = actual.indexOf(wanted); at >= 0; at = actual.indexOf(wanted, at + 1)) {
    if ((how === "contains" || at === 0) && !splitsNumber(at) && !splitsNumber(at + wanted.length)) return true;
  }
  return false;
}
