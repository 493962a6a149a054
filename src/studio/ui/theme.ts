import { createContext } from "preact";
import { useState } from "preact/hooks";

export type Theme = "light" | "dark";

const KEY = "zibby-theme";

export const ThemeContext = createContext<Theme>("light");

function apply(theme: Theme): Theme {
  document.documentElement.dataset.theme = theme;
  return theme;
}

function firstTheme(): Theme {
  const chosen = localStorage.getItem(KEY);
  return (chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches) ? "dark" : "light";
}

/** The system's theme, until the reader chooses one. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [theme, setTheme] = useState(() => apply(firstTheme()));
  const choose = (chosen: Theme): void => {
    localStorage.setItem(KEY, chosen);
    setTheme(apply(chosen));
  };
  return [theme, choose];
}
