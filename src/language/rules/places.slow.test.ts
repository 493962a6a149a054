import { scenarios } from "../../../tests/support/scenarios";

const table = (second) => `<p>Role</p><table><tr><th>Name<th>${second}<tr><td>Ada<td>Admin</table>`;
const form = (title) => `<form><h2>${title}</h2><label>City <input></label></form>`;

scenarios("the place that a line names", {
  "the page heading holds a text": {
    site: "<h1>Fees <small>locked</small></h1><h2>Draft</h2>",
    broken: "<h1>Fees</h1><h2>locked</h2>",
    spec: 'I should not see "Draft" within the page heading\nI should see "locked" within the page heading',
  },
  "a table's headers are no other text": {
    site: table("Role"),
    broken: table("Rank"),
    spec: 'Table headers are "Name" and "Role"\nTable headers are Name and Role',
  },
  "a form's name in lower case tells it from another": {
    site: form("Shipping") + form("Billing"),
    spec: 'Fill in the billing form with City "Oslo"\nThe "City" field in the "Billing" form has the value "Oslo"',
  },
  "an error is told in the tester's words": {
    site: `<button onclick="this.nextSibling.textContent = 'Invalid email'">Save</button><p role="alert" class="error"></p>`,
    spec: 'Click "Save"\nExpected: An error message says the email is invalid',
  },
});
