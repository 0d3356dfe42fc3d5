// The switch between light, dark and the system's choice. The choice is the reader's, so links do not hold it.

import { byId } from "../dom.ts";

const KEY = "chiaro.theme";

export function mountTheme(): void {
  const select = byId("theme", HTMLSelectElement);
  try {
    const stored = localStorage.getItem(KEY);
    if (stored === "light" || stored === "dark") select.value = stored;
  } catch {
    // Without storage, the page starts with the system's theme.
  }
  document.documentElement.dataset.theme = select.value;

  select.onchange = () => {
    document.documentElement.dataset.theme = select.value;
    try {
      localStorage.setItem(KEY, select.value);
    } catch {
      // The choice then lasts until the page is closed.
    }
  };
}
