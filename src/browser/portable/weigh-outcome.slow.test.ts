import { afterAll, expect, test } from "bun:test";
import { sharedBrowser } from "../../../tests/support/browser";
import { serve } from "../../../tests/support/sites";
import { keepJournal } from "./keep-journal";
import { shareView } from "./share-view";
import { watchAnswers } from "./watch-answers";
import { weighOutcome } from "./weigh-outcome";

const browser = sharedBrowser();
const sites = new Map();
const server = serve(sites, () => "");
afterAll(() => server.stop(true));

const json = (html, status = 200) => ({ html, status, headers: { "content-type": "application/json" } });
const ROW = (name) => `<tr><td>${name}<td>Open<td><button class="x">Delete</button>`;
const CARD = (name) => `<div class="tile"><b>${name}</b><button class="x"><i class="fa-trash">×</i></button></div>`;

/** A list of tasks, whose buttons run `script`. */
const tasks = (script, { item = ROW, api = json("{}") } = {}) => ({
  "": `<h1>Tasks</h1><div role="status"></div>
    ${item === ROW ? "<table><tbody id=list>" : "<div id=list>"}${["Milk", "Eggs"].map(item).join("")}${item === ROW ? "</table>" : "</div>"}
    <form><label>Title <input name="title"></label><label>Owner <input name="owner"></label><button>Save</button></form><p></p>
    <script>
      const [form, field] = [document.forms[0], document.querySelector("input")];
      const post = (body = field.value) => fetch("api", { method: "POST", body });
      const toast = (text) => (document.querySelector("[role=status]").textContent = text);
      const add = () => { list.insertAdjacentHTML("beforeend", (${item})(field.value)); form.reset(); };
      const run = async (row) => { ${script} };
      form.onsubmit = (event) => { event.preventDefault(); run(); };
      for (const button of document.querySelectorAll(".x")) button.onclick = () => run(button.closest("tr, .tile"));
    </script>`,
  api,
});
const form = (value, above = "") =>
  `<h1>Profile</h1>${above}<form method="post" action="post"><label>Title <input name="title" value="${value}"></label><button>Save</button></form>`;
/** A form that is posted, and answered with a page or led on to one. */
const posted = (html, { isLedOn = true } = {}) => ({
  "": form("Old name"),
  post: isLedOn ? { html: "", status: 303, headers: { location: "next" } } : html,
  next: html,
});
/** A row's button puts its title into the form, which saves to the row `target`. */
const editing = (target) =>
  tasks(
    `if (row) field.value = 'Eggs'; else { await post(); ${target}.cells[0].textContent = field.value; form.reset(); }`,
  );
/** As `editing`, for the owner. Both rows have had `old` as theirs. */
const assigning = (target, old) => {
  const site = tasks(
    `if (row) { field.value = 'Eggs'; form.owner.value = '${old}'; }
    else { await post(form.owner.value); ${target}.cells[1].textContent = form.owner.value; form.reset(); }`,
  );
  return { ...site, "": site[""].replaceAll("<td>Open", `<td>${old}`).replaceAll(">Delete<", ">Open<") };
};
const carting = (name) => tasks(`await post(); toast('${name} was added to your cart')`);
/** A table with a column for the owner, whose new row has `owner`. */
const owned = (owner) => {
  const site = tasks(`await post(); const owner = ${owner}; add(); list.rows[2].cells[1].textContent = owner`);
  return { ...site, "": site[""].replace("<tbody", "<thead><tr><th>Title<th>Owner<th></thead><tbody") };
};
const saying = (words) => posted(`<h1>Profile</h1><p role="status" class="alert alert-success">${words}</p>`);
const NOTICE = '<div class="alert alert-success">Your changes are in.</div>';

const save = [(page) => page.getByLabel("Title").fill("Bread"), (page) => page.getByText("Save").click()];
const remove = [(page) => page.locator(".x").last().click()];
const edit = [...remove, ...save];
const assign = [...remove, (page) => page.getByLabel("Owner").fill("Ann"), save[1]];
const saveWithOwner = [assign[1], ...save];
const follow = [(page) => page.getByText("Go").click()];
const linked = (html) => ({ "": '<a href="next">Go</a>', next: html });

// The claims are what is done, "!" for its negation, and the noun. "marked:paid" gives a verb.
test.each([
  [
    "a write and a row",
    tasks("await post(); add()"),
    save,
    { saved: true, "!saved": false, refused: false, "saved invoice": undefined, "saved owner": undefined },
  ],
  ["a write and a card", tasks("await post(); add()", { item: CARD }), save, { "saved task": true }],
  [
    "a toast alone, beside the list",
    tasks("await post(); form.reset(); toast('Task saved')"),
    save,
    { "saved task": false, "!saved": false },
  ],
  [
    "a row that the server refused",
    tasks("post(); add()", { api: json("{}", 500) }),
    save,
    { saved: false, added: false },
  ],
  [
    "a row that the answer's body refused",
    tasks("post(); add()", { api: json('{"ok":false}') }),
    save,
    { saved: false },
  ],
  ["a row that was never sent", tasks("add()"), save, { saved: undefined, added: true, "!saved": false }],
  ["a row of which only a click was reported", tasks("await post('clicked'); add()"), save, { saved: undefined }],
  ["a row in the browser's storage", tasks("localStorage.tasks = field.value; add()"), save, { saved: true }],
  ["a button that does nothing", tasks(""), save, { saved: false, "!saved": true, refused: undefined }],
  [
    "an error that quotes the entry",
    tasks("await post(); document.querySelector('p').append(field.value + ' already exists')"),
    save,
    { saved: false, refused: true },
  ],
  [
    "an error, and the row all the same",
    tasks("await post(); add(); toast('Invalid title')"),
    save,
    { saved: undefined, refused: false },
  ],
  [
    "a server that broke",
    tasks("await post(); toast('Error')", { api: json("{}", 500) }),
    save,
    { refused: undefined },
  ],
  ["a form that is read back", posted(form("Bread")), save, { "saved profile": true }],
  ["a notice above the old value", posted(form("Old name", NOTICE)), save, { saved: false }],
  ["a page with the old value", posted(`<h1>Profile</h1>${NOTICE}<p>Old name</p>`), save, { saved: false }],
  [
    "a form that comes back with no word",
    posted(form("Bread"), { isLedOn: false }),
    save,
    { saved: undefined, "!saved": undefined, stayed: true },
  ],
  ["a page of thanks", posted("<h1>Thank you!</h1>"), save, { sent: true, "!sent": false, stayed: false }],
  [
    "a page that refuses, and quotes the entry",
    posted("<h1>Profile</h1><p>We could not store Bread.</p>"),
    save,
    { saved: false },
  ],
  ["a page that says nothing", posted("<h1>Welcome</h1>"), save, { sent: undefined, "!sent": undefined }],
  ["a row that goes", tasks("await post(); row.remove()"), remove, { "deleted task": true, "!deleted": false }],
  ["a card that goes", tasks("await post(); row.remove()", { item: CARD }), remove, { deleted: true }],
  ["a row that goes unsent", tasks("row.remove()"), remove, { deleted: undefined, removed: true }],
  [
    "a row that goes though refused",
    tasks("post(); row.remove()", { api: json("{}", 403) }),
    remove,
    { deleted: false, removed: false },
  ],
  [
    "a row that stays under a toast",
    tasks("await post(); toast('Task deleted')"),
    remove,
    { deleted: false, "!deleted": undefined },
  ],
  ["a row that is spared", tasks(""), remove, { deleted: false, "!deleted": true }],
  [
    "a row that an answer's status refused",
    tasks("post(); add()", { api: json('{"status":"error"}') }),
    save,
    { saved: false },
  ],
  [
    "a record whose own status is bad",
    tasks("await post(); add()", { api: json('{"id":1,"status":"error"}') }),
    save,
    { saved: true },
  ],
  [
    "a row that has lost its title",
    tasks("await post(); field.value = form.owner.value; add()"),
    saveWithOwner,
    { saved: undefined },
  ],
  [
    "an echo beside the list",
    tasks("await post(); document.querySelector('p').append('You typed ' + field.value); form.reset()"),
    save,
    { saved: undefined, added: undefined },
  ],
  [
    "a page that only speaks of success",
    posted("<h1>Welcome</h1><p>Our success stories</p>"),
    save,
    { sent: undefined },
  ],
  ["a row that becomes a form", tasks("row.cells[0].innerHTML = '<input value=Eggs>'"), remove, { removed: undefined }],
  ["a row that is marked", tasks("await post(); row.cells[1].textContent = 'Paid'"), remove, { "marked:paid": true }],
  [
    "another row that is marked",
    tasks("await post(); list.rows[0].cells[1].textContent = 'Paid'"),
    remove,
    { "marked:paid": undefined },
  ],
  [
    "a notice of other things",
    tasks("await post(); toast('Confirmed, and added to your wishlist. It will be paid.')"),
    remove,
    { "marked:confirmed": true, "marked:paid": undefined, carted: undefined, asked: false },
  ],
  [
    "a page with the words of an error",
    linked("<h1>Order 404</h1><p>Guests are not allowed to post.</p>"),
    follow,
    { missing: undefined, denied: undefined, loaded: true },
  ],
  [
    "an error page that answers 200",
    linked("<h1>Internal Server Error</h1><h2>Error 404</h2><p>You are not allowed in here.</p>"),
    follow,
    { missing: true, denied: true, loaded: false },
  ],
  ["a code of failure in an answer", tasks("post(); add()", { api: json('{"code":500}') }), save, { saved: false }],
  [
    "a code and a message",
    tasks("post(); add()", { api: json('{"code":500,"message":"Down","at":1}') }),
    save,
    { saved: false },
  ],
  [
    "a record with a code",
    tasks("await post(); add()", { api: json('{"code":500,"title":"Bread"}') }),
    save,
    { saved: true },
  ],
  [
    "an old notice that is drawn again",
    { "": form("", NOTICE), post: form("", NOTICE) },
    save,
    { saved: undefined, sent: undefined },
  ],
  ["a new notice", { "": form(""), post: form("", NOTICE) }, save, { saved: true, sent: true }],
  ["a draft", tasks("await post(); form.reset(); toast('Draft saved')"), save, { sent: undefined, "sent draft": true }],
  ["a page of a draft", posted("<h1>Profile</h1><p role=status>Draft saved</p>"), save, { saved: undefined }],
  [
    "the thanks of a sign-in page",
    posted("<h1>Log in</h1><p>Thank you for visiting</p><input type=password>"),
    save,
    { saved: undefined, sent: undefined },
  ],
  [
    "a sign-in page that tells of the deed",
    posted("<h1>Log in</h1><p>Your profile has been created</p><input type=password>"),
    save,
    { saved: true },
  ],
  [
    "a row that is marked as not saved",
    tasks("await post(); field.value += ' (not saved)'; add()"),
    save,
    { saved: undefined, sent: undefined, "!saved": undefined },
  ],
  [
    "an error about something else",
    tasks("await post(); toast('Could not load the weather')"),
    save,
    { refused: undefined, "!saved": undefined },
  ],
  ["an error about a field", tasks("await post(); toast('Sorry, pick another title')"), save, { refused: true }],
  ...["You must upgrade to filter by owner", "TypeError: title must be a function"].map((error) => [
    `the stray error "${error}"`,
    tasks(`await post(); toast('${error}')`),
    save,
    { refused: undefined },
  ]),
  ["an error in the form", tasks("await post(); form.append('Sorry, keep it short')"), save, { refused: true }],
  [
    "an error, and a blank row all the same",
    tasks("await post(); add(); toast('Title is required')"),
    save.slice(1),
    { refused: undefined, "!saved": undefined },
  ],
  ["a row that is renamed", editing("list.rows[1]"), edit, { "saved:updated": true, "added title": true }],
  [
    "another row that is renamed",
    editing("list.rows[0]"),
    edit,
    { "saved:updated": undefined, "added title": undefined },
  ],
  ...["", "Bob"].flatMap((old) => [
    [`a row whose owner was "${old}"`, assigning("list.rows[1]", old), assign, { "added owner": true }],
    [`another row whose owner was "${old}"`, assigning("list.rows[0]", old), assign, { "added owner": undefined }],
  ]),
  [
    "a notice beside a row that keeps its state",
    tasks("list.rows[0].cells[1].textContent = 'Paid'; if (!row) return; await post(); toast('Task paid')"),
    [...save, ...remove],
    { "marked:paid": undefined },
  ],
  ["a thing that is carted", carting("Eggs"), remove, { carted: true, "carted eggs": true, "carted milk": undefined }],
  ["another thing that is carted", carting("Milk"), remove, { carted: undefined }],
  ["rows that all go", tasks("await post(); list.innerHTML = ''"), remove, { deleted: undefined }],
  ["a form that is emptied", tasks("form.reset()"), save, { cleared: true }],
  [
    "a form that goes back to a default",
    { "": `${form("Old")}<script>onsubmit = (event) => { event.preventDefault(); event.target.reset(); }</script>` },
    save,
    { cleared: undefined },
  ],
  ["a row with all that was entered", owned("form.owner.value"), saveWithOwner, { saved: true }],
  ["a row with another owner", owned("'Nobody'"), saveWithOwner, { saved: undefined, added: undefined }],
  ["a row that has no place for the owner", tasks("await post(); add()"), saveWithOwner, { saved: true }],
  [
    "a row that is left without a name",
    tasks("await post(); row.cells[0].textContent = ''"),
    remove,
    { deleted: undefined },
  ],
  [
    "a notice of saving and publishing",
    saying("Profile updated. It is now published."),
    save,
    { saved: true, "marked:published": true },
  ],
  ["a notice of another deed", saying("Changes discarded successfully"), save, { saved: undefined, sent: undefined }],
  ["a notice of saving something else", saying("Cookie choices saved"), save, { "saved profile": undefined }],
  ["a notice of saving the field", saying("Your new title has been saved"), save, { "saved profile": true }],
  ["a notice of saving settings", saying("Settings saved"), save, { saved: true }],
  ["thanks that tell of something else", saying("Thank you, the shop is read-only"), save, { saved: undefined }],
  [
    "a new row in the place of another",
    tasks("await post(); add(); list.rows[0].replaceWith(list.rows[2])"),
    save,
    { saved: undefined, added: undefined },
  ],
  ["a new row that pushes the oldest out", tasks("await post(); add(); list.rows[0].remove()"), save, { saved: true }],
  ["a notice of no deed", saying("Nothing to update"), save, { saved: undefined }],
  ["a notice of another thing", saying("Comment published"), save, { "marked:published profile": undefined }],
  [
    "a notice with the word as an adjective",
    saying("Published profiles are public"),
    save,
    { "marked:published": undefined },
  ],
  ["a page that goes blank", tasks("await post(); document.body.innerHTML = ''"), remove, { deleted: undefined }],
])("%s", async (_, site, actions, wanted) => {
  const name = `s${sites.size}`;
  sites.set(name, site);
  await using context = await (await browser.get()).newContext();
  await shareView(context);
  const answers = await watchAnswers(context);
  const journal = await keepJournal(context, answers);
  const page = await context.newPage();
  for (const act of [() => page.goto(`${server.url}${name}/`), ...actions]) {
    await answers.begin(page);
    await act(page);
  }
  const weigh = async () => {
    const aftermath = await journal.aftermath(page);
    const holds = (words) => {
      const [, not, is, verb = is, noun = "item"] = /^(!?)(\w+)(?::(\w+))?(?: (.+))?$/.exec(words);
      return weighOutcome({ is, noun, verb, not: Boolean(not) }, aftermath).holds;
    };
    return Object.fromEntries(Object.keys(wanted).map((words) => [words, holds(words)]));
  };
  await answers.wait(page, { wiring: "document" });
  await answers.activity.settled(page, 150);
  expect(await weigh()).toStrictEqual(wanted);
});
