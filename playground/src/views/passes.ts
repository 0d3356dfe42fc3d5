// The list of the target's passes, and the diff of the chosen one.

import { EditorView } from "@codemirror/view";
import { CompilerThread, latestOnly } from "../compiler/thread.ts";
import type { PassEntry, PassList } from "../compiler/trace.ts";
import { byId, drawOnChange, fill, h, prose } from "../dom.ts";
import { differs, type Store } from "../state/store.ts";
import type { Work } from "../state/work.ts";
import { isHostLanguage } from "../targets.ts";
import { count, messageOf, number } from "../wording.ts";
import { showDiff } from "./diff-view.ts";
import { markChosenTab, onTabChosen } from "./tabs.ts";

const TIME_LIMIT_SECONDS = 20;

export function mountPasses(store: Store): void {
  // The passes take longer than the output, so they have a worker of their own and do not hold up the errors.
  const thread = new CompilerThread(TIME_LIMIT_SECONDS);
  const panel = byId("passes-view", HTMLElement);
  const tabs = byId("pass-list", HTMLElement);
  const note = byId("passes-note", HTMLElement);
  const diffView = new EditorView({ parent: byId("diff", HTMLElement) });
  const [redrawList, redrawDiff] = [drawOnChange(), drawOnChange()];
  let shown: PassList | undefined;

  const draw = (work: Work, list: PassList | undefined) => {
    const { passes = [], chosen, diff } = list ?? {};
    const listed = passes.filter((pass) => !(work.hideIdle && pass.isIdle) || pass.id === chosen?.id);
    redrawList(listed, () => {
      const hadFocus = tabs.contains(document.activeElement);
      fill(tabs, ...listed.map(tab));
      tabs.hidden = listed.length === 0;
      if (hadFocus) [...tabs.querySelectorAll("button")].find((tab) => tab.dataset.value === chosen?.id)?.focus();
    });
    markChosenTab(tabs, chosen?.id ?? "");
    describeChosen(work, list);
    redrawDiff([chosen?.id, diff], () => {
      showDiff(diffView, diff?.lines ?? [], chosen?.id === shown?.chosen?.id);
    });
    note.textContent = list ? tally(list) : "";
    shown = list;
  };

  const refresh = latestOnly(async () => {
    const { work, edition } = store;
    let failure = "Fix the errors in the source to see the passes.";
    const list = await thread.ask("trace", work).catch((error: unknown) => {
      failure = messageOf(error);
      return undefined;
    });
    if (edition !== store.edition) return;
    panel.classList.toggle("stale", !list && shown !== undefined);
    if (list) draw(work, list);
    else note.textContent = failure;
  });

  onTabChosen(tabs, (pass) => {
    store.update({ pass });
  });
  const switches = Object.entries({
    "hide-idle": "hideIdle",
    "whole-shader": "wholeShader",
    "show-ir": "showIr",
  } as const);
  for (const [id, key] of switches) {
    const box = byId(id, HTMLInputElement);
    box.onchange = () => {
      store.update({ [key]: box.checked });
    };
  }

  store.watch((work, previous) => {
    if (!previous) {
      for (const [id, key] of switches) byId(id, HTMLInputElement).checked = work[key];
      panel.classList.remove("stale");
      draw(work, undefined);
    }
    if (work.view === "passes" && differs(work, previous, ["open", "showOptions"])) refresh();
  });
}

function tab({ id, name, summary, isIdle }: PassEntry): HTMLElement {
  return h(
    "button",
    { role: "tab", className: isIdle ? "idle" : "", title: summary, "data-value": id, "aria-controls": "pass" },
    h("span", { className: "name" }, name),
    " ",
    isIdle ? h("span", { className: "mark" }, "idle") : h("span", { className: "summary" }, ...prose(summary)),
  );
}

function describeChosen(work: Work, list: PassList | undefined): void {
  const none = isHostLanguage(work.target)
    ? "Bindings come straight from the source. Choose a shader target to see its passes."
    : "This target runs no pass on this shader.";
  byId("pass-name", HTMLElement).textContent = list?.chosen?.name ?? "Passes";
  fill(byId("pass-summary", HTMLElement), ...prose(list ? (list.chosen?.summary ?? none) : ""));

  const counts = byId("pass-counts", HTMLElement);
  if (!list?.chosen) fill(counts);
  else if (list.chosen.isIdle) fill(counts, "Idle: it changed nothing here");
  else {
    const { added, removed } = list.diff;
    fill(counts, h("ins", {}, `+${number(added)}`), " ", h("del", {}, `−${number(removed)}`));
  }
}

function tally({ passes, isCutShort }: PassList): string {
  if (isCutShort) return `An error stops the target after ${count(passes.length, "pass", "passes")}.`;
  const busy = passes.filter(({ isIdle }) => !isIdle).length;
  return passes.length === 0 ? "" : `${busy} of ${count(passes.length, "pass", "passes")} changed the shader.`;
}
