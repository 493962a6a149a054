// Where Firefox, or the way in which it is driven, differs from Chromium. `npm test -- --firefox` runs all the rest in it.
import { scenarios } from "../../../tests/support/scenarios";

const post = (path, body) =>
  `fetch('${path}', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(${body}) })`;
const gap = (line, says, site = "<p>Hello</p>") => ({ site, spec: line, verdict: "undecided", says });

scenarios(
  "in Firefox",
  {
    "typing is an edit by the browser, which a framework's watch on the value does not take for its own": {
      site: `<label>Name <input id="who" value="Old" onchange="changed.textContent = 'Changed to ' + this.value"></label>
        <label>Age <input type="number" value="4"></label><div contenteditable role="textbox" aria-label="Notes">Old</div>
        <p id="changed"></p><p id="heard"></p>
        <script>
          const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
          let known = who.value;
          Object.defineProperty(who, "value", { get, set(text) { set.call(this, (known = text)) } });
          who.oninput = () => who.value !== known && (heard.textContent = "Heard " + who.value);
        </script>`,
      spec: `Type "Ada" into "Name"
        Type "36" into "Age"
        Type "Likes engines" into "Notes"
        Verify "Heard Ada" is shown
        Verify "Changed to Ada" is shown
        The "Age" field has the value "36"
        The "Notes" field has the value "Likes engines"`,
    },
    "a request's body is known, and a mock answers it": {
      site: `<button onclick="${post("api/orders", "{ item: 'Lamp' }")}.then((r) => (said.textContent = 'Got ' + r.status))">Order</button><p id="said"></p>`,
      broken: `<button onclick="${post("api/orders", "{ item: 'Desk' }")}.then((r) => (said.textContent = 'Got ' + r.status))">Order</button><p id="said"></p>`,
      spec: `Make POST /*/api/orders fail with 503
        Click "Order"
        Verify "Got 503" is shown
        A POST request to /*/api/orders was sent with "item" "Lamp"`,
    },
    "an element that is labelled by another does not crash the page": {
      site: '<section aria-labelledby="name"><h2 id="name">Done</h2><ul><li>Pay rent</li></ul></section>',
      spec: 'Verify "Pay rent" is in the "Done" section',
    },
    "a stream or a beacon is no navigation": {
      site: `<button onclick="navigator.sendBeacon('gone', 'x'); new EventSource('gone'); this.after('Sent')">Send</button>`,
      spec: 'Click "Send"\nVerify "Sent" is shown\nThe page answers with HTTP 200',
    },
    "a write that is refused late takes back what the page showed": {
      site: {
        "": `<button onclick="said.textContent = 'Saved'; ${post("save", "{}")}.then(() => (said.textContent = 'Lost'))">Save</button><p id="said"></p>`,
        save: { html: "", status: 500, delay: 500 },
      },
      spec: 'Click "Save" and verify "Saved" is shown',
      verdict: "failed",
    },
    "frames, tabs, dialogs, uploads and downloads work": {
      files: { "cv.txt": "Ada's career" },
      site: {
        "": `<iframe src="{{OTHER}}/inner"></iframe><button onclick="confirm('Sure?') && this.after('Gone')">Delete</button>
          <label>CV <input type="file" onchange="this.files[0].text().then((text) => (read.textContent = text))"></label><p id="read"></p>
          <a href="report.csv">Export</a> <a href="help" target="_blank">Help</a>`,
        inner: `<label>City <input oninput="said.textContent = 'To ' + this.value"></label><p id="said"></p>`,
        "report.csv": {
          html: "Total,42",
          headers: { "content-disposition": "attachment", "content-type": "text/csv" },
        },
        help: "<h1>How it works</h1>",
      },
      spec: `Type "Oslo" into "City"
        Verify "To Oslo" is shown
        Click "Delete"
        Accept the dialog
        Verify "Gone" is shown
        Upload "cv.txt" to "CV"
        Verify "Ada's career" is shown
        Click "Export"
        The downloaded file contains "Total,42"
        Click "Help"
        Verify "How it works" is shown`,
    },
    "nothing is absent from the page about an address that did not load": {
      site: '<a href="http://127.0.0.1:1/">Next</a>',
      spec: 'Click "Next"\nVerify "Sold out" is not shown',
      verdict: "failed",
    },
    "a reload does not bring back what was typed and never saved": {
      site: '<label>Name <input value="Old"></label>',
      spec: 'Type "Ada" into "Name"\nReload the page\nThe "Name" field has the value "Ada"',
      verdict: "failed",
      says: "Old",
    },
    "going back works, and so does a form whose answer is no page": {
      site: {
        "": '<a href="next">Next</a><form action="quiet" method="post"><button>Send</button></form>',
        next: "<h1>Second</h1>",
        quiet: { html: "", status: 204, headers: {} },
      },
      spec: 'Click "Next"\nGo back\nClick "Send"\nClick "Next"\nReload the page\nVerify "Second" is shown',
    },
    ...Object.fromEntries(
      Object.entries({
        "for its port": "fetch('http://127.0.0.1:1/orders')",
        "by a policy": "const ask = new XMLHttpRequest(); ask.open('GET', 'orders'); ask.send()",
      }).map(([why, load]) => [
        `nothing is absent after a request that Firefox refuses ${why}`,
        {
          site: `<meta http-equiv="Content-Security-Policy" content="connect-src http://127.0.0.1:1">
            <button onclick="list.remove(); ${load}">Refresh</button><p id="list">Order 17</p>`,
          spec: 'Click "Refresh"\nVerify "Order 17" is not shown',
          verdict: "undecided",
          says: "got no answer",
        },
      ]),
    ),
    "a request that the page cancels or a mock breaks off is told of once, as what it is": {
      site: `<button onclick="fetch('old', { signal: AbortSignal.abort() }).catch(() => fetch('ads')).catch(() => list.remove())">Refresh</button>
        <p id="list">Order 17</p>`,
      spec: 'Block requests to /*/ads\nClick "Refresh"\nVerify "Order 17" is not shown\nExactly one GET request to /*/ads was sent',
    },
    "a colour has the same name": {
      site: '<button style="background: #1f6feb; color: white">Go</button>',
      broken: '<button style="background: #111; color: white">Go</button>',
      spec: 'The "Go" button is blue',
    },
    "a device is a gap": gap("Emulate a Pixel 7", "cannot emulate a device"),
    "dark mode is a gap": gap("Use the dark colour scheme", "cannot switch to dark mode"),
    "a database that would be left is a gap": gap(
      'Verify "Stored" is shown\nClear cookies and storage',
      "cannot clear caches, databases",
      "<body><script>indexedDB.open('kept').onsuccess = () => document.body.append('Stored')</script>",
    ),
    "HTML drag and drop is a gap": gap(
      'Drag "Card" to "Done"',
      "cannot finish a drag",
      '<p draggable="true">Card</p><p ondragover="event.preventDefault()">Done</p>',
    ),
  },
  "firefox",
);
