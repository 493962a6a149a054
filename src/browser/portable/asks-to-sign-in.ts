import type { Glance } from "./glance-at-work";

/** Whether a page asks for one password, and calls that signing in. */
export function asksToSignIn({ fields, titles, forms }: Glance): boolean {
  const names = [...titles, ...forms.map(({ words }) => words)].join(" ");
  return (
    fields.filter(({ sort }) => sort === "secret").length === 1 && /\b(log|sign)[ -]?(in|on)\b|authenticat/i.test(names)
  );
}
