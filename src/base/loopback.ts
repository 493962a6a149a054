export function isLoopback(url: string | URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** `fetch` sends even a request for this machine to HTTP_PROXY, and its token with it, unencrypted. This does not. */
export function fetchKeepingLocal(url: string | URL, init: BunFetchRequestInit = {}): Promise<Response> {
  return fetch(url, { ...init, ...(isLoopback(url) && { proxy: false }) });
}
