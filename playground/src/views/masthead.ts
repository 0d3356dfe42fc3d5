// The examples, the drafts and the link.

import { byId, fill, h, prose } from "../dom.ts";
import { EXAMPLES } from "../examples/index.ts";
import { deleteDraft, exampleDraft, listDrafts, type Draft } from "../state/drafts.ts";
import type { Keeper } from "../state/keeper.ts";
import { toFragment } from "../state/link.ts";
import { rootFile, type Work } from "../state/work.ts";
import { count, shorten } from "../wording.ts";
import { openDialog } from "./dialog.ts";
import { showPane } from "./frame.ts";
import { tell, warn } from "./notices.ts";

export function mountMasthead(keeper: Keeper): void {
  byId("show-examples", HTMLButtonElement).onclick = () => {
    showExamples(keeper);
  };
  byId("show-drafts", HTMLButtonElement).onclick = () => {
    showDrafts(keeper);
  };
  byId("copy-link", HTMLButtonElement).onclick = () => void copyLink(keeper.store.work);
}

function showExamples(keeper: Keeper): void {
  const items = EXAMPLES.map(({ title, about, work }) =>
    h(
      "li",
      {},
      card(title, prose(about), () => {
        dialog.close();
        keeper.open(exampleDraft(work));
        showPane(work.view === "output" ? "source" : "result");
      }),
    ),
  );
  const promise = h("p", { className: "caption" }, "What you have changed so far stays under Drafts.");
  const dialog = openDialog("Examples", h("div", {}, promise, h("ul", { className: "cards two" }, ...items)));
}

function showDrafts(keeper: Keeper): void {
  keeper.flush();
  const list = h("ul", { className: "cards" });
  const deleteButton = (id: string, name: string) => {
    const onclick = async () => {
      if (!(await openDialog("Delete this draft?", `${name} will be gone for good.`, ["Delete"]).answer)) return;
      deleteDraft(id);
      draw();
      list.closest("form")?.querySelector("button")?.focus();
    };
    return h("button", { type: "button", className: "quiet", "aria-label": `Delete ${name}`, onclick }, "Delete");
  };
  const item = (draft: Draft) => {
    const { name } = rootFile(draft.work);
    const open = () => {
      dialog.close();
      if (draft.id !== keeper.draftId) keeper.open(draft);
    };
    const action =
      draft.id === keeper.draftId ? h("span", { className: "caption" }, "Open now") : deleteButton(draft.id, name);
    return h("li", {}, card(name, describe(draft), open), action);
  };
  const unreadableItem = (id: string) =>
    h(
      "li",
      {},
      h("p", { className: "card" }, "A draft that is damaged, or from a newer release"),
      deleteButton(id, "The draft"),
    );
  const draw = () => {
    const { drafts, unreadable } = listDrafts();
    fill(list, ...drafts.map(item), ...unreadable.map(unreadableItem));
  };
  draw();
  const about = "Whatever you change or open from a link is kept here, in this browser, until you delete it.";
  const dialog = openDialog("Drafts", h("div", {}, h("p", { className: "caption" }, about), list));
}

function describe({ work, savedAt }: Draft): (Node | string)[] {
  const root = rootFile(work);
  const firstLine = "text" in root ? (/\S.*/.exec(root.text)?.[0] ?? "") : "SPIR-V";
  const time = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [`${time} · ${count(work.files.length, "file")}`, h("span", { className: "first-line" }, shorten(firstLine))];
}

function card(title: string, about: ReturnType<typeof prose>, onclick: () => void): HTMLElement {
  return h("button", { type: "button", className: "card", onclick }, h("strong", {}, title), h("span", {}, ...about));
}

async function copyLink(work: Work): Promise<void> {
  const fragment = await toFragment(work);
  if (fragment === undefined) {
    warn("This work is too large for a link. Download its files instead.");
    return;
  }
  const { href } = new URL(fragment, location.href);
  try {
    await navigator.clipboard.writeText(href);
    tell("Link copied. It holds your files and every setting.");
  } catch {
    const field = h("input", { value: href, readOnly: true, "aria-label": "Link" });
    openDialog("Copy this link", field);
    field.select();
  }
}
