import { scenarios } from "../../../tests/support/scenarios";

const json = (body, more) => ({ html: JSON.stringify(body), headers: { "content-type": "application/json" }, ...more });
const slow = (status = 200) => ({ html: "", status, delay: 400 });
/** For a line that must run before the answer comes, also on a busy machine. */
const IN_FLIGHT = { delay: 3_000 };
const pending = (status) => ({ ...slow(status), ...IN_FLIGHT });
const POST = 'fetch("save", { method: "POST" })';
const ADD = 'Click "Add"\nVerify "Yeast" is shown';

/** `send` gives whether the item was saved. */
const optimistic = (save, send = `${POST}.then((response) => response.ok)`, more = {}) => ({
  "": `<button>Add</button><a href="#">Next</a><ul id="list"></ul><p id="state"></p><script>
    document.querySelector("button").onclick = async () => {
      [list.innerHTML, state.textContent] = ["<li>Yeast", "Saving"];
      if (!(await ${send})) list.innerHTML = "";
      state.textContent = "";
    };</script>`,
  save,
  ...more,
});
const BY_XHR = `new Promise((resolve) => {
  const request = Object.assign(new XMLHttpRequest(), { onloadend: () => setTimeout(resolve, 600, request.status < 400) });
  request.open("PUT", "save");
  request.send();
})`;
const BY_GRAPHQL = `fetch("save", { method: "POST", body: JSON.stringify({ query: "mutation { add }" }) })
  .then((response) => response.json()).then(({ errors }) => !errors)`;

const profile = (save) => ({
  "": `<label>Name <input id="field"></label><button id="button">Save</button><p id="out"></p><script>
    out.textContent = "Hello, " + (sessionStorage.name ?? "guest");
    const save = () => ${POST}.then(() => (sessionStorage.name = field.value));
    ${save}</script>`,
  save: slow(),
});
const WIRING = `field.value = ""; field.oninput = () => (out.textContent = "Hello, " + field.value)`;
const FORM = '<label>Name <input id="field"></label><p id="out"></p>';
const GREETED = 'Type "Wren" into "Name"\nVerify "Hello, Wren" is shown';

const WRITES = {
  "a check is made again once its write is refused": {
    site: optimistic(pending()),
    spec: 'Click "Add"\nVerify "Saving" is shown\nVerify "Yeast" is shown',
    broken: optimistic(slow(500)),
  },
  "also before the next action, and where the page takes its time": {
    site: optimistic(slow(), BY_XHR),
    spec: `${ADD}\nClick "Next"`,
    broken: optimistic(slow(409), BY_XHR),
  },
  "a refusal may be in the body of the answer": {
    site: optimistic(json({ errors: [{ message: "No" }] }, IN_FLIGHT), BY_GRAPHQL),
    spec: ADD,
    verdict: "failed",
    says: "held only until POST /s2/save got an error",
  },
  "a test may be about the rollback": { site: optimistic(pending(409)), spec: `${ADD}\nVerify "Yeast" disappears` },
  "a refused write that takes nothing back does no harm": {
    site: optimistic(slow(), `(fetch("track", { method: "POST" }), ${POST})`),
    spec: ADD,
  },
  "nor does another site's": {
    site: optimistic(pending(), `(fetch("{{OTHER}}/track", { method: "POST" }).catch(() => {}), ${POST})`),
    spec: 'Click "Add"\nVerify "Saving" is shown',
  },
  "a reload waits for the save": {
    site: profile("button.onclick = save"),
    spec: 'Type "Wren" into "Name"\nClick "Save"\nReload the page\nVerify "Hello, Wren" is shown',
  },
  "and for one that is debounced": {
    site: profile("let timer; field.oninput = () => (clearTimeout(timer), (timer = setTimeout(save, 1200)))"),
    spec: 'Type "Wren" into "Name"\nReload the page\nVerify "Hello, Wren" is shown',
  },
  "the first action on a page waits for its scripts and their data": {
    site: {
      "": '<a href="form">Start</a>',
      form: `${FORM}<script async src="app.js"></script>`,
      "app.js": {
        html: `fetch("save").then(() => { ${WIRING} })`,
        headers: { "content-type": "text/javascript" },
        delay: 300,
      },
      save: slow(),
    },
    spec: `Click "Start"\n${GREETED}`,
  },
  "and typing waits for those of a new route": {
    site: {
      "": `<button onclick='history.pushState(0, "", "form"); fetch("save").then(() => { ${WIRING} })'>Start</button>${FORM}`,
      save: slow(),
    },
    spec: `Click "Start"\n${GREETED}`,
  },
};

const paying = (script, more) => ({ "": `<button onclick='${script}'>Pay</button><p id="out"></p>`, ...more });
const PAID = 'Click "Pay"\nVerify "Declined" is not shown';
const late = (text) =>
  paying(`const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
    (async () => { await sleep(600); await sleep(600); out.textContent = "${text}"; })()`);
const rows = (holder, list) =>
  `<div style="${holder}"><div style="${list}">${'<div style="height:30px">Ann</div>'.repeat(30)}</div></div>`;
const people = (make, onClear) =>
  `<section><h2>Staff</h2><div id="staff"><div class="${make}"><b>Ann</b><p>Cook</p></div></div></section>
  <button onclick="staff.innerHTML = '${onClear}'">Clear</button>`;

const ABSENCES = {
  "an absence waits for the action's timers": { site: late("Thanks"), spec: PAID, broken: late("Declined") },
  "it proves nothing after a server error": {
    site: paying(`fetch("data")`, { data: { html: "", status: 401 } }),
    spec: PAID,
    broken: paying(`fetch("data")`, { data: slow(503) }),
  },
  "nor after a query that was posted": {
    site: paying(`fetch("data", { method: "POST", body: JSON.stringify({ query: "{ cart }" }) })`, { data: slow(500) }),
    spec: PAID,
    verdict: "undecided",
    says: "data got HTTP 500",
  },
  "a request that the page cancelled is no fault, nor is a beacon": {
    site: paying(`fetch("data", { signal: AbortSignal.timeout(50) }).catch(() => {}); navigator.sendBeacon("beacon")`, {
      data: pending(500),
      beacon: slow(500),
    }),
    spec: PAID,
  },
  "a list that the window scrolls may be virtual": {
    site: rows("", "padding-bottom:9000px"),
    spec: 'Verify "Bo" is not shown',
    verdict: "undecided",
    says: "only the rows that are in view",
  },
  "a long list and a stretched column are not": {
    site: `${rows("height:300px;overflow:auto", "")}<div style="display:flex"><div>${"<p>Ann</p>".repeat(20)}</div><p style="height:3000px">Text</p></div>`,
    spec: 'Verify "Bo" is not shown',
    broken: rows("height:300px;overflow:hidden", "height:9000px"),
  },
  "things that nothing marks as cards are not counted as none": {
    site: people("person", ""),
    spec: 'The "Staff" section has 0 cards',
    verdict: "undecided",
    says: "Ann",
  },
  "cards that were found before are": {
    site: people("card", "<b>Nobody works here</b><p>Hire someone</p>"),
    spec: 'Click "Clear"\nThe "Staff" section has 0 cards',
  },
};

const answering = (status, html) => ({ "": '<a href="next">Reports</a>', next: { html, status } });
const NOT_FOUND = "<nav>Reports</nav><main>No such page</main><footer>Acme</footer>";

const ERROR_PAGES = {
  "nothing passes on a server's error page": {
    site: answering(200, "Sales"),
    spec: 'Click "Reports"\nVerify "Sales" is shown',
    broken: answering(500, "Sales"),
  },
  "not even a test of deeds alone": {
    site: answering(200, "Sales"),
    spec: 'Click "Reports"',
    broken: answering(502, "Oops"),
  },
  "unless the test states the status": {
    site: answering(503, "Back soon"),
    spec: 'Click "Reports"\nVerify "Back soon" is shown\nVerify the HTTP status is 503',
    broken: answering(500, "Back soon"),
  },
  "which the page may show": {
    site: answering(500, "Error 500"),
    spec: 'Click "Reports"\nVerify "Error 500" is shown',
  },
  "on a 404 page only the content counts": {
    site: answering(404, NOT_FOUND),
    spec: 'Click "Reports"\nVerify "No such page" is shown\nVerify "Stack" is not shown',
    broken: answering(404, "<header>No such page</header>"),
  },
  "a test cannot end on one unawares": {
    site: answering(404, NOT_FOUND),
    spec: 'Click "Reports"\nVerify the URL contains "next"',
    verdict: "undecided",
    says: "HTTP 404",
  },
};

const saving = (box, first, second = "") =>
  `${box}<button onclick='${first}'>Save name</button><button onclick='${second}'>Save address</button>`;
const STATUS = '<p id="note" role="status"></p>';
const WRITE = 'note.textContent = "Saved"';
const push = (text) => `note.insertAdjacentHTML("beforeend", "<p>${text}</p>")`;
const STACK = '<div id="note" aria-live="polite"></div>';
const BOTH = 'Click "Save name"\nClick "Save address"\nVerify "Saved" is shown';

const OLD_MESSAGES = {
  "a message counts only if it is written again": {
    site: saving(STATUS, WRITE, 'note.firstChild.data = "Saved"'),
    spec: BOTH,
    broken: saving(STATUS, WRITE),
  },
  "a new message does not renew the one beside it": {
    site: saving(STACK, push("Saved"), push("Saved")),
    spec: BOTH,
    broken: saving(STACK, push("Saved"), push("Failed")),
  },
  "nor does a flash from the server count twice, in whatever place": {
    site: `<form>${saving('<p class="alert-success">Saved</p>', "", "return false")}</form>`,
    spec: 'Click "Save address"\nVerify the form contains "Saved"',
    verdict: "undecided",
    says: "before the last action",
  },
  "page text, banners, figures and what is still shown do count": {
    site: saving(`${STATUS}<p class="alert">Free delivery</p><b aria-live="polite">42</b><p>Welcome</p>`, WRITE),
    spec: `Click "Save name"\nClick "Save address"\nVerify "Saved" is still shown
      Verify "Free delivery", "42" and "Welcome" are shown`,
  },
};

scenarios("a page must have finished answering", { ...WRITES, ...ABSENCES, ...ERROR_PAGES, ...OLD_MESSAGES });
