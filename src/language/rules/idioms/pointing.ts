// Idioms for what the pointer does, and for answering a dialog.

import type { Rewording } from "../rewording";
import { plainly } from "./plainly";

const CLOSE = "(close*|dismiss*) the (dialog|modal|popup)";
const ASKS = "(pop up|[browser] alert|confirmation [message|box|window|pop up|page|screen]|warning (message|box))";

export const POINTING: Rewording[] = [
  plainly("mouse (hover*|over) [on|over] {rest}", "hover over {rest}"),
  plainly("scroll* [down] (till|until) [the] (end|bottom)", "scroll to the bottom"),
  plainly("follow* the link to {quote}", "click {quote}"),
  plainly("<select> the {quote} [{word}] at the {side}", "click the {quote} {word} at the {side}"),
  plainly("(remove*|delete*) the {quote} [{words}] (by clicking|with|using) its {word}", "click {word} for {quote}"),

  plainly("<click> {rest:clause} (for (sorting|editing|searching|saving)|at the end)", "click {rest}"),
  plainly("<click> anywhere (on|in) {rest}", "click {rest}"),
  plainly("open* the [only] result", "click the result"),
  plainly("<click> the only {words}", "click the {words}"),
  plainly("<click> the {quote} (row's|card's) {rest}", "click the {rest} for {quote}"),
  plainly("<click> the circle {rest}", "click the checkbox {rest}"),
  plainly("<click> [the] column (name|header) {name}", "click the {name} column header"),
  plainly(
    "<click> {control:clause} (available|present|displayed|located|shown) (on|in|at) {rest}",
    "click {control} on {rest}",
  ),
  plainly("<click> {control:clause} {noun:noun} (available|present|displayed)", "click {control} {noun}"),
  plainly("<click> {rest:clause} under [the] {name} menu", "click {rest} in the {name} menu"),
  plainly("<click> {rest:clause} (under|from) [the] (profile|user|avatar) icon", "click {rest} in the user menu"),

  plainly(`(<click>|<select>) {control} (in|on|from) [the] ${ASKS}`, "click {control}"),
  plainly("(answer*|say*) no [(in|to) the (dialog|confirmation)]", "cancel"),
  plainly(
    "(answer*|say*) yes in the (dialog|confirmation)|confirm* in the (browser|browser's) (dialog|prompt)",
    "confirm",
  ),
  plainly(`close* the (menu|dropdown)|${CLOSE} (with|using|by pressing) [the] (escape|esc) [key]`, "press Escape"),
  plainly(
    `${CLOSE} (with|using|by clicking) (the|its) (x|cross) [button|icon] [in (the|its) corner]`,
    "click the x icon in the dialog",
  ),
];
