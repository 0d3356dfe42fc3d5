// Which panes and which view are on screen, and the choice of target and entry point above the views.

import type { Outline } from "../compiler/build.ts";
import { byId, drawOnChange, fill, h } from "../dom.ts";
import type { Store } from "../state/store.ts";
import { isHostLanguage, takesOneEntryPoint, TARGET_NAMES, TARGETS } from "../targets.ts";
import { count, shorten } from "../wording.ts";
import { markChosenTab, onTabChosen } from "./tabs.ts";

const VIEWS = ["output", "passes", "layout", "run"] as const;

/** A narrow screen shows one pane at a time. */
export function showPane(pane: string): void {
  document.body.dataset.pane = pane;
  for (const button of byId("panes", HTMLElement).querySelectorAll("button")) {
    button.ariaPressed = String(button.dataset.value === pane);
  }
}

export function mountFrame(store: Store): void {
  for (const button of byId("panes", HTMLElement).querySelectorAll("button")) {
    button.onclick = () => {
      showPane(button.dataset.value ?? "");
    };
  }

  const tabs = byId("view-tabs", HTMLElement);
  onTabChosen(tabs, (value) => {
    store.update({ view: VIEWS.find((view) => view === value) ?? "output" });
  });

  const toggle = byId("toggle-options", HTMLButtonElement);
  toggle.onclick = () => {
    store.update({ showOptions: !store.work.showOptions });
  };

  const target = byId("target", HTMLSelectElement);
  const group = (label: string, names: typeof TARGET_NAMES) =>
    h("optgroup", { label }, ...names.map((value) => h("option", { value }, TARGETS[value].label)));
  fill(
    target,
    group(
      "Shader",
      TARGET_NAMES.filter((name) => !isHostLanguage(name)),
    ),
    group("Bindings for a host", TARGET_NAMES.filter(isHostLanguage)),
  );
  target.onchange = () => {
    store.update({ target: TARGET_NAMES.find((name) => name === target.value) ?? store.work.target });
  };

  const redraw = drawOnChange();
  store.watch((work) => {
    redraw([work.view, work.showOptions, work.target], () => {
      markChosenTab(tabs, work.view);
      for (const view of VIEWS) byId(`${view}-view`, HTMLElement).hidden = view !== work.view;
      toggle.ariaExpanded = String(work.showOptions);
      document.body.classList.toggle("with-options", work.showOptions);
      target.value = work.target;
    });
  });
}

/** Gives the function that offers a shader's entry points. */
export function mountEntryPoints(store: Store): (outline: Outline | undefined) => void {
  const select = byId("entry-point", HTMLSelectElement);
  select.onchange = () => {
    store.update({ entryPoint: select.value });
  };
  const redraw = drawOnChange();
  return (outline) => {
    const { items, omitted } = outline?.entryPoints ?? { items: [], omitted: 0 };
    const takesAll = !takesOneEntryPoint(store.work.target) || items.length === 0;
    redraw([items, omitted, takesAll], () => {
      fill(
        select,
        takesAll && h("option", { value: "" }, "All"),
        ...items.map(({ name, stage }) => h("option", { value: name }, `${shorten(name, 60)} (${stage})`)),
        omitted > 0 && h("option", { disabled: true }, `${count(omitted, "more entry point")} not shown`),
      );
    });
    select.value = outline?.entryPoint ?? "";
  };
}
