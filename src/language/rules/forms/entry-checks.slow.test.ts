import { scenarios } from "../../../../tests/support/scenarios";

const site = (type, script = "") =>
  `<label>Name <input ${script}></label><label>PIN <input type="${type}"></label><input type="password" aria-label="Other">`;

scenarios("the result of typing", {
  "the field holds the entry": {
    site: site("password"),
    broken: site("password", `oninput="this.value = this.value.slice(0, 2)"`),
    spec: 'Enter "Ada" in the "Name" field\nThe entry is displayed in the field.\nThe name is entered',
  },
  "that very field masks it": {
    site: site("password"),
    broken: site("text"),
    spec: 'Enter "1234" in the "PIN" field\nThe entry is masked.',
  },
});
