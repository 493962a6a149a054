/** A login page carries the address that was asked for, as in ?next=/orders. The browser is not there. */
export function withoutReturnAddresses(url: URL): URL {
  return new URL(url.href.replace(/([?&][^=&#]+=)(?:\/|%2F|https?(?::|%3A))[^&#]*/gi, "$1"));
}
