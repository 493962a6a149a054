// A page and a test that the tests of recordings share.
import type { TestReport } from "../../model/report";

export const byOf = ({ lines }: Pick<TestReport, "lines">): unknown[] => lines.map(({ by }) => by);

export const order = ({
  send = "Send order",
  total = "$48.00",
  extra = "",
} = {}): string => `<h1>Order</h1><label>Name <input id="who"></label>
  <button onclick="out.innerHTML = '<p>Thanks, ' + who.value + '</p><p>Total: ${total}</p>'">${send}</button>
  <button onclick="out.textContent = 'Wiped'">Send order back</button>${extra}<div id="out"></div>`;
export const LITERAL = 'Type "Ann" into "Name"\nClick "Send order"\nVerify "Total: $48.00" is shown';
