/** Whether a title is just the name of a sort of things, as "Tasks" and "My orders" are. */
export function isPluralName(title: string): boolean {
  return /^((all|our|your|my) )?(?!(wh)?oo+ps)\p{L}+[^su\P{L}]s$/iu.test(title.trim());
}
