// The tabs of the files, and the buttons that add, rename and delete them and choose the root.

import { byId, download, drawOnChange, fill, h } from "../dom.ts";
import { fromBase64 } from "../state/base64.ts";
import type { Store } from "../state/store.ts";
import { languageOf, MAX_FILES, MAX_NAME_LENGTH, openFile, rootFile, type Work } from "../state/work.ts";
import { openDialog } from "./dialog.ts";
import { warn } from "./notices.ts";
import { markChosenTab, onTabChosen } from "./tabs.ts";

export function mountFiles(store: Store): void {
  const tabs = byId("file-tabs", HTMLElement);
  const makeRoot = byId("make-root", HTMLButtonElement);
  const remove = byId("delete-file", HTMLButtonElement);

  onTabChosen(tabs, (open) => {
    store.update({ open });
  });
  byId("add-file", HTMLButtonElement).onclick = () => void addFile(store);
  byId("rename-file", HTMLButtonElement).onclick = () => void renameFile(store);
  remove.onclick = () => void deleteFile(store);
  makeRoot.onclick = () => {
    store.update({ root: openFile(store.work).name });
    tabs.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
  };
  byId("download-file", HTMLButtonElement).onclick = () => {
    const file = openFile(store.work);
    download(file.name, new Blob(["text" in file ? file.text : fromBase64(file.spirv)]));
  };

  const [redrawTabs, redrawChoice] = [drawOnChange(), drawOnChange()];
  store.watch((work) => {
    const names = work.files.map(({ name }) => name);
    const [root, open] = [rootFile(work).name, openFile(work).name];
    redrawTabs([names, root], () => {
      fill(tabs, ...names.map((name) => tab(name, name === root && names.length > 1)));
    });
    redrawChoice([names, root, open, describeOpenFile(work)], () => {
      markChosenTab(tabs, open);
      byId("file-kind", HTMLElement).textContent = describeOpenFile(work);
      makeRoot.hidden = open === root;
      remove.disabled = names.length === 1;
    });
  });
}

/** The name itself if no file has it, or else with a number before its extension. */
export function freeName(name: string, files: Work["files"]): string {
  const [, stem = "", extension = ""] = /^(.*?)(\.\w+)?$/s.exec(name) ?? [];
  let free = name;
  for (let copy = 2; files.some((file) => file.name === free); copy++) {
    free = `${stem.slice(0, MAX_NAME_LENGTH - 10)}_${copy}${extension}`;
  }
  return free;
}

function tab(name: string, isRoot: boolean): HTMLElement {
  return h(
    "button",
    { role: "tab", title: name, "data-value": name, "aria-controls": "editor" },
    h("span", { className: "name" }, name),
    isRoot && h("span", { className: "badge" }, "root"),
  );
}

function describeOpenFile(work: Work): string {
  const [file, root] = [openFile(work), rootFile(work)];
  if (file === root) return "spirv" in file ? "SPIR-V, read only" : languageOf(file);
  if ("spirv" in file) return "SPIR-V, unused until it is the root";
  return languageOf(root) === "WESL" ? "A module that the root may import" : "Unused: only a .wesl root can import";
}

async function addFile(store: Store): Promise<void> {
  if (store.work.files.length >= MAX_FILES) {
    warn(`There can be at most ${MAX_FILES} files.`);
    return;
  }
  const name = await askName(store, "Add", freeName("module.wesl", store.work.files));
  if (name === undefined) return;
  store.update({ files: [...store.work.files, { name, text: "" }], open: name });
  byId("editor", HTMLElement).querySelector<HTMLElement>("[role=textbox]")?.focus();
}

async function renameFile(store: Store): Promise<void> {
  const old = openFile(store.work);
  const name = await askName(store, "Rename", old.name);
  if (name === undefined) return;
  const root = rootFile(store.work);
  const files = store.work.files.map((file) => (file === old ? { ...file, name } : file));
  store.update({ files, open: name, root: root === old ? name : root.name });
}

async function deleteFile(store: Store): Promise<void> {
  const doomed = openFile(store.work);
  if (!(await openDialog("Delete this file?", `${doomed.name} will be gone for good.`, ["Delete"]).answer)) return;
  const files = store.work.files.filter((file) => file !== doomed);
  if (files.length === 0) return;
  const root = rootFile({ ...store.work, files }).name;
  store.update({ files, root, open: root });
}

async function askName(store: Store, action: "Add" | "Rename", initial: string): Promise<string | undefined> {
  const { edition } = store;
  const field = h("input", { value: initial, maxLength: MAX_NAME_LENGTH, spellcheck: false, autocapitalize: "off" });
  field.oninput = () => {
    const name = field.value.trim();
    const isTaken = name !== initial && store.work.files.some((file) => file.name === name);
    field.setCustomValidity(name === "" ? "Give the file a name." : isTaken ? "Another file has this name." : "");
  };
  const hint = "A root that ends in .wesl can import the others: lights/sun.wesl is package::lights::sun.";
  const body = h("div", {}, h("label", { className: "field" }, "Name", field), h("p", { className: "caption" }, hint));
  const dialog = openDialog(`${action} a file`, body, [action]);
  field.setSelectionRange(0, initial.replace(/\.\w+$/, "").length);
  return (await dialog.answer) && store.edition === edition ? field.value.trim() : undefined;
}
