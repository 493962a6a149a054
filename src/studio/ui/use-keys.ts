import { useLayoutEffect } from "preact/hooks";

/** These have a use of their own for arrows and letters. */
const SELF_SERVING = "input, textarea, select, pre";

/** Shortcuts of the whole page, by `KeyboardEvent.key`. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const act = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.matches(SELF_SERVING)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", act);
    return () => removeEventListener("keydown", act);
  });
}
