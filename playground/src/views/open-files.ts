// Takes in the files that are dropped on the page or picked from the disk.

import { byId } from "../dom.ts";
import { readFile } from "../state/read-file.ts";
import type { Store } from "../state/store.ts";
import { languageOf, MAX_FILES, rootFile, type ShaderFile } from "../state/work.ts";
import { messageOf, shorten } from "../wording.ts";
import { openDialog } from "./dialog.ts";
import { freeName } from "./files.ts";
import { warn } from "./notices.ts";

export function mountOpening(store: Store): void {
  const picker = byId("file-picker", HTMLInputElement);
  byId("open-files", HTMLButtonElement).onclick = () => {
    picker.click();
  };
  picker.onchange = () => {
    void openAll(store, [...(picker.files ?? [])]);
    // Otherwise the same file could not be picked again.
    picker.value = "";
  };

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The editor would paste the file's text, and the browser would leave the page for it.
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void openAll(store, [...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  }
}

async function openAll(store: Store, files: File[]): Promise<void> {
  const opened: ShaderFile[] = [];
  const refusals: string[] = [];
  for (const file of files) {
    try {
      const added = await add(store, await readFile(file));
      if (added) opened.push(added);
    } catch (error) {
      refusals.push(`${shorten(file.name)} was not opened: ${messageOf(error).replace(/\.$/, "")}.`);
    }
  }
  const more = refusals.length > 3 ? [`Nor were ${refusals.length - 3} more.`] : [];
  if (refusals.length > 0) warn([...refusals.slice(0, 3), ...more].join("\n"));

  // A file without entry points is a module for the root to import, if the root can.
  const canImport = languageOf(rootFile(store.work)) === "WESL";
  const root = opened.find(hasEntryPoint) ?? (canImport ? undefined : opened[0]);
  if (root) store.update({ root: root.name, open: root.name });
  else if (opened[0]) store.update({ open: opened[0].name });
}

/** Gives the file as it was added, or `undefined` if the user chose not to. */
async function add(store: Store, file: ShaderFile): Promise<ShaderFile | undefined> {
  const namesake = store.work.files.find(({ name }) => name === file.name);
  if (namesake && JSON.stringify(namesake) === JSON.stringify(file)) return namesake;

  const question = `There is already a ${file.name} with other contents.`;
  const answer = namesake ? await openDialog("Replace the file?", question, ["Keep both", "Replace"]).answer : "Add";
  if (!answer) return undefined;

  const { files } = store.work;
  if (answer === "Replace") {
    store.update({ files: files.map((other) => (other === namesake ? file : other)) });
    return file;
  }
  if (files.length >= MAX_FILES) throw new Error(`there can be at most ${MAX_FILES} files`);
  const added = { ...file, name: freeName(file.name, files) };
  store.update({ files: [...files, added] });
  return added;
}

function hasEntryPoint(file: ShaderFile): boolean {
  return "spirv" in file || /@(vertex|fragment|compute|task|mesh)\b/.test(file.text);
}
