// The shop's pages, by path.
import { layout } from "./layout";
import { button, checkbox, hooks, input, link, lookAlikeButton, named, ordered, select, targetButton } from "./markup";
import { cartTotal, type Line, money, type Product, productOf, type Shopper, search } from "./model";

type Page = (shopper: Shopper, query: URLSearchParams) => string;

const post = (action: string, inner: string): string => `<form method="post" action="/shop/${action}">${inner}</form>`;
const sku = (value: string): string => `<input type="hidden" name="sku" value="${value}">`;
const fields = (...items: string[]): string => ordered(items).join("");
const actions = (...items: string[]): string => `<div class="${named("actions")}">${items.join("")}</div>`;
const total = (cart: Line[]): string =>
  `<p ${hooks("total", "total")}>Total: <strong>${money(cartTotal(cart))}</strong></p>`;

function table(headings: string[], rows: string[][]): string {
  const row = (tag: string, cells: string[]) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
  return `<table><thead>${row("th", headings)}</thead><tbody>${ordered(rows)
    .map((cells) => row("td", cells))
    .join("")}</tbody></table>`;
}

function card(product: Product): string {
  const add = button(`add-${product.sku}`, "Add to cart", product.soldOut ? "disabled" : "");
  return `<li ${hooks(`product-${product.sku}`, "card")}><h2>${product.name}</h2>
    <p>${money(product.cents)}${product.soldOut ? " · Sold out" : ""}</p>${post("add", sku(product.sku) + add)}</li>`;
}

function cartRow(line: Line): string[] {
  const { name, cents } = productOf(line);
  const remove = post("remove", sku(line.sku) + targetButton(`remove-${line.sku}`, "Remove", "Remove all"));
  return [name, String(line.quantity), money(cents * line.quantity), remove];
}

const login: Page = (shopper) =>
  layout(
    shopper,
    "Welcome",
    post(
      "login",
      input("email", "Email", "email") + input("password", "Password", "password") + button("sign-in", "Sign in"),
    ),
  );

const products: Page = (shopper, query) => {
  const term = query.get("q") ?? "";
  const found = search(term);
  return layout(
    shopper,
    "Products",
    `
    <form role="search">${input("q", "Search products", "search", term)}${button("search", "Search")}</form>
    <p>${found.length} ${found.length === 1 ? "product" : "products"} found</p>
    <ul class="${named("grid")}" aria-label="Products">${ordered(found).map(card).join("")}</ul>`,
  );
};

const cart: Page = (shopper) =>
  layout(
    shopper,
    "Your cart",
    shopper.cart.length === 0
      ? "<p>Your cart is empty.</p>"
      : table(["Product", "Quantity", "Amount", "Action"], shopper.cart.map(cartRow)) +
          total(shopper.cart) +
          actions(
            link("checkout", "/shop/checkout", "Checkout"),
            post("cart", lookAlikeButton("remove-all", "Remove all")),
          ),
  );

const checkout: Page = (shopper) =>
  layout(
    shopper,
    "Delivery details",
    post(
      "checkout",
      fields(input("name", "Full name"), select("country", "Country", ["Ecuador", "Norway", "Portugal"])) +
        checkbox("terms", "I agree to the terms") +
        total(shopper.cart) +
        actions(
          targetButton("place-order", "Place order", "Cancel order"),
          lookAlikeButton("cancel-order", "Cancel order"),
        ),
    ),
  );

const receipt: Page = (shopper) => {
  const order = shopper.orders.at(-1);
  return layout(
    shopper,
    "Receipt",
    !order
      ? "<p>Nothing ordered yet.</p>"
      : `
    <p>Order number: <strong ${hooks("order-number", "code")}>${order.number}</strong></p>
    <p>Amount paid: ${money(order.cents)}</p>`,
  );
};

const orders: Page = (shopper) =>
  layout(
    shopper,
    "Order history",
    table(
      ["Order", "Ships to", "Paid"],
      shopper.orders.map((order) => [order.number, Bun.escapeHTML(order.country), money(order.cents)]),
    ),
  );

const account: Page = (shopper) =>
  layout(
    shopper,
    "Your address",
    post(
      "account",
      fields(
        input("street", "Street", "text", shopper.address.street),
        input("city", "City", "text", shopper.address.city),
      ) +
        actions(
          targetButton("save-address", "Save address", "Delete address"),
          lookAlikeButton("delete-address", "Delete address"),
        ),
    ),
  );

export const PAGES = new Map(Object.entries({ login, products, cart, checkout, receipt, orders, account }));
