// The editor of the open file, with the problems in place. Each file keeps its own selection and undo history.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import type { Place } from "chiaro";
import type { Build } from "../compiler/build.ts";
import type { Problem } from "../compiler/problem.ts";
import { byId, h, prose } from "../dom.ts";
import type { Store } from "../state/store.ts";
import { MAX_FILE_SIZE, openFile, rootFile, type ShaderFile, type Work } from "../state/work.ts";
import { warn } from "../views/notices.ts";
import { number } from "../wording.ts";
import { changeTo, codeView, readOnly } from "./code-view.ts";
import { wgsl } from "./languages.ts";

export interface SourceLine {
  file: string;
  line: number;
}

export class SourceEditor {
  /** Called when the cursor may have moved to another line or file. */
  onCursor: (() => void) | undefined;
  readonly #store: Store;
  readonly #view = new EditorView({ parent: byId("editor", HTMLElement) });
  readonly #states = new Map<string, EditorState>();
  #file: ShaderFile | undefined;
  #built: { work: Work; build: Build } | undefined;

  constructor(store: Store) {
    this.#store = store;
    store.watch((work, previous) => {
      if (!previous) {
        this.#states.clear();
        this.#file = undefined;
      }
      if (openFile(work) !== this.#file) this.#open(openFile(work));
    });
  }

  get cursor(): SourceLine {
    const { doc, selection } = this.#view.state;
    return { file: this.#file?.name ?? "", line: doc.lineAt(selection.main.head).number };
  }

  showBuild(work: Work, build: Build): void {
    this.#built = { work, build };
    this.#annotate();
  }

  /** Whether a place lies in one of the texts, and not in a binary or a buffer's value. */
  canShow({ file }: SourceLine): boolean {
    return this.#store.work.files.some((other) => other.name === file && "text" in other);
  }

  /** Selects a place, and takes the focus. */
  select(place: Place): void {
    this.#store.update({ open: place.file });
    const { from, to } = this.#rangeOf(place);
    this.#view.dispatch({ selection: { anchor: from, head: to }, effects: centre(from) });
    this.#view.focus();
  }

  /** Moves the cursor, and leaves the focus where it is. */
  reveal({ file, line }: SourceLine): void {
    this.#store.update({ open: file });
    const { doc } = this.#view.state;
    const { from } = doc.line(Math.min(line, doc.lines));
    this.#view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
  }

  #open(file: ShaderFile): void {
    if (this.#file) this.#states.set(this.#file.name, this.#view.state);
    this.#file = file;
    const kept = this.#states.get(file.name);
    if ("spirv" in file)
      this.#view.setState(EditorState.create({ extensions: [codeView("Source"), readOnly, wgsl, lineNumbers()] }));
    else this.#view.setState(kept?.doc.toString() === file.text && !kept.readOnly ? kept : this.#newState(file.text));
    this.#view.dispatch({ effects: centre(this.#view.state.selection.main.head) });
    this.#annotate();
    this.onCursor?.();
  }

  #newState(doc: string): EditorState {
    const extensions = [
      codeView("Source"),
      wgsl,
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      history(),
      bracketMatching(),
      closeBrackets(),
      // Tab is left to the browser, so that the keyboard can leave the editor.
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      sizeLimit,
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.#publish(update.state.doc.toString());
        if (update.selectionSet) this.onCursor?.();
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  #publish(text: string): void {
    const old = openFile(this.#store.work);
    const edited = { name: old.name, text };
    this.#file = edited;
    this.#store.update({ files: this.#store.work.files.map((file) => (file === old ? edited : file)) });
  }

  #annotate(): void {
    const file = this.#file;
    // The places fit only the text that was built. If it has changed since, another build is on its way.
    if (!file || !this.#built?.work.files.includes(file)) return;
    const { work, build } = this.#built;
    if ("spirv" in file) {
      const reading = file === rootFile(work) ? build.rootAsText : undefined;
      const text = reading ? `// This SPIR-V binary, as Chiaro reads it.\n\n${reading}` : "// A SPIR-V binary.";
      this.#view.dispatch({ changes: changeTo(this.#view.state, text) });
      return;
    }
    const isHere = (place: Place) => place.file === file.name && place.line > 0;
    const marks = build.problems.flatMap((problem): Diagnostic[] => [
      ...[problem].filter(isHere).map(({ severity, message }) => ({
        ...this.#rangeOf(problem),
        severity,
        message,
        renderMessage: () => explain(problem),
      })),
      ...problem.labels.filter(isHere).map((label) => ({
        ...this.#rangeOf(label),
        severity: "hint" as const,
        message: label.message,
        renderMessage: () => h("p", {}, ...prose(label.message)),
      })),
    ]);
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  #rangeOf({ offset, length }: Place): { from: number; to: number } {
    const end = this.#view.state.doc.length;
    return { from: Math.min(offset, end), to: Math.min(offset + length, end) };
  }
}

const sizeLimit = EditorState.transactionFilter.of((transaction) => {
  if (transaction.newDoc.length <= MAX_FILE_SIZE) return transaction;
  warn(`That was not inserted, as a file can have at most ${number(MAX_FILE_SIZE)} characters.`);
  return [];
});

function centre(position: number) {
  return EditorView.scrollIntoView(position, { y: "center" });
}

function explain({ message, notes, help }: Problem): HTMLElement {
  const remarks = [...notes.map((note) => `Note: ${note}`), ...(help ? [`Help: ${help}`] : [])];
  return h(
    "div",
    {},
    h("p", {}, ...prose(message)),
    ...remarks.map((remark) => h("p", { className: "remark" }, ...prose(remark))),
  );
}
