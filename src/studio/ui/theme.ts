import { createContext } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export type Theme = "light" | "dark";

const KEY = "zibby-theme";
const SYSTEM_IS_DARK = matchMedia("(prefers-color-scheme: dark)");

export const ThemeContext = createContext<Theme>("light");

function apply(theme: Theme): Theme {
  document.documentElement.dataset.theme = theme;
  return theme;
}

function wantedTheme(): Theme {
  const chosen = localStorage.getItem(KEY);
  return (chosen ? chosen === "dark" : SYSTEM_IS_DARK.matches) ? "dark" : "light";
}

/** The system's theme, until the reader chooses one. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [theme, setTheme] = useState(() => apply(wantedTheme()));
  useLayoutEffect(() => {
    const update = (): void => setTheme(apply(wantedTheme()));
    SYSTEM_IS_DARK.addEventListener("change", update);
    return () => SYSTEM_IS_DARK.removeEventListener("change", update);
  }, []);
  const choose = (chosen: Theme): void => {
    localStorage.setItem(KEY, chosen);
    setTheme(apply(chosen));
  };
  return [theme, choose];
}
