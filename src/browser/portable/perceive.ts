export type Perception = { seen: boolean; text: string; drawn: string };

/** Runs in the page. What a person sees of each element: its text outside editors, as written and as CSS draws it. */
export function perceive(elements: Element[]): Perception[] {
  type Area = { left: number; top: number; right: number; bottom: number };
  const EDITOR =
    "textarea, select:not([size], [multiple]), [contenteditable]:not([contenteditable=false]), [role=textbox]:not([aria-readonly=true]), .monaco-editor, .ace_editor, .CodeMirror";
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const page = {
    left: document.dir === "rtl" ? -Infinity : -scrollX,
    top: -scrollY,
    right: Infinity,
    bottom: Infinity,
  };
  const overlaps = (a: Area, b: Area) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const parentOf = (node: Element) =>
    node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

  // Where an element's content can show, after clipping. Content that needs scrolling counts.
  const areas = new Map<Element, Area | undefined>();
  const areaOf = (element: Element | undefined): Area | undefined => {
    if (!element) return page;
    if (!areas.has(element)) areas.set(element, clip(element, getComputedStyle(element)));
    return areas.get(element);
  };
  const outerArea = (element: Element, { position }: CSSStyleDeclaration) =>
    position === "fixed"
      ? screen
      : areaOf(position === "absolute" ? ((element as HTMLElement).offsetParent ?? undefined) : parentOf(element));
  const clip = (element: Element, style: CSSStyleDeclaration): Area | undefined => {
    const outer = outerArea(element, style);
    if (
      !outer ||
      style.opacity === "0" ||
      /^rect\(([01]px,? ?){4}\)/.test(style.clip) ||
      /^inset\((50|100)%/.test(style.clipPath)
    )
      return;
    if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display) || element.matches("html, body"))
      return outer;
    const box = element.getBoundingClientRect();
    if (!overlaps(box, outer)) return;
    const [x, y] = [style.overflowX, style.overflowY].map((overflow) =>
      /hidden|clip/.test(overflow) ? 0 : Infinity,
    ) as [number, number];
    return { left: box.left - x, right: box.right + x, top: box.top - y, bottom: box.bottom + y };
  };
  const shows = (element: Element, boxes: Iterable<Area>) => {
    let boxed = element;
    while (getComputedStyle(boxed).display === "contents") boxed = parentOf(boxed) ?? document.body;
    const area =
      boxed.checkVisibility({ opacityProperty: true }) &&
      getComputedStyle(element).visibility === "visible" &&
      areaOf(element);
    return !!area && [...boxes].some((box) => overlaps(box, area));
  };

  const read = (node: Node, parent: Element, draw: boolean): string => {
    if (node instanceof Text) {
      if (!node.data.trim()) return " ";
      const range = new Range();
      range.selectNode(node);
      const { webkitTextFillColor, backgroundClip, textTransform } = getComputedStyle(parent);
      const isClear = /^rgba.*, 0\)$/.test(webkitTextFillColor) && backgroundClip !== "text";
      if (isClear || parent.matches("details:not([open])") || !shows(parent, range.getClientRects())) return "";
      const text = node.data.replace(/\s+/g, " ");
      if (!draw || textTransform === "none") return text;
      return textTransform === "lowercase"
        ? text.toLowerCase()
        : text.replace(textTransform === "uppercase" ? /.+/ : /(?<!\S)./g, (part) => part.toUpperCase());
    }
    if (!(node instanceof Element) || getComputedStyle(node).display === "none") return "";
    if (node.matches(`br, iframe, ${EDITOR}`) || document.designMode === "on") return "\n";
    if (node.matches("option, input:is([type=button], [type=submit], [type=reset])")) {
      return shows(node, node.getClientRects()) ? `\n${node.textContent || node.getAttribute("value") || ""}\n` : "";
    }
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const text = (slotted.length ? slotted : [...(node.shadowRoot ?? node).childNodes])
      .map((child) => read(child, node, draw))
      .join("");
    const { display, marginLeft, marginRight } = getComputedStyle(node);
    const gap =
      !/^(inline|contents)$/.test(display) || node instanceof SVGTextElement
        ? "\n"
        : Math.max(parseFloat(marginLeft), parseFloat(marginRight)) > 1
          ? " "
          : "";
    return gap + text + gap;
  };
  return elements.map((element) => {
    const [text = "", drawn = ""] = [false, true].map((draw) =>
      read(element, element, draw)
        .normalize()
        .replace(/[\u00ad\u200b\u200e\u200f\u2060]/g, "")
        .replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "))
        .trim(),
    );
    return { seen: text !== "" || shows(element, element.getClientRects()), text, drawn };
  });
}
