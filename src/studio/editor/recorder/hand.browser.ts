// Runs in the page while a person records. Their presses are held back and told to zibby, which runs a line in their
// place, so that the page is always where the lines leave it. What they type goes through.
import { focusedElement } from "../../../browser/probe/dom";
import { RECORD, TOGGLE, TYPABLE } from "../../../model/element-kinds";
import type { Gesture, GestureOf, HandScope, Mode } from "./gestures";
import { Hovers, isShown } from "./hovers";

const PRESSABLE = `a[href], button, summary, label, input, [onclick], ${TOGGLE},
  [role=button], [role=link], [role=tab], [role=option], [role^=menuitem], [role=treeitem], [role=combobox]`;
const OPENS_LIST = "[readonly], [role=combobox], [aria-haspopup]";
const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
  "dragstart",
];
/** In pixels. A shorter move is an unsteady click. */
const SHORTEST_DRAG = 12;
/** These only scroll, except in a widget. */
const SCROLLING_KEY = /^(Arrow\w+|Page(Up|Down)|Home|End| )$/;
const ARROWED = `${TOGGLE}, [role]:is([tabindex], button, a)`;
/** Those of the browser and of moving about, which do nothing to the app. */
const IDLE_KEY = /^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified|F\d+)$/;
const BROWSER_SHORTCUT = /^[cfl0=+-]$/;

const scope = window as unknown as HandScope;
const numbers = new WeakMap<Element, number>();
const passwords = new WeakSet<Element>();
const elements = new Map<number, Element>();
const hovers = new Hovers();
let mode: Mode = "off";
let typing: Element | undefined;
/** The field that has been clicked, until something is typed into it. */
let visited: Element | undefined;
/** Where a run of the lines so far would have the focus. */
let focused: Element | undefined;
/** The press of the mouse that is under way, if it is held back. */
let press: { path: Element[]; x: number; y: number; isDrag?: boolean } | undefined;

const tell = (gesture: Gesture): void => void scope.zibbyGesture(gesture).catch(() => {});
const pathOf = (event: Event): Element[] => event.composedPath().filter((part) => part instanceof Element);
const isField = (element?: Element | null): boolean => element?.matches(`${TYPABLE}, select, [type=range]`) ?? false;

function numberOf(element: Element): number {
  // A number from the document before must mean nothing in this one.
  const number = numbers.get(element) ?? Math.floor(Math.random() * 2 ** 40);
  numbers.set(element, number);
  elements.set(number, element);
  if (element.matches("[type=password], [autocomplete$=password]")) passwords.add(element);
  return number;
}

function endTyping(): void {
  const [field, clicked] = [typing, visited];
  [typing, visited, focused] = [undefined, undefined, field ?? clicked ?? focused];
  if (clicked) tell({ is: "visit", element: numberOf(clicked) });
  if (!field) return;
  const texts =
    field instanceof HTMLSelectElement
      ? [...field.selectedOptions].map(({ label }) => label)
      : [(field as HTMLInputElement).value ?? (field as HTMLElement).innerText];
  for (const text of texts) tell({ is: "enter", element: numberOf(field), text, isPassword: passwords.has(field) });
}

function setMode(next: Mode): void {
  if (next === mode) return;
  [mode, focused] = [next, focusedElement()];
  if (mode === "record") hovers.start();
  else hovers.stop();
}

const heldIn = ({ ctrlKey, metaKey, altKey, shiftKey }: MouseEvent | KeyboardEvent): GestureOf<"key">["held"] =>
  ([(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"] as const).filter((key) => key !== false);

const hoversFor = (element: Element): GestureOf<"click">["hovers"] =>
  hovers.leadingTo(element).map(({ over, brings }) => ({ over: numberOf(over), brings: numberOf(brings) }));

function outermostUnder(cursor: RegExp, path: Element[]): Element | undefined {
  const isUnder = (element?: Element): boolean => !!element && cursor.test(getComputedStyle(element).cursor);
  return path.find((element, at) => isUnder(element) && !isUnder(path[at + 1]));
}

/** The control, or else the outermost thing under a pointing hand, or else the text or the picture itself. */
function pressedIn(path: Element[]): Element | undefined {
  const control = path.find((element) => element.matches(PRESSABLE));
  if (control) return control instanceof HTMLLabelElement ? (control.control ?? control) : control;
  const [own] = path;
  const hasText = [...(own?.childNodes ?? [])].some((node) => node instanceof Text && node.data.trim());
  return outermostUnder(/pointer/, path) ?? (hasText || own?.matches("img") ? own : undefined);
}

const grabbedIn = (path: Element[]): Element | undefined =>
  path.find((element) => element.matches("[draggable=true]")) ?? outermostUnder(/grab|move/, path) ?? pressedIn(path);

function holdBack(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A click into a field goes through, and so does the one that a label passes on to it. */
function needsLine(event: MouseEvent, path: Element[]): boolean {
  const [own] = path;
  if (!own || (own.clientWidth > 0 && own.scrollHeight > own.clientHeight && event.offsetX > own.clientWidth))
    return false;
  const pressed = path.find(isField) ?? pressedIn(path);
  return mode === "point" || !isField(pressed) || !!pressed?.matches(`input:is(${OPENS_LIST})`);
}

function dragOf(start: Element[], end: Element[]): Gesture | undefined {
  const [element, to] = [grabbedIn(start), grabbedIn(end) ?? end[0]];
  if (element && to && !end.includes(element))
    return { is: "drag", element: numberOf(element), to: numberOf(to), hovers: hoversFor(start[0] as Element) };
  return element?.matches(PRESSABLE) ? undefined : { is: "aimless", was: "drag" };
}

function clickOf(event: MouseEvent, path: Element[]): Gesture {
  const [own, pressed] = [path[0] as Element, path.find(isField) ?? pressedIn(path)];
  if (mode === "point")
    return {
      is: "point",
      element: numberOf(pressed && (pressed.matches(PRESSABLE) || isField(pressed)) ? pressed : own),
    };
  if (!pressed) return { is: "aimless", was: "click" };
  const button = event.type === "contextmenu" ? "right" : event.type === "auxclick" ? "middle" : undefined;
  const how = button ?? (event.detail === 2 ? "double" : undefined);
  return { is: "click", how, element: numberOf(pressed), held: heldIn(event), hovers: hoversFor(own) };
}

function onPress(event: MouseEvent): void {
  const { type, button, clientX: x, clientY: y } = event;
  if (mode === "off" || !event.isTrusted) return;
  const path = pathOf(event);
  const isByKey = type === "click" && event.detail === 0;
  if (type === "pointerdown" || isByKey) press = needsLine(event, path) ? { path, x, y } : undefined;
  if (!press && type === "click" && !typing) visited = path.find((one) => one.matches(TYPABLE));
  if (!press) return;
  holdBack(event);
  if (press.isDrag) return;
  const hasMoved = mode === "record" && type === "pointerup" && Math.hypot(x - press.x, y - press.y) > SHORTEST_DRAG;
  const isClick = type === "click" || type === "contextmenu" || (type === "auxclick" && button === 1);
  const gesture = hasMoved ? dragOf(press.path, path) : isClick && clickOf(event, press.path);
  if (!gesture) return;
  press.isDrag = hasMoved;
  endTyping();
  tell(gesture);
}

function onEnter(event: Event): void {
  const path = pathOf(event);
  const entered = mode === "record" && (pressedIn(path) ?? path.find((one) => one.matches(RECORD)) ?? path[0]);
  if (entered) hovers.enter(entered);
}

/** Whether a key does more than edit a field, scroll or move the focus. */
function isDeed({ key, ctrlKey, metaKey }: KeyboardEvent, own: Element): boolean {
  const isCommand = ctrlKey || metaKey;
  if (!isField(own))
    return SCROLLING_KEY.test(key)
      ? own.matches(ARROWED)
      : !IDLE_KEY.test(key) && !(isCommand && BROWSER_SHORTCUT.test(key));
  if (key === "Escape") return !own.matches("select");
  if (key === "Enter") return isCommand || own.matches("input");
  return (key === "ArrowDown" || key === "ArrowUp") && own.matches("[role=combobox]");
}

function keyOf(event: KeyboardEvent, own: Element): Gesture | undefined {
  const { key } = event;
  if (mode === "point") return key === "Enter" ? { is: "point", element: numberOf(own) } : undefined;
  const clicks = !isField(own) && own.matches(PRESSABLE) && (key === " " || (key === "Enter" && !own.matches(TOGGLE)));
  if (clicks) return { is: "click", element: numberOf(own), held: heldIn(event), hovers: [] };
  if (!isDeed(event, own)) return;
  const isElsewhere = key !== "Escape" && own === focusedElement() && own !== (typing ?? visited ?? focused);
  // A sign such as "?" is what Shift has made already.
  const held = heldIn(event).filter((one) => one !== "Shift" || /^[\p{L} ]/u.test(key));
  return { is: "key", key: key === " " ? "Space" : key, held, element: isElsewhere ? numberOf(own) : undefined };
}

function onKey(event: KeyboardEvent): void {
  const [own] = pathOf(event);
  const gesture = mode !== "off" && event.isTrusted && !event.isComposing && own && keyOf(event, own);
  if (!gesture) return;
  holdBack(event);
  if (event.type !== "keydown" || event.repeat) return;
  endTyping();
  tell(gesture);
}

/** A field is named before it is filled, while its value cannot be taken for its name and its page is still there. */
function onField(event: Event): void {
  const field = pathOf(event).find(isField);
  if (mode !== "record" || !field) return;
  const isList = field instanceof HTMLSelectElement;
  if (visited === field) visited = undefined;
  if (typing !== field) endTyping();
  if (!typing) tell({ is: "focus", element: numberOf(field) });
  // The editor's own list chooses by script.
  if (event.type === "input" && (event.isTrusted || (isList && field.matches(":focus")))) typing = field;
  if (isList && event.type === "input") endTyping();
}

/** Nothing else tells how a person answered in the browser's own window. */
function reportAnswers(): void {
  const { confirm, prompt } = window;
  window.confirm = (message) => {
    const accepts = confirm.call(window, message);
    tell({ is: "answer", accepts });
    return accepts;
  };
  window.prompt = (message, preset) => {
    const text = prompt.call(window, message, preset);
    tell({ is: "answer", accepts: text !== null, text: text ?? undefined });
    return text;
  };
}

if (!scope.zibbyHand) {
  scope.zibbyHand = { elements, setMode, endTyping, isShown: (number) => isShown(elements.get(number) as Element) };
  addEventListener("pointerover", onEnter, true);
  for (const type of PRESS_EVENTS) addEventListener(type, onPress as EventListener, true);
  for (const type of ["keydown", "keyup"]) addEventListener(type, onKey as EventListener, true);
  for (const type of ["focusin", "input"]) addEventListener(type, onField, true);
  for (const type of ["focusout", "pagehide"]) addEventListener(type, endTyping, true);
  reportAnswers();
  scope.zibbyGesture({ is: "ready" }).then(
    (mode) => setMode(mode ?? "off"),
    () => {},
  );
}
