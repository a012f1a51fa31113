/** The theme follows the system's until the user picks one. */

import { withStorage } from "../storage/guard";
import { update, useStore } from "./store";

const KEY = "life-theme";

export function followSystemStyle() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const follow = () => {
    const chosen = withStorage(() => localStorage.getItem(KEY));
    update({ dark: chosen ? chosen === "dark" : dark.matches, calm: calm.matches });
  };
  useStore.subscribe((state) => {
    const { dataset } = document.documentElement;
    const theme = state.dark ? "dark" : "light";
    if (dataset.theme !== theme) dataset.theme = theme;
  });
  dark.onchange = calm.onchange = follow;
  follow();
}

export function rememberTheme(dark: boolean) {
  withStorage(() => localStorage.setItem(KEY, dark ? "dark" : "light"));
}
