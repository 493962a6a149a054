import { expect, test } from "bun:test";
import { descriptionOf, GRADES, isPlainlyMissing, likenessOf, withoutGloss } from "./likeness";

const BLANK = { names: [], marks: [], beside: [], around: [], isLettered: true };
const marked = (marks) => marks.map((mark) => mark.split("-"));
const button = (name, ...marks) => ({ ...BLANK, sort: "control", names: [name], marks: marked(marks) });
const icon = (label, ...marks) => ({ ...button(label, ...marks), isLettered: false });
const field = (label, ...marks) => ({ ...button(label, ...marks), sort: "field" });
const text = (words, ...marks) => ({ ...button(words, ...marks), sort: "text" });
const hinted = (hint, ...marks) => ({ ...field(hint, ...marks), isLettered: false });

function gradeOf(said, purpose, candidate, topics = []) {
  const kind = said.endsWith(" icon") ? "icon" : undefined;
  const grade = likenessOf(descriptionOf(said.replace(/ icon$/, ""), said, kind, purpose), candidate, topics)?.grade;
  return Object.keys(GRADES).find((name) => GRADES[name] === grade) ?? "no fit";
}

test.each([
  ["email", "fill", "synonym", field("E-mail address")],
  ["username", "fill", "synonym", field("Username or email")],
  ["surname", "fill", "synonym", field("Last name *")],
  ["comment", "fill", "synonym", hinted("Leave a comment")],
  ["new todo", "fill", "markup", hinted("What needs doing?", "new-todo")],
  ["name", "fill", "part", field("Project name"), ["new", "project"]],
  ["name", "fill", "awaitsApproval", field("Company name")],
  ["email", "fill", "no fit", field("Manager email", "email")],
  ["email", "fill", "no fit", hinted("Backup email", "email")],
  ["email", "fill", "no fit", field("Phone", "email")],
  ["Logout", "click", "synonym", button("Sign out")],
  ["Login", "click", "no fit", button("Sign out")],
  ["Issues", "click", "synonym", button("Issues (3)")],
  ["Create", "click", "part", button("Create project"), ["projects"]],
  ["Save", "click", "no fit", button("Save and send")],
  ["Remove", "click", "no fit", button("Remove all")],
  ["Delete", "click", "awaitsApproval", button("Delete account"), ["account"]],
  ["Delete user", "click", "no fit", button("Delete users")],
  ["Save draft", "click", "no fit", button("Save")],
  ["Save", "presence", "no fit", button("Save address")],
  ["Cart", "click", "synonym", button("View cart")],
  ["Express", "tick", "synonym", button("Express (+$9.99)")],
  ["terms", "tick", "part", button("I agree to the Terms and Conditions")],
  ["newsletter", "tick", "no fit", button("Do not send me the newsletter")],
  ["task", "fill", "part", { ...hinted("What needs doing?"), isOnlyField: true }],
  ["password", "fill", "no fit", { ...hinted("Email"), isOnlyField: true }],
  ["Lamp", "presence", "no fit", text("Lamps")],
  ["Lamp", "presence", "no fit", text("Lamp 2")],
  ["Active", "presence", "no fit", text("Orders", "active")],
  ["dashboard", "presence", "no fit", text("Login to dashboard"), ["login", "to", "dashboard"]],
  ["arrow", "click", "markup", icon("", "dropdown-toggle", "caret")],
  ["caret icon", "click", "markup", icon("", "bi-chevron-down")],
  ["arrow", "click", "no fit", icon("", "fa-trash")],
  ["logo", "presence", "markup", text("", "site-logo")],
  ["total", "read", "part", text("Order total: $5")],
  ["total", "read", "no fit", text("Subtotal: $5")],
  ["hamburger menu", "click", "markup", icon("Toggle navigation", "navbar-toggler")],
  ["trash icon", "click", "markup", icon("", "bi-trash")],
  ["trash icon", "click", "markup", icon("Delete")],
  ["delete icon", "click", "no fit", icon("Delete all", "bi-trash")],
  ["cart icon", "click", "markup", icon("", "fa-shopping-cart")],
  ["cart icon", "click", "no fit", icon("Add to cart", "fa-cart-plus")],
  ["edit icon", "click", "no fit", icon("", "bi-trash")],
])("%j, to %s: %s (%#)", (said, purpose, grade, ...rest) => expect(gradeOf(said, purpose, ...rest)).toBe(grade));

test("a limit explains a label only with its figure", () => {
  expect(["Weight (max 30 kg)", "Weight (max)", "Weight, minimum"].map(withoutGloss)).toEqual([
    "Weight",
    "Weight (max)",
    "Weight, minimum",
  ]);
});

test("a page's topic names its form, but not just any list on it", () => {
  const fit = (kind) =>
    likenessOf(
      descriptionOf("user", `user ${kind}`, kind, "scope"),
      { ...BLANK, sort: "region", kind, holdsItems: true },
      ["users"],
    )?.grade;
  expect(["form", "list", "table"].map(fit)).toEqual([GRADES.part, undefined, undefined]);
});

test("a name is plainly missing only where nothing is like it", () => {
  const isMissing = (said, ...candidates) =>
    isPlainlyMissing(descriptionOf(said, undefined, "button", "click"), candidates);
  expect(isMissing("Checkout", button("Continue shopping"))).toBe(true);
  expect(isMissing("Checkout", button("Proceed to checkout"))).toBe(false);
  expect(isMissing("Delete", icon("", "bi-trash"))).toBe(false);
  expect(isMissing("primary", button("Continue shopping"))).toBe(false);
});
