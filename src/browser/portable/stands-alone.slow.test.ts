import { scenarios } from "../../../tests/support/scenarios";
import { twins } from "../../../tests/support/statements";

const table = (header) => `<h1>Orders</h1><table><tr><th>Name<th>${header}<tr><td>Mug<td>@<tr><td>Jug<td>-</table>`;
const card = (name, words) => `<div class="card"><h3>${name}</h3><p>${words}</div>`;
const CARDS = `<h1>Shop</h1><div>${card("Mug", "@")}${card("Jug", "$9.00")}${card("Pan", "$19.00")}</div>`;
const ISSUES =
  "<h1>Issues</h1><ul><li><a href=#>Fix login</a><div>@</div><li><a href=#>Write docs</a><div>by Cy</div></ul>";
const NOTICE = '<p role="alert" class="alert">@</p>';
const each = (texts) => texts.split(" | ");

twins([
  [
    ["Mug has status Paid", "Mug is listed as Paid"],
    table("Status"),
    each("Paid | ✓ Paid | Paid on 3 May 2031 | Paid (card) | Paid <a href=#>Receipt</a>"),
    ...each("Paid? Unknown | Open (was: Paid) | Paid is pending | Paid (reversed) | Changed from Paid"),
    ...each("Paid / Unpaid | Almost <b>Paid</b> | Paid, then refunded | Paid at 50% | Open <small>next: Paid</small>"),
  ],
  [
    ["Mug has a price of $4.00", "Mug is listed at $4.00"],
    CARDS,
    each("Price: $4.00 | $4.00 each | Now $4.00 | $4.00 incl. VAT | $4.00 / piece | $4.00 CAD | 2 × $4.00"),
    ...each("Deposit $4.00 | $4.00 cashback | Less than $4.00 | Gift wrap +$4.00 | $4.00 and up | RRP $4.00"),
  ],
  [
    "The order has a total of $25.00",
    "<h1>Order 7</h1><p>Subtotal: $20.00<p>@",
    each("Total: $25.00 USD | Total: $25.00 (2 items) | Order total $25.00"),
    ...each("Total: $30.00, you save $25.00 | Total: $25.00 + shipping | Free shipping on a total of $25.00"),
  ],
  [
    "Mug has a quantity of 3",
    table("Quantity"),
    each("3 pcs | × 3 | <button>−</button> 3 <button>+</button>"),
    ...each("1 <small>max 3</small> | 1 (3 left) | 2 + 3 | 3+ | 1 <small>only 3 in stock</small>"),
  ],
  [
    "Fix login is assigned to Ann",
    ISSUES,
    each("#1 opened by Bob · assigned to Ann | Assignee: <a href=#>Ann</a> (you) | Assigned to Ann 2 days ago"),
    ...each("Was assigned to Ann | Can be assigned to Ann | Assigned to Ann's team | Assignee: waiting for Ann"),
  ],
  [
    "Fix login has 3 comments",
    ISSUES,
    each("Comments (3) | 2 likes, 3 comments"),
    ...each("3 comments hidden | Up to 3 comments | Last 3 comments"),
  ],
  [
    "Milk is listed",
    "<h1>Shopping</h1><ul><li>Eggs<li>Tea<li>@</ul>",
    each("1. Milk | Milk - 2 litres | Milk (Completed) | 2031-05-03 Milk | Milk <small>added today</small>"),
    ...each("Milk was deleted | Could not add “Milk” | Did you mean: Milk? | Alternative to <b>Milk</b>"),
    ...each("Tea and Milk | Milk and Honey"),
  ],
  ["There are 3 tasks", "<h1>Tasks</h1><ul><li>Eggs<li>Tea<li>@</ul>", "Milk", "Loading…", "<a href=#>Show more</a>"],
  [
    "Milk is no longer listed",
    "<nav><a href=#>Home</a></nav>@",
    each("<h1>Tasks</h1> | <p>No tasks yet | <ul></ul> | <p>Start here</p><button>Add</button>"),
    ...each("<p> | <h1>Oops!</h1><p>Please try later</p><button>Retry</button> | <h1>Tasks</h1><p>Please wait…"),
    ...each("<h1>Down for maintenance</h1> | <h1>Oops</h1> | <h1>Tasks</h1><h2>Too many requests</h2>"),
  ],
  ["Milk is no longer listed", "<nav><a href=#>Shopping</a></nav><h1>@</h1>", "Shopping", "Maintenance"],
  [
    "There are no orders",
    "<h1>Orders</h1><p>@",
    each("No orders found | Order not found | Order 12 was not found"),
    "Order service not found",
  ],
  [
    "Ann is shown as Admin",
    "<h1>Ann</h1>@",
    each("<p>Role: Admin | <b>Admin</b> | <dl><dt>Access level<dd>Admin<dt>Manager<dd>Bob</dl> | <p>Promoted to Admin"),
    ...each("<p>Manager: Admin | <dl><dt>Role<dd>Viewer<dt>Supervisor<dd>Admin</dl> | <p>Invited by Admin"),
    ...each("<p>Requested role: Admin | <table><tr><th>Previous role<td>Admin</table>"),
  ],
  ["Mug is listed as Staff", table("@").replace("<td>@", "<td>Staff"), "Access", "Next step", "Approver"],
  ["Fix login is listed with Ann", ISSUES, "Reviewer: Ann", "Reviewer: Bob"],
  ["The order is shown as Shipped", "<h1>Order 12</h1><p>@: Shipped", "Delivery", "Next"],
  [
    "A message says that the user was deleted",
    NOTICE,
    each("User Bob was deleted | Successfully deleted 1 user. | The user “bob” was deleted | Deleted successfully"),
    ...each("Group Bob was deleted | The user's avatar was deleted | User group deleted | Comment deleted by the user"),
    ...each("User can now be deleted | Deleted users are kept for 30 days"),
  ],
  [
    "A message says that the password was reset",
    NOTICE,
    each("Your password has been reset | Password reset successfully"),
    ...each("Password reset link sent | Password reset was cancelled | Password hint was reset"),
  ],
  [
    "A message says that the email is invalid",
    `<label>Email <input value="ann"></label>${NOTICE}`,
    each("Invalid email address | The email you entered is invalid | Email ann is invalid | Invalid email or password"),
    ...each("Email template is invalid | Invalid password for this email | Backup email is invalid"),
    "Email of the manager is invalid",
  ],
]);

const order = (status) => `<h1>Order 12</h1><dl><dt>Status<dd>${status}</dl>`;
const row = (...cells) =>
  `<div style="display:grid;grid:auto/1fr 1fr 1fr"><div>${cells.join("</div><div>")}</div></div>`;
const cart = (quantity) => `<h1>Cart</h1>${row("Product", "Quantity", "Price")}${row("Mug", quantity, "$4.00")}`;

scenarios("what stands beside a value", {
  "a page's title is no label": {
    site: order("Shipped"),
    broken: order("Shipped (cancelled)"),
    spec: "The order is shown as Shipped",
  },
  "a sum may have a remark": {
    site: "<h1>Order 7</h1><p>Total: $25.00 incl. VAT",
    broken: "<h1>Order 7</h1><p>Total: $30.00, you save $25.00",
    spec: "The total is $25.00",
  },
  "a count may follow its noun, of a thing that was named before": {
    site: ISSUES.replace("@", "Comments: 3"),
    broken: ISSUES.replace("@", "Comments: 2"),
    spec: "Fix login is listed\nFix login has 3 comments",
  },
  "a name in a question is not listed": {
    site: "<h1>Shopping</h1><ul><li>Eggs<li>Tea<li>Did you mean: Milk?</ul>",
    spec: "Milk is listed",
    verdict: "undecided",
  },
  "the lines under another title are not counted": {
    site: "<h1>Tasks</h1><h2>Tips</h2><ul><li>Drag to sort<li>Click to edit</ul>",
    spec: "There are 2 tasks",
    verdict: "undecided",
  },
  "another person's role is not one's own": {
    site: "<h1>Ann</h1><dl><dt>Role<dd>Admin</dl>",
    broken: "<h1>Ann</h1><dl><dt>Manager<dd>Admin</dl>",
    spec: "Ann is shown as Admin",
  },
  "the next header is no value": { site: cart(1), broken: cart(2), spec: "Verify the quantity is 1" },
  "a page that has broken does not show what its list lacks": {
    site: `<ul><li>Milk<li>Eggs</ul><button onclick="document.body.innerHTML = '<h1>Oops!</h1>Please try later.'">Go</button>`,
    spec: 'Click "Go"\nMilk is no longer listed',
    verdict: "undecided",
  },
});
