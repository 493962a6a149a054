import { scenarios } from "../../../../tests/support/scenarios";
import { statementsOn, twins } from "../../../../tests/support/statements";

const row = (...cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
const table = (...rows) =>
  `<title>Tasks</title><table><thead><tr><th>Title<th>Status<th>Assignee<th>Reporter<th>Cost</thead>${rows.join("")}</table>`;
const LAMP = row("Desk lamp", "Open", "Ann", "Bob", "$24.00");
const BRUSH = row("Paint brush", "Not paid", "Bob", "Ann", "$5.00");
const list = (...names) => `<ul><li>${names.join("<li>")}</ul>`;
const alerts = (...texts) => texts.map((text) => `<p class="alert">${text}</p>`).join("");
const card = (name, price, more = "") => `<div class="card"><h3>${name}</h3><p>${price}</p>${more}</div>`;

statementsOn({
  "a table": {
    html: `<div role="status">Deleted "Old rug"</div><p>Results for Ladder</p>${table(LAMP, BRUSH)}`,
    passed: [
      "Desk lamp is listed with status Open, assigned to Ann, 24",
      "Paint brush is at the bottom",
      "Only Desk lamp and Paint brush are listed",
      "Old rug is not in the list",
      "I see 1 task with status Open",
      "The columns are Title, Status and Cost",
    ],
    failed: [
      "Desk lamp is assigned to Bob",
      "Desk lamp is listed with a cost of $5.00",
      "Paint brush is listed before Desk lamp",
      "Only Desk lamp is listed",
      "Ladder is in the list",
      "No tasks are shown",
      "Only Open tasks are listed",
    ],
    undecided: ["Paint is in the list", "Paint brush has status paid", "Status: Open", "Desk lamp is owned by Ann"],
  },
  cards: {
    html: `<h1>Shop</h1><div>${card("Mug", "$4.00", "<span>Sale</span>")}${card("Jug", "$9.00", "<button>Archived</button>")}${card("Cup", "<s>$3.00</s> $2.00")}</div>`,
    passed: ["Mug is listed with a Sale badge and a price of 4.00", "The Jug card has no Sale badge"],
    failed: ["Mug is listed with a price of $9.00", "The Cup card shows $3.00", "The Mug card has no Sale badge"],
    undecided: ["Jug is listed as Archived"],
  },
  "one record": {
    html: `<h1>Order 12</h1><dl><dt>Status<dd>Shipped<dt>Phone<dd></dd><dt>City<dd>Leeds</dl><p>12 open 3 closed</p>
      <p class="error">The postcode is not valid.</p>`,
    passed: ["Status: Shipped", "The closed count is 3", "An error says that the postcode is not valid"],
    failed: ["Phone: Leeds", "City: Shipped", "The open count is 3"],
    undecided: ["An error says that the postcode is valid", "A success message says that the postcode is not valid"],
  },
  "a list of others": {
    html: "<h1>User Manager</h1><p>Nobody yet</p><h2>Deleted users</h2><ul><li>Ann<li>Bob</ul>",
    passed: ["Ann is listed under Deleted users"],
    undecided: ['The user list contains "Ann"', "Ann is listed", "There are 2 users"],
  },
  "a second list under a title of its own": {
    html: `<h1>Users</h1>${list("Cy", "Di")}<h2>Invitations</h2><ol><li>Ann<li>Di<li>Cy</ol>`,
    passed: ["Cy appears in the user list", "Ann is listed", "Cy is at the top of the user list"],
    undecided: ["Ann appears in the user list", "Ann is first in the user list", "Cy is in the list of invoices"],
  },
  "a cart and its offers": {
    html: `<h1>Cart</h1>${table(LAMP)}<h2>You may also like</h2><div>${card("Mug", "$4.00")}${card("Jug", "$9.00")}</div>`,
    passed: ["Desk lamp is in the cart", "Mug is shown with a price of $4.00"],
    undecided: ["Mug is in the cart", "The cart shows Mug"],
  },
  "a product and its neighbours": {
    html: `<h1>Lamp</h1><p>$30.00</p><h2>Related</h2><div>${card("Jug", "Price: $24.00", "<b>Sale</b>")}${card("Mug", "Price: $4.00", "<b>New</b>")}</div>`,
    passed: ["Lamp has a price of $30.00", "Jug has a price of $24.00"],
    undecided: ["Lamp has a price of $24.00", "Lamp shows a Sale badge"],
  },
  "a heading for each thing": {
    html: "<h1>People</h1><h2>Ann</h2><p>Role: Viewer</p><h2>Bob</h2><p>Role: Admin</p>",
    passed: ["Bob has the role Admin"],
    failed: ["Ann has the role Admin"],
  },
  "titles in bold": {
    html: `<h1>Board</h1><p><b>Done</b></p>${list("Tea", "Jam")}<p><b>Open</b></p>${list("Milk", "Eggs")}`,
    passed: ["Tea is listed under Done"],
    failed: ["Milk is listed under Done"],
  },
  "words that are no state": {
    html: `<h1>Bills</h1><table><thead><tr><th>Title<th>After<th>Status<th>Balance<th>Actions</thead>
      ${row("Rent", "Gas", "Closed", "$5.00", "")}${row("Gas", "", "<s>Sent</s> Open", "($5.00)", "<a href=#>Cancelled</a>")}
      ${row("Tax", "", "Paid: no", "$1.00", "<label><input type=checkbox> Urgent</label>")}</table>`,
    passed: ["Rent has status Closed", "Gas is listed as Open", "Rent has a balance of $5.00"],
    failed: ["Gas is listed as Sent", "Gas is first in the list"],
    undecided: [
      "Gas has status Closed",
      "Gas is listed as Cancelled",
      "Gas has a balance of $5.00",
      "Tax is listed as Paid",
      "Tax is listed as Urgent",
    ],
  },
  "phrases that take a value back": {
    html: `<h1>Shop</h1><div>${card("Mug", "$4.00", "assigned to Ann")}${card("Jug", "$4.00 off", "no longer assigned to Ann")}</div>`,
    passed: ["Mug is assigned to Ann", "Mug has a price of $4.00"],
    undecided: ["Jug is assigned to Ann", "Jug has a price of $4.00"],
  },
  "a list that did not load": {
    html: `${table()}<p>Could not load the tasks</p><button>Milk</button>`,
    undecided: ["No tasks are shown", "Eggs is not in the list", "Milk is listed"],
  },
  "a note about some of a list": {
    html: `<h1>Home</h1><p>No unread messages</p>${list("Hello", "Lunch")}`,
    undecided: ["There are no messages"],
  },
  messages: {
    html: alerts(
      "The name is required. The email is already taken.",
      "Your order will be shipped",
      "Bob paid Cy",
      "The file was partially imported",
      "Error while saving the task",
      "The note was stored but the mail was not sent",
    ),
    passed: [
      "A message says that the email is already taken",
      "A message says that the order will be shipped",
      "A message says that Bob paid Cy",
      "A message says that the task could not be saved",
      "A message says that the note was stored",
    ],
    undecided: [
      "A message says that the name is already taken",
      "A message says that the order has been shipped",
      "A message says that Cy paid Bob",
      "A message says that Ann paid Cy",
      "A message says that the file was imported",
      "A message says that the task was saved",
      "A message says that the note was not stored",
    ],
  },
  "one page of several": {
    html: `${table(LAMP, BRUSH)}<nav class="pagination"><a href="?page=2">Next</a></nav>`,
    undecided: ["Only Desk lamp and Paint brush are listed", "Paint brush is at the bottom"],
  },
});

const grid = (headers, ...rows) =>
  `<table><thead><tr><th>${headers.split(",").join("<th>")}</thead>${rows.map((one) => row(...one.split(","))).join("")}</table>`;
const tasks = (...rows) => `<h1>Tasks</h1>${grid("Title,Status,Owner", ...rows)}`;
const part = (name, state) => `<div><span>${name}</span> <b>${state}</b></div>`;
const SIGN_IN =
  "<h1>Sign in</h1><form><label>Email <input></label><label>Password <input type=password></label></form>";

twins([
  ["The total is $5.00", "<h1>Cart</h1><div>@</div><div>$5.00</div>", "Total", "Shipping"],
  [
    "Move has status Done",
    `<div>${card("Move", "Today", "@")}${card("Shop", "Open")}</div>`,
    "<b>Done</b>",
    "<div class=subtask><span>Pack</span> <b>Done</b></div>",
  ],
  [
    "Move has status Done",
    `<div>${card("Move", "Today", "@")}${card("Shop", "Today", "<b>Open</b>")}</div>`,
    `<b>Done</b>${part("Pack", "Open")}`,
    `<b>Open</b>${part("Pack", "Done")}`,
  ],
  [
    "Move has status Done",
    `<div>${card("Move", "Today", "@")}${card("Shop", "Today", part("Bob", "Open"))}</div>`,
    part("Ann", "Done"),
    part("Pack", "Done") + part("Lift", "Open"),
  ],
  ["The total is $5.00", "<h1>Shipping</h1><p>@: $5.00</p>", "Total", "Shipping total"],
  [
    "The cart has a total of $8.00",
    `<h1>Cart</h1>${grid("Name,Total", "Mug,$8.00", "Jug,$0.00")}<p>@</p>`,
    "Total: $8.00",
    "Total: $4.00",
    "To pay: $4.00",
  ],
  [
    "Mug is in the cart",
    `<h1>Cart</h1><ul><li>Jug<li>Cup@`,
    "<li>Mug</ul>",
    `</ul>${alerts("Mug was added to your cart")}`,
    `</ul><h2>Wishlist</h2><ol><li>Mug<li>Pan</ol>`,
    "</ul><footer><a href=#>Mug</a></footer>",
  ],
  [
    "Fix login is assigned to Ann",
    "<h1>Fix login</h1><p>@</p>",
    "Assigned to Ann",
    "Assigned by Ann",
    "<a href=#>Assign to Ann</a>",
  ],
  [
    "Only Open issues are listed",
    `<h1>Issues</h1>${grid("Title,Status,", "A,Open,<a href=#>Open</a>", "B,@,<a href=#>Open</a>")}`,
    "Open",
    "Closed",
  ],
  ["Ann has no Delete button", grid("Name,", "Ann,@", "Bob,"), "", "<button aria-label='Delete Ann'>×</button>"],
  ["The total is $8.00", "<h1>Cart</h1><p>Total: @</p>", "$8.00", "2 × $8.00", "$8.00 + $1.00 = $9.00"],
  [
    "Nice work appears in the comments",
    `<h1>Post</h1><h2>Comments</h2><ul><li>Thanks<li>Hello@`,
    "<li>Nice work</ul>",
    "</ul><textarea>Nice work</textarea>",
  ],
  ["The order shows a total of $5.00", "<h1>Order 7</h1><p>@: $5.00</p><p>Tax: $1.00</p>", "Total", "Order"],
  ["Desk lamp is not in the list", `<h1>Products</h1>${list("Mug", "@")}`, "Jug", "Desk la…"],
  ["Rent has status Paid", tasks("Rent,@,Ann", "Gas,Open,Bob"), "Paid", "Paid reversed"],
  [
    "The order has status Shipped",
    "<h1>Order 12</h1>@",
    "<p>Shipped</p>",
    "<ol><li class=active>Placed<li>Shipped</ol>",
    `<p>Status: Open</p><h2>History</h2>${list("Status: Shipped", "Status: Open")}`,
  ],
  [
    "Mug is listed with quantity 2",
    list("<b>Mug</b> @", "<b>Jug</b> <i>Qty: 1</i>"),
    "<i>Qty: 2</i> <i>$4.00</i>",
    "<i>$2.00</i>",
    "<i>Size 2</i>",
  ],
  ["The profile shows the email ann@x.io", "<h1>Profile</h1><p>Email: @</p>", "ann@x.io", "jo.ann@x.io", "ann@x.io.uk"],
  ["Ann's role is Admin", "<h1>Profile</h1><p>@: Admin</p>", "Ann's role", "Role"],
  ["A message says that the password was changed", alerts("@"), "Password changed", "Please change your password"],
  [
    "A message says that the email is required",
    alerts("@"),
    "Email and name are required",
    "Email is short and name is required",
  ],
  ["The total is $5.00", "<h1>Cart</h1><p>@: $5.00</p>", "Grand total", "Shipping total"],
  ["The total is $5.00", "<h1>Cart</h1><p>@ $5.00</p>", "Total", "Shipping total"],
  ["The total is $5.00", "<h1>Cart</h1><p>$25.00</p><p><span class=@>$5.00</span></p>", "cart-total", "shipping-total"],
  ["Status: Open", "<h1>Order 12</h1><dl><dt>@<dd>Open</dl>", "Order status", "Payment status"],
  ["Rent has status Open", grid("Title,@", "Rent,Open", "Gas,Closed"), "Status", "Payment status"],
  ["Rent has status Open", "<h1>Rent</h1><p>@: Open</p>", "Status", "Payment status"],
  [
    "Move has status Done",
    `<h1>Tasks</h1><ul><li>Move @<li>Shop <b>Open</b></ul>`,
    `<b>Done</b>${list("Pack <b>Open</b>", "Lift <b>Open</b>")}`,
    `<b>Open</b>${list("Pack <b>Done</b>", "Lift <b>Open</b>")}`,
    `<b>Open</b>${list("Pack <b>Done</b>")}`,
  ],
  [
    "Move has status Done",
    `<h1>Move</h1>@<h2>Subtasks</h2>${grid("Title,Status", "Pack,Done", "Lift,Open")}`,
    "<p>Status: Done</p>",
    "<p>Status: Open</p>",
    "",
  ],
  [
    "Ann has the role Admin",
    "<h1>People</h1><h2>Ann</h2>@<h2>Bob</h2><p>Role: Admin</p>",
    "<p>Role: Admin</p>",
    "<p>Joined today</p>",
  ],
  [
    "Ann has the role Admin",
    "<h1>People</h1><p>@</p>",
    "Ann · role: Admin<br>Bob · role: Viewer",
    "Ann · role: Viewer<br>Bob · role: Admin",
    "Ann<br>Bob · role: Admin",
    "Ann, role: Viewer<br>Bob, role: Admin",
  ],
  ["Ann is shown as Admin", "<h1>People</h1><h2>Ann</h2><p>@</p><h2>Bob</h2><p>Admin</p>", "Admin", "Viewer"],
  [
    "Ann has the city Leeds",
    "<h1>Ann</h1>@<button>Save</button>",
    "<p>City: Leeds</p>",
    "<label>City <input value=Leeds></label>",
  ],
  [
    "Mug has a quantity of 3",
    `${grid("Name,Quantity", "Mug,<input value=3>", "Jug,<input value=1>")}@`,
    "",
    "<button>Update cart</button>",
    "<script>document.querySelector('input').focus()</script>",
  ],
  [
    "The profile shows city Leeds",
    "<h1>Profile</h1><label>City <input value=Leeds></label><p>City: @</p>",
    "Leeds",
    "York",
  ],
  ["Milk is listed", "<h1>Shopping</h1><ul><li>Eggs<li><input type=checkbox @><s>Milk</s></ul>", "checked", ""],
  ["Milk is listed", `<h1>Shopping</h1>${list("Eggs", "@")}`, "Milk", "<s>Milk</s>"],
  ["Ann is listed", `<h1>Users</h1>${grid("Name,Invited by", "Bob,Cy", "@")}`, "Ann<td>Bob", "Di<td>Ann"],
  [
    "Milk is listed",
    "<h1>Shopping</h1>@",
    list("Milk", "Eggs"),
    `<dialog open>${list("Milk", "Eggs")}</dialog>`,
    "<div role=dialog><h2>Milk</h2><button>Add</button></div>",
  ],
  [
    "Milk is listed",
    `<h1>Shopping</h1><ul><li>Eggs<li>Tea@`,
    "<li>Milk</ul>",
    "</ul><h2>Milk</h2>",
    "</ul><a href=#>Milk</a>",
    "</ul><div><p>Milk</p><p>Jam</p></div>",
  ],
  [
    "No orders are shown",
    "<title>Orders</title>@",
    "<h1>Orders</h1><p>No orders yet</p>",
    SIGN_IN,
    `${SIGN_IN}<p>No account yet?</p>`,
    "<h1>Sign in</h1><p>Sign in to see your orders</p><p>No account?</p>",
  ],
  [
    "No orders are shown",
    "<title>Orders</title>@",
    "<h1>Orders</h1><p>Nothing here</p>",
    "<h1>404</h1><p>Page not found</p>",
  ],
  ["No orders are shown", "<h1>Orders</h1><p>@</p>", "No orders", "No permission to view orders"],
  ["No orders are shown", `<h1>Orders</h1><p>No orders@`, "</p>", ` selected</p>${list("Lamp", "Mug")}`],
  ["Milk is not in the list", "<title>Shopping</title>@", list("Eggs", "Tea"), "<h1>Something went wrong</h1>"],
  [
    "Milk is not in the list",
    `<h1>Shopping</h1>${list("Eggs", "Tea")}@`,
    "",
    '<nav class="pagination"><a href="?page=2">Next</a></nav>',
  ],
  ["Milk is not in the list", `<h1>Shopping</h1>${list("Eggs", "@")}`, "Tea", "<input value=Milk>"],
  ["Rent has status Paid", tasks("Rent,@,Ann", "Gas,Open,Bob"), "Paid", "Paid → Refunded"],
  ["Rent is listed as Paid", tasks("Rent,@,Ann", "Gas,Open,Bob"), "Paid", "To be paid"],
  ["Rent is listed as Paid", tasks("Rent,@,Ann", "Gas,Open,Bob"), "Paid", "Open <a href=#>Mark as Paid</a>"],
  ["Rent has status Paid", tasks("Rent,@,Ann", "Gas,Open,Bob"), "Paid", "Paid in part"],
  ["Rent has status Paid", tasks("Rent,@,Ann", "Gas,Open,Bob"), "Paid", "Open <button>Paid</button>"],
  ["Rent has status Paid", tasks("Rent,Paid,Ann", "@,Open,Bob"), "Gas", "Rent"],
  ["Rent is listed", tasks("@,Open,Ann", "Gas,Open,Bob"), "Rent", "Copy of Rent"],
  ["Rent is listed", tasks("@,Open,Ann", "Gas,Open,Bob"), "Rent", "Rent (deleted)"],
  ["Ann is listed", `<h1>Users</h1>${list("Bob", "@")}`, "Ann", "Ann's assistant"],
  ["Milk is listed", `<h1>Shopping</h1>${list("@")}`, "Milk", "No results for Milk"],
  ["Mug has a price of $4.00", `<div>${card("Mug", "@")}${card("Jug", "$9.00")}</div>`, "$4.00", "From $4.00"],
  [
    "Mug has a price of $4.00",
    `<div>${card("Mug", "Price: @")}${card("Jug", "Price: $9.00")}</div>`,
    "$4.00",
    "$4.00 – $8.00",
  ],
  ["The total is $5.00", "<h1>Cart</h1><p>Total: @</p>", "$5.00 (incl. $1.00 tax)", "$25.00 (incl. $5.00 tax)"],
  ["Mug has a quantity of 3", grid("Name,Quantity", "Mug,@", "Jug,1"), "3", "1 of 3"],
  ["Order 12 has status Shipped", "<h1>Order 12</h1><p>Status: @</p>", "Shipped", "Placed &gt; Packed &gt; Shipped"],
  ["There are 3 tasks", `<h1>Tasks</h1>${list("Milk", "Eggs", "@")}`, "Tea", "<button>Add a task</button>"],
  ["There are 3 tasks", tasks("Rent,Open,Ann", "Gas,Open,Bob", "@"), "Tax<td>Open<td>Cy", "Total<td>2<td>"],
  ["A message says that the task was saved", alerts("@"), "Task saved", "Task saved: false"],
  [
    "A message says that the invoice was sent",
    alerts("@"),
    "The invoice was sent",
    "Check whether the invoice was sent",
  ],
]);

const cart = (onChange) =>
  `${grid("Name,Quantity", `Mug,<input aria-label=Mugs value=1 onchange="${onChange}">`, "Jug,<input value=1>")}<p></p>`;

scenarios("facts", {
  "a line that no other form reads is a fact, also in the script": {
    site: table(LAMP, BRUSH),
    broken: table(BRUSH, LAMP),
    spec: "Verify Desk lamp is the first task, assigned to Ann",
  },
  "a fact stands in for a check whose element the page lacks": {
    site: "<h1>Order 12</h1><p>Status: Shipped</p>",
    spec: 'Its status should be "Shipped"',
  },
  "a plain check does not take a list of others for the one that it names": {
    site: `<h1>User Manager</h1><p>Nobody yet</p><h2>Deleted users</h2>${list("Ann", "Bob")}`,
    spec: 'Verify the user list contains "Ann"',
    verdict: "undecided",
    says: "a section of other things",
  },
  "a thing's state is in its row, and not just beside its name": {
    site: table(row("<a href=#>Desk lamp</a>", "Ann", "Closed"), BRUSH),
    broken: table(row("<a href=#>Desk lamp</a>", "Ann", "Open"), BRUSH),
    spec: 'Desk lamp is no longer Open\n"Desk lamp" is "Closed"',
  },
  "a value that was typed in a row counts once the page has heeded it": {
    site: cart("document.querySelector('p').textContent = 'Updated'"),
    broken: cart(""),
    spec: 'Type "3" into "Mugs"\nPress Tab\nMug is listed with a quantity of 3',
  },
  "a message that speaks of a thing does not list it": {
    site: `${alerts("“Milk” was added")}${list("Eggs", "Milk")}`,
    broken: `${alerts("“Milk” was added")}<p>No results for "Milk"</p>${list("Eggs", "Tea")}`,
    spec: 'Verify "Milk" is listed',
  },
  "cards of another sort are not counted": {
    site: `<h1>Projects</h1><div>${["Ant", "Bee", "Fly"].map((name) => card(name, "Active")).join("")}</div>`,
    spec: "There are 3 tasks",
    verdict: "undecided",
  },
  "one page of a remembered list is not the list": {
    site: `<h2>Tasks</h2><ul><li>Milk<li>Eggs</ul><button onclick="this.remove()">Load more</button>`,
    spec: 'Remember the "Tasks" list\nClick "Load more"\nThe "Tasks" list is unchanged',
    verdict: "undecided",
    says: "Only one page",
  },
});
