// The behaviour of a list of tabs: one stop for the Tab key, and arrows within.

/** Each tab has its value in `data-value`. */
export function onTabChosen(list: HTMLElement, choose: (value: string) => void): void {
  list.addEventListener("click", ({ target }) => {
    const value = target instanceof Element && target.closest<HTMLElement>("[role=tab]")?.dataset.value;
    if (typeof value === "string") choose(value);
  });
  list.addEventListener("keydown", (event) => {
    const tabs = tabsOf(list);
    const at = tabs.findIndex((tab) => tab === event.target);
    const steps = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 };
    const to = new Map(Object.entries(steps)).get(event.key);
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const tab = tabs.at(to % tabs.length);
    tab?.focus();
    tab?.click();
  });
}

export function markChosenTab(list: HTMLElement, value: string): void {
  for (const tab of tabsOf(list)) {
    const isChosen = tab.dataset.value === value;
    if (isChosen && tab.ariaSelected !== "true") scrollTo(tab, list);
    tab.ariaSelected = String(isChosen);
    tab.tabIndex = isChosen ? 0 : -1;
  }
}

function tabsOf(list: HTMLElement): HTMLElement[] {
  return [...list.querySelectorAll<HTMLElement>("[role=tab]")];
}

/** `scrollIntoView` would also move the point from which the Tab key starts. */
function scrollTo(tab: HTMLElement, list: HTMLElement): void {
  const [inner, outer] = [tab.getBoundingClientRect(), list.getBoundingClientRect()];
  // A tab that is out of sight comes to the middle, so that its neighbours show too.
  const shift = (before: number, after: number) => (before < -1 || after > 1 ? (before + after) / 2 : 0);
  list.scrollBy(
    shift(inner.left - outer.left, inner.right - outer.right),
    shift(inner.top - outer.top, inner.bottom - outer.bottom),
  );
}
