// What a model makes of each spec. Both sides are played from these moves, so they do and verify the same things.

/** `record` is text that tells which row or card is meant. */
export type Element = { role: string; name: string; record?: string };
export type Field = Element & { does: "set"; value: string };
export type Check = { does: "check"; text: string; row?: string; not?: boolean };
export type Move =
  | Field
  | Check
  | (Element & { does: "click" })
  | (Element & { does: "upload"; value: string })
  | { does: "open"; path: string }
  | { does: "accept" };

/** `lines` has the moves of each line of the spec. */
export type Flow = { name: string; lines: Move[][] };

/** Where a flow is played. `spec` is the path of its file in `project`. */
export type Setup = { zibby: string; peer: string; browser: string; base: string; project: string; spec: string };

const click = (role: string, name: string, record?: string): Move => ({ does: "click", role, name, record });
const set = (role: string, name: string, value = "true"): Move => ({ does: "set", role, name, value });
const shows = (text: string): Move[] => [{ does: "check", text }];

export const FLOWS: Flow[] = [
  {
    name: "shop-checkout",
    lines: [
      [{ does: "open", path: "/shop/login" }],
      [set("textbox", "Email", "mira@fernway.test")],
      [set("textbox", "Password", "maple-tree-42")],
      [click("button", "Sign in")],
      [click("button", "Add to cart", "Desk Lamp")],
      [click("button", "Add to cart", "Canvas Tote")],
      [click("link", "Cart")],
      [click("link", "Checkout")],
      [set("textbox", "Full name", "Mira Holt")],
      [set("combobox", "Country", "Portugal")],
      [set("checkbox", "I agree to the terms")],
      [click("button", "Place order")],
      shows("Thank you for your order"),
      shows("Amount paid: $60.50"),
    ],
  },
  {
    name: "staff-deactivate",
    lines: [
      [{ does: "open", path: "/staff" }],
      [click("button", "Deactivate", "Dana Whitlock"), { does: "accept" }],
      [{ does: "check", row: "Dana Whitlock", text: "Inactive" }],
      [{ does: "check", row: "Dario Penhale", text: "Inactive", not: true }],
    ],
  },
  {
    name: "register-full-form",
    lines: [
      [{ does: "open", path: "/register" }],
      [set("textbox", "Full name", "Ines Calder")],
      [set("textbox", "Email", "ines@tidewater.test")],
      [set("combobox", "Country", "Guinea")],
      [set("combobox", "T-shirt size", "Large")],
      [set("radio", "Student")],
      [{ does: "upload", role: "button", name: "Badge photo", value: "fixtures/badge.svg" }],
      [set("checkbox", "I accept the code of conduct")],
      [click("button", "Register")],
      shows("See you there, Ines Calder!"),
      shows("Country: Guinea"),
      shows("Ticket: Student"),
      shows("Shirt: Large"),
      shows("Photo: badge.svg"),
    ],
  },
];

/** Keeps the script from knowing names and values that a model could not. */
export function assertStated({ name, lines }: Flow, spec: string): void {
  const words = lines
    .flat()
    .flatMap((move) => Object.entries(move))
    .filter(([key, word]) => /^(path|name|record|row|text|value)$/.test(key) && word && word !== "true");
  for (const [, word] of words) if (!spec.includes(String(word))) throw new Error(`${name} does not state "${word}".`);
}
