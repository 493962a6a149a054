import { scenarios } from "../../../tests/support/scenarios";

const say = (text) => `onclick="out.textContent += ' [${text}]'; return false"`;
const OUT = "<p id=out></p>";
const PICTURE = '<svg width="20" height="20"><rect width="20" height="20" /></svg>';

const framed = (content) => `<div id=header><h1 class=logo><a href=/ ${say("home")}>${PICTURE} Acme</a></h1>
    <ul><li>Signed in as Ann<li><a href=/out>Log out</a></ul></div>
  <div class=sidebar><b>Users</b><ul><li><a href=/new>Add</a><li><a href=/ann>Ann</a></ul></div>
  <div id=content>${content}</div>${OUT}`;
const table = (...names) =>
  `<table><thead><tr><th>Login<th>Group<tr><td><input><td><input id=group></thead>${names.map((name) => `<tr><td><a href=#${name} ${say(name)}>${name}</a><td>staff`).join("")}</table>`;
const users = (...names) =>
  framed(`<h1>User Manager</h1>${table(...names)}
    <form><table><tr><td>Name<td><input><tr><td>Group<td><input></table></form>
    <ul><li>New users join the default group.</ul>`);
const blocks = (...titles) =>
  `<div>${titles.map((title) => `<div class=hit><h3><a href=#x ${say(title)}>${title}</a></h3><p>Some words</p></div>`).join("")}</div>`;

const entries = (first, second) =>
  `<ul><li><a href=/a>Lamp</a><p>${first}</p><li><a href=/b>Desk</a><p>${second}</p></ul>`;

scenarios("places and controls that a line names loosely", {
  "the content's list and heading are meant, and not those of the margins": {
    site: users("Ann", "Bo"),
    broken: users("Bo"),
    spec: `Verify the heading is "User Manager"
      Verify the list contains "Ann"
      Verify the user list contains "Ann"
      Verify the users table does not contain "Log out"
      Verify the list of users contains "Bo"
      Click Bo in the table
      Click the logo
      Type "staff" into the Group filter
      Type "Bo" into the filter box under the Login column
      Verify "[Bo] [home]" is shown`,
  },
  "what is under the link that titles an entry is in that entry": {
    site: entries("In stock", "Sold out"),
    broken: entries("Sold out", "In stock"),
    spec: 'The text "In stock" is displayed under "Lamp"',
  },
  "a label leads to the widget that stands in for its hidden list, and a filter has a value box": {
    site: `<label for=role>Role</label>
      <div onclick="drop.hidden = false; drop.firstChild.focus()"><a tabindex=-1>Choose</a></div><select id=role hidden></select>
      <input type=search><div class=filters><input oninput="out.textContent += this.value"></div>${OUT}
      <div id=drop hidden><input oninput="out.textContent += this.value"><div role=option ${say("picked")}>Editor</div></div>`,
    spec: `Open the "Role" dropdown
      Type "Ed" in the dropdown's search box
      Pick "Editor"
      Type "5" in the filter's value box
      Verify "Ed [picked]5" is shown`,
  },
  "a list under another title is not the one that the page is about": {
    site: `<h1>User Manager</h1><p>Nobody yet</p><h2>Deleted users</h2>${blocks("Ann", "Bo")}`,
    spec: "Click the first user",
    verdict: "undecided",
  },
  "a stale title of the window does not say what is listed": {
    site: `<title>Users</title><h1>Groups</h1>${blocks("Ann", "Bo")}`,
    spec: "Click Ann in the user list",
    verdict: "undecided",
  },
  "nor does it for a check": {
    site: `<title>Users</title><h1>Groups</h1>${blocks("Ann", "Bo")}`,
    spec: 'Verify the user list contains "Ann"',
    verdict: "undecided",
  },
  "what is in a second list of the same make is not absent": {
    site: `<h1>Users</h1>${blocks("Cy", "Di")}<h2>Page two</h2>${blocks("Ann", "Bo")}`,
    spec: 'Verify the user list contains "Cy"\nVerify the user list does not contain "Ann"',
    verdict: "failed",
  },
  "an editor goes by the label of the field that it replaces": {
    site: `<div><label for=a>Summary</label><textarea id=a hidden></textarea>
        <div><div><button>Bold</button></div><div><div id=own contenteditable style="height:40px"></div></div></div></div>
      <div><label for=b>Details</label><textarea id=b hidden></textarea>
        <div><div><button>Bold</button></div><iframe id=rich srcdoc="<body contenteditable style='height:90px'>"></iframe></div></div>
      <button onclick="out.textContent = own.textContent + '/' + rich.contentDocument.body.textContent">Show</button>${OUT}`,
    spec: 'Type "a" into "Summary"\nType "b" into "Details"\nClick "Show"\nVerify "a/b" is shown',
  },
  "blocks that repeat are a list of results": {
    site: framed(`<h1>Search results</h1><p>You looked for Mint</p>${blocks("Roses", "Tulips")}`),
    broken: framed(`<h1>Search results</h1><p>You looked for Mint</p>${blocks("Roses", "Mint", "Tulips")}`),
    spec: `Verify the list does not contain "Mint"
      Verify the result list contains "Roses"
      Click the last search result
      Click the top entry
      Verify "[Tulips] [Roses]" is shown`,
  },
  "an icon goes by its folded words, and by its title less the key": {
    site: `<a href=#a title="Old revisions [o]" ${say(1)}><span hidden>Old revisions</span>${PICTURE}</a>
      <button ${say(2)}><span hidden>Print</span>${PICTURE}</button>
      <button data-original-title=Archive ${say(3)}>${PICTURE}</button>${OUT}`,
    spec: 'Click "Old revisions", "Print" and "Archive"\nVerify "[1] [2] [3]" is shown',
  },
  "a label may go on to explain itself": {
    site: `<label>Site title aka. its name <input value=Acme></label><label>Weight (kg) <input></label>`,
    spec: 'Verify the Site title field has the value "Acme"\nType 3 into Weight\nVerify "Weight (kg)" has the value "3"',
  },
  "of two buttons with one name, that of the form that was filled in is meant": {
    site: `<header><form><input name=q><button ${say("top")}>Search</button></form></header>
      <form><label>Kind <select><option>Any<option>Bug</select></label><button ${say("own")}>Search</button></form>
      <form method=post onsubmit="out.textContent += ' [' + event.submitter.id + ']'; return false"><table>
        <tr><th>Email<td><input><tr><td><td><input type=submit id=mail value=Reset>
        <tr><th>Login<td><input><tr><td><td><input type=submit id=login value=Reset></table></form>${OUT}`,
    spec: `Select "Bug" from "Kind"
      Click "Search"
      Click the "Reset" button next to the Login field
      Verify "[own] [login]" is shown`,
  },
  "a bar over and under a list is one, but two lists each have their own": {
    site: `<div><div><p><button>Fold</button></p></div>${blocks("A", "B")}<div><p><button>Fold</button></p></div></div>
      <div><div><p><button>Add</button></p></div>${blocks("C", "D")}<h2>More</h2><div><p><button>Add</button></p></div></div>`,
    spec: 'Click "Fold"\nClick "Add"',
    verdict: "undecided",
    says: "2 elements fit",
  },
  "what lies over the page is a dialog, a pop-up or a list of suggestions": {
    site: `<input aria-label=City oninput="hints.hidden = false"><button>Save</button>
      <div id=hints hidden style="position:absolute;top:32px;background:#fff;width:200px"><b>Matching towns</b>
        <ul><li onclick="sheet.hidden = false">Oslo<li>Osaka</ul></div>
      <div id=sheet hidden style="position:fixed;inset:0;background:#0008">
        <div style="margin:60px auto;width:300px;height:200px;background:#fff">Move to Oslo? <button ${say("inner")}>Save</button>${OUT}</div></div>`,
    spec: `Type "Os" into "City"
      Wait for the "Matching towns" popup
      Click the first suggestion
      Verify the dialog contains "Move to Oslo?"
      Click "Save"
      Verify "[inner]" is shown`,
  },
});
