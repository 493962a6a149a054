import { scenarios } from "../../../tests/support/scenarios";
import { statementsOn } from "../../../tests/support/statements";

const list = (...names) => `<ul><li>${names.join("<li>")}</ul>`;
const card = (name) => `<div class="card" draggable="true"><a href="#">${name}</a><p>Ann</p><p>P1</p></div>`;
const tile = (name, ...lines) => `<div class="card"><h3>${name}</h3><p>${lines.join("<p>")}</div>`;

statementsOn({
  "a form": {
    html: `<div style="float:right">Hello Ann</div><h1>New task</h1><form>
      <div><label>Title <input></label><p class="error">This field is required.</p></div>
      <div><label>Notes <input></label><p>Keep it short.</p></div>
      <div><label for="o">Owner</label><select id="o"><option value="">Choose<option>Ann Lee (ann)<option>Bob Ray (bob)<option disabled>Cy</select></div>
      </form><p style="margin-top:900px">Small print</p>`,
    passed: [
      "Only Ann Lee (ann) and Bob Ray (bob) should be available",
      "The Owner dropdown has the options Ann Lee and Bob Ray in that order",
      "Di is not available in the Owner dropdown",
      "An error is shown for Title",
      'The Title field shows "This field is required."',
      "The Notes field shows no error",
      '"Hello Ann" is displayed in the top right corner',
    ],
    failed: [
      "The Owner dropdown lists only Ann Lee",
      "Bob Ray is not available in the Owner dropdown",
      "The Owner dropdown contains Di and Bob Ray",
      "Errors are shown for Title and Notes",
      "The Title field shows no error",
    ],
    undecided: ["Cy is available in the Owner dropdown", '"Small print" is displayed at the top of the page'],
  },
  "a board that is a table": {
    html: `<h1>Site</h1><table><tr><th>To do<div>2</div><th>Work in progress<div>1</div><th>Done<div>0</div></tr>
      <tr><td><div>${card("Bread")}${card("Milk")}</div><td><div>${card("Eggs")}</div><td><div></div></tr></table>`,
    passed: ["The board has three cards", "Eggs is under Work in progress", "The To do column holds two cards"],
    failed: ["The board has one card", "Bread is under Work in progress"],
  },
  "the last row of a list": {
    html: `<h1>Posts</h1><ul><li><a href="#">All</a><li><a href="#">Trash</a></ul><div><div class="list-bar"><span>1 post</span> <button>Sort</button></div>
      <div class="list-row"><h3>Roses</h3><p>Garden</p><a href="#">Trash</a></div></div>`,
    passed: ["Roses is listed under Garden"],
    failed: ['Roses is listed and shows "2 replies"'],
    undecided: ["Roses is in Trash"],
  },
  "one comment": {
    html: `<h1>Logo</h1><h2>Comments</h2><div class="comment"><b>Ann</b><p>Looks good.</p></div>
      <form class="comment"><textarea aria-label="Reply"></textarea><p>Be kind</p></form>`,
    passed: [
      'There is exactly one comment and it says "Looks good."',
      'There is a comment by Ann reading "Looks good."',
    ],
    failed: ['There is exactly one comment and it says "Be kind"'],
  },
  "a count beside its list": {
    html: `<h1>Search</h1><p>3 results</p>${list("Dune", "Emma", "Kim")}`,
    passed: ["3 results are shown", "The search returns 3 results"],
  },
  "a count beside a shorter list": {
    html: `<h1>Search</h1><p>3 results</p>${list("Dune", "Emma")}`,
    undecided: ["3 results are shown", "The search returns 3 results"],
  },
  "a count beside the first page of its list": {
    html: `<h1>Search</h1><p>3 results</p>${list("Dune", "Emma")}<a rel="next" href="?page=2">Next</a>`,
    passed: ["There are 3 results"],
    undecided: ["There are 4 results"],
  },
  "a count with no list": { html: "<h1>Search</h1><p>3 results</p>", undecided: ["3 results are shown"] },
  "no results": { html: "<h1>Search</h1><p>0 results</p>", passed: ["0 results are shown"] },
  "a state among actions, labels and a past": {
    html: `<h1>Order 12</h1><dl><dt>Status<dd>Open<dt>Shipped<dd>No</dl><button>Cancelled</button>
      <h2>History</h2>${list("Status: Paid", "Status: Held")}`,
    passed: ["The order is shown as Open"],
    undecided: ["The order is shown as Shipped", "The order is shown as Cancelled", "The order is shown as Paid"],
  },
  "a cart with none of a product": {
    html: `<h1>Cart</h1><table><tr><th>Product<th>Qty<tr><td>Mug<td>0<tr><td>Cup<td>10
      <tr><td>Jug<td><input type="number" value="0"></table>`,
    passed: ["Cup is in the cart", "Mug is in the cart with a quantity of 0"],
    undecided: ["Mug is in the cart", "The cart lists Jug"],
  },
  "a spinner in place of a list": {
    html: '<h1>Cart</h1><div class="spinner" style="width:20px;height:20px"></div>',
    undecided: ["Mug is not in the cart", "Mug is no longer listed"],
  },
  "a list that is busy": {
    html: `<h1>Cart</h1><div aria-busy="true">${list("Pin", "Jug")}</div>`,
    undecided: ["Mug is no longer listed"],
  },
  "a spinner that is out of sight": {
    html: '<h1>Cart</h1><p>Your cart is empty</p><div class="spinner" style="width:20px;height:20px;opacity:0"></div>',
    passed: ["Mug is not in the cart"],
  },
  "an error in place of a cart": {
    html: '<h1>Cart</h1><div role="alert" class="alert alert-danger">Internal error</div>',
    undecided: ["The cart does not contain Mug"],
  },
  "a blank that is busy": {
    html: '<h1>Cart</h1><div class="spinner" aria-busy="true"></div>',
    undecided: ["The cart does not contain Mug"],
  },
  "a row that has lost its name": {
    html: "<h1>Cart</h1><table><tr><th>Product<th>Qty<tr><td>undefined<td>1<tr><td>Pin<td>1</table>",
    undecided: ["Mug is no longer listed", "The cart does not contain Mug"],
  },
  "figures that are not a thing's own": {
    html: `<h1>Customers</h1><div>${tile("Ann", "0 of 3 orders", "$40.00", "or $4.00/month")}${tile("Bob", "0/3 orders", "$4.00/month")}
      ${tile("Cy", "3 orders cancelled", "$1.00")}${tile("Di", "3 orders placed", "$1.00")}</div>`,
    passed: ["Di has 3 orders", "Bob is listed at $4.00", "Ann is listed at $40.00"],
    failed: ["Ann has 3 orders"],
    undecided: ["Bob has 3 orders", "Cy has 3 orders", "Ann is listed at $4.00"],
  },
  "counters in one run": {
    html: '<h1>Dashboard</h1><div style="display:grid"><b>2</b><p>Open tasks</p><b>4</b><p>Closed tasks</p></div>',
    passed: ["Open tasks: 2"],
    undecided: ["Open tasks: 4"],
  },
  "a counter with its change": {
    html: `<h1>Dashboard</h1><div>${tile("Open tasks", "2", "+4 this week")}${tile("Closed tasks", "1")}</div>`,
    passed: ["Open tasks: 2"],
    undecided: ["Open tasks: 4"],
  },
  "messages about something else": {
    html: `<h1>Users</h1><p role="alert" class="error">Email confirmation is required</p>
      <p role="alert" class="error">Confirmation code is invalid</p><p role="alert">Bob was deleted by Ann</p>`,
    passed: [
      "An error says that the email confirmation is required",
      "An error says that the code is invalid",
      "A message confirms that Bob was deleted",
    ],
    undecided: ["An error says that the email is required", "A message confirms that Ann was deleted"],
  },
  "a comment that is liked, and one that is refused": {
    html: `<h1>Post</h1><h2>Comments</h2><div>${tile("Well put", "by Bob", "Liked by Ann")}${tile("Hello", "by Cy")}</div>
      <div role="alert" class="alert alert-danger">Could not post “Nice work”</div>`,
    passed: ["The comment by Bob says Well put"],
    undecided: ["The comment by Ann says Well put", "Nice work appears in the comments"],
  },
  "a history": {
    html: `<h1>History</h1><h2>Summary</h2><p>Name: Lamp</p><h2>Access</h2><p>Role: Editor</p><dl><dt>Floor<dd>3</dl><h2>Changes</h2>
      <table><tr><th>When<th>Who<th>Action<tr><td>2031-05-04 09:00<td>Ann<td>Added<tr><td>2031-05-04 10:30<td>Bob<td>Renamed</table>`,
    passed: [
      'The latest entry\'s action is "Renamed"',
      "The oldest entry is by Ann",
      "The summary shows name Lamp and role Editor",
    ],
    failed: ["Floor is empty", 'The latest entry\'s action is "Added"', "The summary shows name Rug"],
  },
  "a table": {
    html: `<h1>Tasks</h1><table><thead><tr><th>Title<th>Status<th>Owner<th>Due on</thead>
      <tr><td>Desk lamp<td>Open<td>ann<td>Feb. 22, 2030<tr><td>Paint brush<td>Paid<td>bob<td>May 1, 2030</table>`,
    passed: [
      "The first two rows are Desk lamp and Paint brush",
      "Open task Desk lamp is listed with Owner as ann",
      "Desk lamp is listed with Due on Feb. 22, 2030 and Owner ann",
      "Desk lamp appears only once",
      "For Paint brush the status is Paid",
      "Columns Title, Due on and Owner are displayed",
    ],
    failed: [
      "The order is Paint brush, Desk lamp",
      "Every task has the status Open",
      "Desk lamp is listed with Owner bob",
      "Death on the Nile is listed",
    ],
    undecided: ["Spare part Desk lamp is listed"],
  },
});

const saying = (words) =>
  `<h1>Note</h1><input aria-label="Title"><button onclick="out.textContent = '${words}'">Save</button><p id="out"></p>`;

const panel = (name, city) => `<div><div><h4>Add Contact</h4></div><div><form><div><h4>Summary</h4></div><table>
  <tr><td><label for="n">Name</label><td><input id="n">${name}<tr><td><label for="c">City</label><td><input id="c">${city}
  </table></form></div></div>`;

const refusing = (
  words,
) => `<form onsubmit="out.textContent = '${words}'; return false"><p id="out" role="alert" class="error"></p>
  <label>Title <input></label><button>Save</button></form>`;
const cart = (quantity) =>
  `<section aria-label="Cart"><h1>Cart</h1><table><tr><th>Product<th>Qty<tr><td>Mug<td>${quantity}<tr><td>Pin<td>1</table></section>`;
const pages = (...names) =>
  `<nav>2 pages</nav><h1>Pages</h1><table><tr><th>Title<th>Type${names.map((name) => `<tr><td>${name}<td>Article`).join("")}</table>`;
const chooser = (
  name,
) => `<form><label>Title <input></label><section aria-labelledby="a"><h2 id="a"><label for="b">Author</label></h2>
  <div>${name}</div><button>Change</button><input id="b" type="hidden"></section></form>`;
const address = (title) => `<h1>${title}</h1><form><label>City <input></label></form><button>Save</button>`;
const ADD = `<button onclick="this.after('Added')">Add</button>`;

scenarios("statements", {
  "a validation error is about what was entered": {
    site: refusing("Title is required"),
    broken: refusing("Could not save"),
    spec: 'Click "Save"\nA validation error is shown',
  },
  "a row with a quantity of 0 is not in the cart": { site: cart(2), broken: cart(0), spec: '"Mug" is in the cart' },
  "a table that lists pages has that many rows": {
    site: pages("Home", "Shop"),
    broken: pages("Home", "Shop", "Help"),
    spec: "Verify the table lists 2 pages",
  },
  "a chooser shows its value with no field": {
    site: chooser("Ann Lee"),
    broken: chooser("Bob Ray"),
    spec: 'Verify the "Author" field shows "Ann Lee"',
  },
  "the fields are those of the form that is named": {
    site: address("Billing"),
    broken: address("Shipping"),
    spec: 'Fill in the "Billing" form: City = Oslo, then click "Save"',
  },
  "a form's name needs no quotes": {
    site: address("Billing"),
    spec: 'Fill in the Billing form: City = Oslo, then click "Save"',
  },
  "another form does not stand in for one that is named without quotes": {
    site: address("Shipping"),
    spec: 'Fill in the Billing form: City = Oslo, then click "Save"',
    verdict: "undecided",
  },
  "an error in place of a cart does not show what it lacks": {
    site: '<h1>Cart</h1><div role="alert" class="alert alert-danger">Internal error</div>',
    spec: "The cart does not contain Mug",
    verdict: "undecided",
  },
  "the one such control of the content is on the board": {
    site: `<nav><a href="#">Home</a></nav><h1>Site</h1>${ADD}`,
    spec: 'Click "Add" on the board',
  },
  "a control in the navigation is not on the board": {
    site: `<nav>${ADD}</nav><h1>Site</h1>`,
    spec: 'Click "Add" on the board',
    verdict: "undecided",
  },
  "a form goes by the title of its panel, and a field's row by its label": {
    site: `<p>Not saved</p>${panel("<div>Already exists.</div>", "")}`,
    broken: `<p>Not saved</p>${panel("", "<div>Already exists.</div>")}`,
    spec: 'You should see the "Add Contact" form with the message "Not saved"\nYou should see "Already exists." under "Name"',
  },
  "a message that names a record is no rival to its row, and a table has a footer": {
    site: `<ul class="messages"><li>Added <a href="#">Ann</a> today</ul><table><tr><th>Name<th>Land<tr><td>Ann<td>Norway</table>
      <p class="pager">1 author</p><footer>Imprint</footer>`,
    spec: 'Verify the "Ann" row shows "Norway"\nVerify the footer says "1 author"',
  },
  "a heading is what it says besides the logo": {
    site: '<h1><span class="logo">KB</span> <span>My tasks</span></h1>',
    broken: "<h1><span>Not</span> <span>My tasks</span></h1>",
    spec: 'Verify the heading reads "My tasks"',
  },
  "an error from before is still an error": {
    site: `<p class="error" style="color:red">Title taken</p>${saying("Saved successfully")}`,
    spec: 'Type "A" into Title\nClick "Save"\nVerify no error message is displayed',
    verdict: "undecided",
  },
  "that no error is shown takes a page that has said nothing else": {
    site: saying("Saved successfully"),
    broken: saying("Title taken"),
    spec: 'Type "A" into Title\nClick "Save"\nVerify no error message is displayed',
  },
});
