/** Whether all that an item of a list says shows that it stands in for items, or has lost its name. */
export function isPlaceholder(text: string): boolean {
  return /^(loading|undefined|\[object Object\]|(show|load|see) (more|all))\W*$/i.test(text.trim());
}
