// The names of a page's controls, for a recording and for healing it.

import { INPUT } from "../../model/element-kinds";
import { CONTROL, isPresent } from "./controls";
import { select } from "./dom";
import { allNamesOf } from "./names";

/** Working out a name is slow, and a page may have thousands of controls. */
const MOST = 150;
const LONGEST = 80;

function namesOf(controls: Element[]): string[] {
  const distinct = Map.groupBy(controls, (control) => control.textContent.trim() || control);
  const names = [...distinct.values()]
    .slice(0, MOST)
    .flatMap((same) => same.slice(0, 5).find(isPresent) ?? [])
    .map((control) => allNamesOf(control)[0] ?? "");
  return [...new Set(names.map((name) => name.replace(/\s+/g, " ")))].filter((name) => name && name.length <= LONGEST);
}

/** Those whose name may hold a word. */
export function controlsWith(word: string): string[] {
  const mayHold = (control: Element): boolean =>
    control.matches(INPUT) || !/\p{L}/u.test(control.textContent) || control.textContent.toLowerCase().includes(word);
  return namesOf(select([document.documentElement], CONTROL).filter(mayHold));
}

export function controlNames(word: string): string[] {
  return [...new Set([...controlsWith(word), ...controlsWith("")])];
}
