import { describe, expect, test } from "bun:test";
import { demandsOf } from "./demands";

const read = (text, section = "step") => demandsOf({ file: "a.txt", line: 1, text, section });

function sortOf(text) {
  const { mayAct, mustCheck, isUnclear } = read(text);
  return isUnclear ? "unclear" : !mustCheck ? "action" : mayAct ? "both" : "check";
}

describe("whether a line acts or checks", () => {
  const lines = {
    action: [
      "Put the cheapest lamp in the basket",
      "Deactivate the newest member",
      "Click the row that is highlighted",
      "When I pay by card",
      "The user opens the settings",
      'In the billing section, press "Edit"',
      "Get through the checkout",
      "The bug has been fixed, so put its card where finished work goes",
      "Lege eine Lampe in den Warenkorb",
      "「保存」をクリックする",
      "確認ボタンをクリックする",
    ],
    check: [
      "Make sure the order went through",
      "The receipt should thank me and give an order number",
      "Search results page loads",
      "Submit button is greyed out",
      "Booking details show the right room",
      "No changes made",
      "Confirm the cart has 3 items",
      'Success banner "Saved" on top',
      "After the last step, the header shows the name",
      'Heading "Welcome"',
      "I can see the dashboard",
      "Then the form should close and return to the list",
      "Prüfe, dass der Warenkorb „1 Artikel“ zeigt",
      "Vérifier que le panier affiche « 1 article »",
      "Comprueba que aparece el mensaje",
      "「ありがとう」が表示されることを確認する",
    ],
    both: [
      "buy a lamp and check the receipt",
      'Click Save without agreeing - it should moan "Please agree"',
      "Click Save (it should complain)",
      "Click Save -> should complain",
      "Refresh and confirm the todo is still there",
      'Clicking "Delete" opens a dialog',
      'After reloading the page, "Milk" is still listed',
      "The list is empty after deleting the last entry",
      "Verify login fails with a wrong password",
      "Have a look at the cart: the total ought to be right",
      "Save the form, then verify that it worked",
      "Verify that a guest can order a lamp",
      "Klicke auf Speichern und prüfe die Meldung",
    ],
    unclear: ["Äppelträdet hämtas", "Smoke test of the cart"],
  };
  for (const [sort, texts] of Object.entries(lines))
    test.each(texts)(`${sort}: %s`, (text) => expect(sortOf(text)).toBe(sort));

  test("a line under Expected only checks, whatever its verb", () => {
    expect(read("Open orders: three", "expected")).toMatchObject({ mayAct: false, mustCheck: true });
  });

  test("a feature file's keyword decides where the words do not", () => {
    const read = (text, keyword) => demandsOf({ file: "a.feature", line: 1, text, section: "step", keyword });
    expect(read("I have 2 items in my cart", "given")).toMatchObject({ mayAct: true, mustCheck: false });
    expect(read("the order is cancelled", "when")).toMatchObject({ mayAct: true, mustCheck: false });
    expect(read("varukorgen töms", "then")).toMatchObject({ mayAct: false, mustCheck: true });
  });

  test("an action that the line before has made is not demanded again", () => {
    const line = { file: "a.txt", line: 2, text: 'After clicking "Save", a note appears', section: "step" };
    expect([demandsOf(line).actions, demandsOf(line, 'Click "Save"').actions]).toEqual([1, 0]);
  });

  test("a precondition may be brought about", () => {
    expect(read("The user is logged in", "precondition")).toMatchObject({ mayAct: true, mustCheck: false });
  });
});

test.each([
  ['The banner ought to read "Thanks"', ["shown Thanks"]],
  ["The total should come to $48.00 for two lamps", ["shown $48.00", "shown 2"]],
  ["Make sure the status is Shipped", ["shown Shipped"]],
  ["Make sure the Login page is displayed within 5 seconds", []],
  ['Make sure "Lamp" is gone but "Desk" stays', ["absent Lamp", "shown Desk"]],
  ['The list does not offer "A", "B" or "C"', ["denied A", "denied B", "denied C"]],
  ['It shows "Light" instead of "Dark"', ["shown Light", "absent Dark"]],
  ['A message says "Lamp" was removed', ["shown Lamp"]],
  ['The "Lamp" row has no discount', ["denied Lamp"]],
  ['No error is shown on the "Checkout" page', ["place Checkout"]],
  ['It shows "0 left" or the footer is hidden', ["shown 0 left"]],
  ['The count has a label (e.g. "3 films")', []],
  ['Type "mug", click "Go" and make sure {{COUNT}} hits come up', ["entered mug", "pressed Go", "shown {{COUNT}}"]],
  ['Verify that pressing "Save" shows "Saved"', ["used Save", "shown Saved"]],
  ['The message "Required" appears for the missing name', ["shown Required"]],
  ['It shows "Welcome" without reloading', ["shown Welcome"]],
  ['The "Payment error" banner goes away', ["absent Payment error"]],
  ['The status changes from "Pending" to "Shipped"', ["shown Shipped"]],
  ['The date is in "DD/MM/YYYY" format and the count is up by 1', []],
  ['Choose any country other than "Germany"', []],
  ["Die Antwort steht im Verlauf", []],
  ["assert: Verify the total adds up", []],
  ["Status: Shipped", ["shown Shipped"]],
  ["Stelle sicher, dass „Fehler“ nicht erscheint", ["denied Fehler"]],
])("the values of: %s", (text, values) => {
  expect(
    read(text)
      .values.filter(({ isLoose }) => !isLoose)
      .map(({ role, text }) => `${role} ${text}`),
  ).toEqual(values);
});

test.each([
  ["There are at least 3 hits", "at least"],
  ["There are no more than 3 hits", "at most"],
  ["The price is under $50", "fewer than"],
  ["There are 3 hits", undefined],
])("the bound in: %s", (text, bound) => expect(read(text).values[0].bound).toBe(bound));
