// HTTP routing for the shop under /shop/.
import { readState, writeState } from "../server/cookie-state";
import { type Handler, html, redirect } from "../server/http";
import { ACTIONS, failure } from "./actions";
import { has } from "./markup";
import { newShopper, type Shopper } from "./model";
import { PAGES } from "./pages";

/** The submits that server-side bugs break, and the page each is sent from. */
const FINAL_SUBMITS = new Map([
  ["remove", "cart"],
  ["checkout", "checkout"],
  ["account", "account"],
]);

function submit(name: string, shopper: Shopper, form: URLSearchParams): Response | undefined {
  const action = ACTIONS.get(name);
  if (!action) return;
  const origin = FINAL_SUBMITS.get(name);
  if (origin && has("server-500"))
    return html("<!doctype html><title>Error</title><h1>Internal Server Error</h1>", 500);
  const outcome =
    origin && has("error-toast") ? failure(origin, "Something went wrong. Try again later.") : action(shopper, form);
  return writeState(redirect(`/shop/${outcome.page}`), "shop", { ...shopper, notice: outcome.notice });
}

function show(name: string, shopper: Shopper, query: URLSearchParams): Response | undefined {
  const page = PAGES.get(name);
  return page && writeState(html(page(shopper, query)), "shop", { ...shopper, notice: undefined });
}

export const shop: Handler = async (request, url) => {
  const [, app, name] = url.pathname.split("/");
  if (app !== "shop") return;
  if (has("slow") && request.method === "GET") await Bun.sleep(1200);
  const shopper = readState(request, "shop", newShopper);
  if (!shopper.signedIn && name !== "login") return redirect("/shop/login");
  if (!name) return redirect("/shop/products");
  if (request.method === "POST") return submit(name, shopper, new URLSearchParams(await request.text()));
  return show(name, shopper, url.searchParams);
};
