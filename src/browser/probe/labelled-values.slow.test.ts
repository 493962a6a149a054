import { scenarios } from "../../../tests/support/scenarios";

const LAYOUTS = {
  "marked places": (label, value) => `<div><div class="label">${label}</div><div class="value">${value}</div></div>`,
  "pairs of one make": (label, value) => `<div><h4>${label}</h4><p>${value}</p></div>`,
  "a flat run": (label, value) => `<div class="key">${label}:</div><div class="text">${value}</div>`,
  "bold labels": (label, value) => `<p><b>${label}:</b> ${value}</p>`,
  "plain lines": (label, value) => `<p>${label}: ${value}</p>`,
  "a table": (label, value) => `<table><tr><th>${label}<td>${value}</table>`,
  "definition lists": (label, value) => `<dl><dt>${label}<dd>${value}</dl>`,
};

scenarios("an empty value is not its neighbour's", {
  ...Object.fromEntries(
    Object.entries(LAYOUTS).flatMap(([name, pair]) => {
      const [first, second] = [pair("Start", "May") + pair("Due", ""), pair("Start", "") + pair("Due", "May")];
      return [
        [`in ${name}`, { site: first, spec: 'Verify the Start shows "May"', broken: second }],
        [`and is empty in ${name}`, { site: second, spec: "Verify the Start field is empty" }],
      ];
    }),
  ),
  "but an icon beside a label is no empty value": {
    site: '<div><div><span>Revenue</span><i class="icon"></i></div><div>$45</div></div>',
    spec: 'Verify the Revenue is "$45"',
  },
  "and a figure may come before its label": {
    site: '<div style="display:grid"><b>2</b><p>Open</p><b>4</b><p>Closed</p></div>',
    spec: 'Verify "Open" is "2"\nVerify "Closed" is "4"',
  },
  "and a header is no value": {
    site: `<div><div class="cart_quantity_label">Qty</div><div class="cart_desc_label">Item</div>
      <div class="cart_item"><div class="cart_quantity">1</div><div>Mug</div></div></div>`,
    spec: "The quantity is 1",
  },
  "and a value may hold a colon": {
    site: '<div><div class="key">Subject:</div><div class="text">Re: Pond</div></div>',
    spec: 'Verify the Subject is "Re: Pond"',
  },
});
