import { scenarios } from "../../../tests/support/scenarios";

const STYLE = "<style>tr .late { visibility: hidden } tr:hover .late { visibility: visible }</style>";

/** Names are no links here, and each row keeps its controls in another way. */
const users = ({ removes = "row.remove()", saves = "add(this.login.value + ' ' + this.role.value)" } = {}) => `${STYLE}
  <title>Users</title><div class=top><a href=#help onclick="out.textContent = 'Ask us'">Help</a></div><h1>Users</h1>
  <button onclick="entry.hidden = false">New user</button>
  <form id=entry hidden onsubmit="${saves}; this.hidden = true; return false">
    <label>Login <input name=login></label>
    <label>Role <select name=role><option>reader<option>writer</select></label>
    <button>Save</button><button type=button onclick="out.textContent = 'Kept open'">Save and stay</button></form>
  <table><tbody id=rows></table><div role=menu id=menu></div><p id=out></p>
  <dialog id=ask>Are you sure? <button onclick="ask.close()">Cancel</button><button onclick="ask.close(); ${removes}">Delete</button></dialog>
  <script>let row; const tell = (text) => out.textContent = text + " " + row.cells[0].textContent;
    rows.addEventListener("click", (event) => row = event.target.closest("tr"), true);
    menu.onclick = (event) => { menu.innerHTML = ""; event.target.id === "gone" ? ask.showModal() : tell("Retired") };
    const add = (text) => rows.insertAdjacentHTML("beforeend", \`<tr><td>\${text}<td>
      <button title="View record" onclick="tell('Showing')">👁</button><button class=late onclick="tell('Locked')">Lock</button>
      <button onclick="tell('Editing')">Edit</button>
      <button aria-haspopup=menu aria-label=Actions onclick="menu.innerHTML = '<a role=menuitem id=gone>Delete</a> <a role=menuitem>Retire</a>'">⋮</button>\`);
    ["Ada", "Bob"].forEach(add)</script>`;

const attached = (text) => ({
  "": "<a href=prices.csv target=_blank>prices.csv</a>",
  "prices.csv": {
    html: text,
    headers: { "content-type": "text/plain", "content-disposition": "inline; filename=prices.csv" },
  },
});

const board = (opens = "Fix login") => `<h1>Board</h1>
  <a href=# onclick="out.textContent = 'Settings'"><i class=fa-cog>⚙</i></a><ul style="display: inline"><li style="display: inline"><a href=#>Overview</a></ul>
  <table><tr>${["Backlog", "Done"].map((name) => `<th><a href=# title=Add onclick="out.textContent = 'New in ${name}'"><i class=fa-plus>✚</i></a><span>${name}</span>`).join("")}
  <tr><td><div class=card><a href=# onclick="out.textContent = 'Showing ${opens}'">Fix login</a><p>Ada</div><td></table>
  <label>New password for the user "Ada" <input type=password id=one></label><label>Once again <input type=password id=two></label>
  <button onclick="out.textContent = one.value === two.value ? 'Changed' : 'Unlike'">Save</button><p id=out></p>`;

const NOT_FOUND = { html: "<h1>Not here</h1>", status: 404 };
function openEveryOtherTime() {
  let visits = 0;
  return {
    "": "<h1>Home</h1>",
    get plan() {
      return visits++ % 2 ? "<h1>Plan</h1>" : NOT_FOUND;
    },
  };
}

scenarios("deeds", {
  "a control is found by its title, its neighbour or its purpose": {
    site: board(),
    broken: board("Buy milk"),
    spec: `Click the + at the top of the Done column
      "New in Done" is shown
      Click the gear icon to the left of "Overview"
      "Settings" is shown
      Enter "sesame-1" as the new password and its confirmation, then click Save
      "Changed" is shown
      Click the title of the "Fix login" card to open the task
      "Showing Fix login" is shown`,
  },
  "a row goes by a name in two cells, and a list with no choice is empty": {
    site: `<table>${["Ada<td>Stone", "Bob<td>Stone", "Ada<td>Reed"].map((cells, at) => `<tr><td>${cells}<td><button onclick="out.textContent = 'Row ${at}'">Edit</button>`).join("")}</table>
      <label>Roles <select multiple><option>Admin</select></label><p id=out></p>`,
    spec: `Leave "Roles" empty
      Click "Edit" in the row for Bob Stone
      "Row 1" is shown`,
  },
  "a control is not taken from another section than the line names": {
    site: "<section><h2>Shipping</h2><button>Edit</button></section>",
    spec: 'Click "Edit" in the billing section',
    verdict: "undecided",
  },
  "a record that a precondition names is reached by way of its list and the home page": {
    site: {
      "": "<nav><a href=./>Lists</a></nav><h1>Lists</h1><a href=tools>Tools</a> <a href=food>Food</a>",
      tools: "<nav><a href=./>Lists</a></nav><h1>Tools</h1><a href=saw>Saw</a>",
      saw: "<nav><a href=./>Lists</a></nav><h1>Saw</h1><p>Sharp</p>",
      food: "<h1>Food</h1><p>Bread</p>",
    },
    spec: `Preconditions: Task "Saw" exists in the Tools list
      Steps:
      Open the task
      "Sharp" is shown
      Go to Food
      "Bread" is shown`,
  },
  "a file that the browser only shows is saved": {
    site: attached("lamp,19.99"),
    broken: attached("lamp,0"),
    spec: `Download prices.csv
      The downloaded file contains "lamp,19.99"`,
  },
  "an address that has let its user in may turn them away again": {
    site: openEveryOtherTime(),
    spec: `Go to /plan
      The HTTP status is 404
      Reload the page
      "Plan" is shown
      Reload the page
      "Plan" is not shown
      Reload the page
      "Plan" is shown`,
  },
  "a stated status does not excuse an address that never opens": {
    site: { "": NOT_FOUND },
    spec: `The HTTP status is 404
      Reload the page
      "Plan" is not shown`,
    verdict: "undecided",
  },
  "a record is reached through its row, and a question is answered unasked": {
    site: users(),
    broken: users({ removes: "" }),
    spec: `Open the user Bob
      "Showing Bob" is shown
      Retire the user Ada
      "Retired Ada" is shown
      Click Lock for Bob
      "Locked Bob" is shown
      Click the Edit button next to user Ada
      "Editing Ada" is shown
      Click Edit on the row where Login is Bob
      "Editing Bob" is shown
      Click Help in the left menu
      Delete "Bob"
      "Bob" is not shown`,
  },
  "a new record is made from its fields": {
    site: users(),
    broken: users({ saves: "add('Cy reader')" }),
    spec: `Create a new user with:
      Login: Cy
      Role: writer
      Verify "Cy writer" is shown
      Click New user
      Click Save and stay
      "Kept open" is shown`,
  },
  "a row gives its value to radio buttons or a tick box": {
    site: `<form onsubmit="out.textContent = 'Sent ' + [...new FormData(this).values()].join(' ') + '.'; return false">
      <fieldset><legend>Size</legend><label><input type=radio name=s value=S>Small</label><label><input type=radio name=s value=L>Large</label></fieldset>
      <label><input type=checkbox name=g value=g>Gift</label><label><input type=checkbox name=n value=news checked>News</label>
      <button>Send</button></form><p id=out></p>`,
    spec: `Fill in the form: Size = Large, Gift = yes, News = no
      Click Send
      Verify "Sent L g." is shown`,
  },
  "another record's control is not used": {
    site: "<h1>Lamp</h1><button>Archive</button>",
    spec: "Archive the product Desk",
    verdict: "undecided",
  },
  "a form's way out cancels no order": {
    site: "<h1>Order 12</h1><form><input aria-label=Note><button>Cancel</button></form>",
    spec: "Cancel the order",
    verdict: "undecided",
  },
});
