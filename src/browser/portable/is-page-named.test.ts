import { expect, test } from "bun:test";
import { isPageNamed } from "./is-page-named";

const links = (here, ...others) => [{ name: here, isHere: true }, ...others.map((name) => ({ name, isHere: false }))];
const signIn = { signInForm: "main", hasField: true, offersSignIn: true };

test.each([
  ["Orders", "/orders", {}, true],
  ["order list", "/x", { headings: ["Your orders (3)"] }, true],
  ["order details", "/orders/12", { headings: ["Order #12"] }, true],
  ["new issue", "/shop/issues/new", {}, true],
  ["order confirmation", "/checkout/confirmation", { headings: ["Thanks for your order"] }, true],
  ["dashboard", "/", { title: "ada - Dashboard - Acme" }, true],
  ["basket", "/#/cart", {}, true],
  ["search results", "/search?q=lamp", {}, true],
  ["registration", "/x", { headings: ["Create an account"] }, true],
  ["home", "/", { headings: ["Acme"] }, true],
  ["login", "/", signIn, true],
  ["dashboard", "/dashboard", { isBlank: true }, undefined],

  ["dashboard", "/login?redirect_to=/dashboard", signIn, false],
  ["dashboard", "/dashboard", { ...signIn, title: "Dashboard", headings: ["Admin Dashboard"] }, false],
  ["home", "/", signIn, false],
  ["Orders", "/orders", { headings: ["404 Not Found"] }, false],
  ["Orders", "/cart", { links: links("Cart", "Orders") }, false],
  ["login", "/dashboard", {}, false],

  ["Orders", "/orders/new", { headings: ["New order"] }, undefined],
  ["Orders", "/orders/12", { headings: ["Order 12"] }, undefined],
  ["product details", "/products", { headings: ["Products"] }, undefined],
  ["profile", "/profile/edit", { headings: ["Edit profile"] }, undefined],
  ["admin dashboard", "/dashboard", { headings: ["Dashboard"] }, undefined],
  ["dashboard", "/orders", { title: "Dashboard | Acme", links: links("Orders") }, undefined],
  ["Orders", "/orders", { headings: ["Dashboard"], links: links("Orders", "Dashboard") }, undefined],
  ["Orders", "/", { headings: ["Recent orders"], links: links("Home", "Orders") }, undefined],
  ["login", "/login", { signOut: "shown" }, undefined],
  ["Reports", "/x?next=/reports", {}, undefined],
])("the %s page at %s with %j: %p", (name, path, signs, expected) => {
  const all = { url: `http://localhost${path}`, title: "", headings: [], captions: [], links: [], ...signs };
  expect(isPageNamed(all, name, "http://localhost")).toBe(expected);
});
