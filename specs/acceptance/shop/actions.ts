// What each form post does to the shopper. An action returns the page to show next.
import { has } from "./markup";
import { ACCOUNT, cartTotal, type Notice, PRODUCTS, type Shopper } from "./model";

export interface Outcome {
  page: string;
  notice: Notice;
}
type Action = (shopper: Shopper, form: URLSearchParams) => Outcome;

const success = (page: string, text: string): Outcome => ({ page, notice: { kind: "success", text } });
export const failure = (page: string, text: string): Outcome => ({ page, notice: { kind: "error", text } });

const login: Action = (shopper, form) => {
  shopper.signedIn = form.get("email") === ACCOUNT.email && form.get("password") === ACCOUNT.password;
  return shopper.signedIn ? success("products", `Hello, ${ACCOUNT.name}`) : failure("login", "Wrong email or password");
};

const add: Action = (shopper, form) => {
  const product = PRODUCTS.find(({ sku }) => sku === form.get("sku"));
  if (!product || product.soldOut) return failure("products", "That product is not available");
  const line = shopper.cart.find(({ sku }) => sku === product.sku);
  if (line) line.quantity += 1;
  else shopper.cart.push({ sku: product.sku, quantity: 1 });
  return success("products", `${product.name} added`);
};

const remove: Action = (shopper, form) => {
  const index = shopper.cart.findIndex(({ sku }) => sku === form.get("sku"));
  if (index < 0) return failure("cart", "That product is not in your cart");
  shopper.cart.splice(has("wrong-row") ? (index + 1) % shopper.cart.length : index, 1);
  return success("cart", "Cart updated");
};

const checkout: Action = (shopper, form) => {
  const country = form.get("country");
  if (shopper.cart.length === 0) return failure("cart", "Add something first");
  if (!form.get("name") || !country) return failure("checkout", "Name and country are required");
  if (!form.has("terms")) return failure("checkout", "Please agree to the terms first");
  const number = `FW-${Math.floor(100_000 + Math.random() * 900_000)}`;
  shopper.orders.push({ number, cents: cartTotal(shopper.cart), country });
  shopper.cart = [];
  return success("receipt", "Thank you for your order");
};

const account: Action = (shopper, form) => {
  if (!has("not-saved")) shopper.address = { street: form.get("street") ?? "", city: form.get("city") ?? "" };
  return success("account", "Address saved");
};

export const ACTIONS = new Map(Object.entries({ login, add, remove, checkout, account }));
