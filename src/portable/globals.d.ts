// What the watchers in this folder leave on a page's window.
interface Window {
  pageActivity?: { lastChange: number; hasClosedRoots: boolean };
  pageNotices?: { look(): void; showing: Map<Element, string>; extra: Set<Element> };
  reportNotice(text: string, replaced?: string): Promise<unknown>;
}
