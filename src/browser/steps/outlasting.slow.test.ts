import { scenarios } from "../../../tests/support/scenarios";

/** `kept` is what the list holds once the page has answered. */
const seeds = (wiring, kept = "<li>Runner bean") => ({
  "": `<label>Search <input id="field"></label><button id="button">Go</button><a href="#">Next</a><p id="state"></p>
    <ul id="list"><li>Runner bean<li>Leek</ul><script>
    const draw = () => ([list.innerHTML, state.textContent] = ["${kept}", ""]);
    const ask = (method) => (state.textContent = "Working", fetch("answer", { method }).then(draw));
    ${wiring}</script>`,
  answer: { html: "", delay: 900 },
  slow: { html: "", delay: 3_000 },
});
const twins = (wiring) => ({ site: seeds(wiring), broken: seeds(wiring, "<li>Leek") });
const STAYS = 'Verify "Runner bean" is shown';
const READ = 'button.onclick = () => ask("GET")';

scenarios("a check that held before the action", {
  "must outlast the action's request for data": { ...twins(READ), spec: `Click "Go"\n${STAYS}` },
  "and a write that succeeds, before the next action too": {
    ...twins('button.onclick = () => ask("DELETE")'),
    spec: `Click "Go"\n${STAYS}\nClick "Next"`,
  },
  "and a search that is debounced": {
    ...twins('let timer; field.oninput = () => (clearTimeout(timer), (timer = setTimeout(() => ask("GET"), 1200)))'),
    spec: `Type "bean" into "Search"\n${STAYS}`,
  },
  "and a page that answers by itself": {
    site: seeds("field.oninput = () => setTimeout(draw, 1500)"),
    spec: 'Type "bean" into "Search"\nVerify the list has 2 items',
    verdict: "failed",
    says: "held only until the page had answered the last action",
  },
  "does not keep a later check from seeing the page meanwhile": {
    site: seeds('button.onclick = () => (state.textContent = "Working", fetch("slow").then(draw))'),
    spec: `Click "Go"\n${STAYS}\nVerify "Working" is shown`,
  },
  "may be of a state that a later line says will end": {
    site: seeds('button.onclick = () => fetch("slow").then(draw)'),
    spec: 'Click "Go"\nVerify "Leek" is shown\nVerify "Leek" disappears',
  },
});
