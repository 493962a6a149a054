// The catalogue and one shopper's state.
import { currentVariant } from "../server/control";

export interface Product {
  sku: string;
  name: string;
  cents: number;
  soldOut?: boolean;
}
export interface Line {
  sku: string;
  quantity: number;
}
export interface Order {
  number: string;
  cents: number;
  country: string;
}
export interface Notice {
  kind: "success" | "error";
  text: string;
}

export interface Shopper {
  signedIn: boolean;
  cart: Line[];
  orders: Order[];
  address: { street: string; city: string };
  notice?: Notice;
}

export const ACCOUNT = { name: "Mira", email: "mira@fernway.test", password: "maple-tree-42" };

export const PRODUCTS: Product[] = [
  { sku: "mug-set", name: "Enamel Mug Set", cents: 3600 },
  { sku: "mug", name: "Enamel Mug", cents: 1000 },
  { sku: "tote", name: "Canvas Tote", cents: 1850 },
  { sku: "lamp", name: "Desk Lamp", cents: 4200 },
  { sku: "notebook", name: "Linen Notebook", cents: 725 },
  { sku: "compass", name: "Brass Compass", cents: 2900, soldOut: true },
];

export const newShopper = (): Shopper => ({
  signedIn: false,
  cart: [],
  orders: [],
  address: { street: "4 Alder Row", city: "Verrow" },
});

export function productOf(line: Line): Product {
  const product = PRODUCTS.find(({ sku }) => sku === line.sku);
  if (!product) throw new Error(`No such product: ${line.sku}`);
  return product;
}

export const money = (cents: number): string => `$${(cents / 100).toFixed(2)}`;

export function cartTotal(cart: Line[]): number {
  const sum = cart.reduce((cents, line) => cents + productOf(line).cents * line.quantity, 0);
  return currentVariant() === "wrong-total" ? sum + 1000 : sum;
}

export function search(query: string): Product[] {
  if (currentVariant() === "search-ignored") return PRODUCTS;
  return PRODUCTS.filter((product) => product.name.toLowerCase().includes(query.toLowerCase()));
}
