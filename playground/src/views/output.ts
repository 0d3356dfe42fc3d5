// The target's code, with the lines that come from the cursor's line marked.

import { Compartment } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import type { Origin } from "chiaro";
import type { Build } from "../compiler/build.ts";
import type { CompilerThread } from "../compiler/thread.ts";
import { byId, download } from "../dom.ts";
import { changeTo, codeView, decorate, readOnly } from "../editor/code-view.ts";
import { outputLanguages } from "../editor/languages.ts";
import type { SourceEditor } from "../editor/source-editor.ts";
import type { Store } from "../state/store.ts";
import type { Work } from "../state/work.ts";
import { count, messageOf, number } from "../wording.ts";
import { tell, warn } from "./notices.ts";

/** The origins are found at a pause in the typing, so that they delay no output. */
const PAUSE_MS = 300;

const linkedLine = Decoration.line({ class: "linked-line" });

export class OutputView {
  readonly #editor: SourceEditor;
  readonly #thread: CompilerThread;
  readonly #language = new Compartment();
  readonly #view: EditorView;
  readonly #buttons = [byId("save-output", HTMLButtonElement), byId("copy-output", HTMLButtonElement)] as const;
  #output: Build["output"];
  #isStale = false;
  /** Missing until they have been found for the output on screen. */
  #origins: Origin[] | undefined;
  #originsTimer: number | undefined;

  constructor(store: Store, editor: SourceEditor, thread: CompilerThread) {
    this.#editor = editor;
    this.#thread = thread;
    const followCaret = EditorView.updateListener.of(({ transactions }) => {
      if (transactions.some((transaction) => transaction.isUserEvent("select"))) this.#revealOrigin();
    });
    this.#view = new EditorView({
      parent: byId("output", HTMLElement),
      extensions: [codeView("Output"), readOnly, lineNumbers(), this.#language.of([]), followCaret],
    });
    editor.onCursor = () => {
      this.#markLines();
    };
    store.watch((work, previous) => {
      if (!previous) this.#clear();
      else if (work.files !== previous.files) clearTimeout(this.#originsTimer);
    });

    const [save, copy] = this.#buttons;
    const fail = (error: unknown) => {
      warn(`That did not work: ${messageOf(error)}`);
    };
    save.onclick = () => {
      thread.ask("outputFile", store.work).then(({ name, contents }) => {
        download(name, contents);
      }, fail);
    };
    copy.onclick = async () => {
      try {
        const { text } = await thread.ask("outputFile", store.work);
        await navigator.clipboard.writeText(await text.text());
        tell("Output copied.");
      } catch (error) {
        fail(error);
      }
    };
  }

  showBuild(work: Work, { output }: Build): void {
    clearTimeout(this.#originsTimer);
    const wasStale = this.#isStale;
    this.#isStale = !output;
    // The lines of the source have moved since a stale output was made.
    this.#origins = output ? undefined : [];
    for (const button of this.#buttons) button.disabled = !output;
    byId("output-view", HTMLElement).classList.toggle("stale", !output && this.#output !== undefined);
    if (output) {
      this.#output = output;
      const language = outputLanguages[work.target];
      const { state } = this.#view;
      this.#view.dispatch({
        changes: changeTo(state, output.text),
        effects: this.#language.get(state) === language ? [] : this.#language.reconfigure(language),
      });
      if (work.view === "output")
        this.#originsTimer = window.setTimeout(() => void this.#findOrigins(work, output), PAUSE_MS);
    }
    if (output && !wasStale) return;
    byId("output-note", HTMLElement).textContent = this.#note(0, 0);
    this.#markLines();
  }

  async #findOrigins(work: Work, output: Build["output"]): Promise<void> {
    // The output is of use without its origins, so a failure here needs no message.
    const origins = await this.#thread.ask("origins", work).catch(() => []);
    if (output !== this.#output || this.#isStale) return;
    this.#origins = origins;
    this.#markLines();
  }

  #clear(): void {
    clearTimeout(this.#originsTimer);
    this.#origins = [];
    this.#output = undefined;
    this.#isStale = false;
    this.#view.dispatch({ changes: changeTo(this.#view.state, "") });
    byId("output-view", HTMLElement).classList.remove("stale");
    this.#markLines();
  }

  #markLines(): void {
    // Until the new origins come, the old marks stay on their lines, so that they do not flicker.
    if (!this.#origins) return;
    const { file, line } = this.#editor.cursor;
    const { doc } = this.#view.state;
    const starts = this.#origins
      .filter((origin) => origin.line === line && origin.file === file && origin.outputLine <= doc.lines)
      .map((origin) => doc.line(origin.outputLine).from);
    const marks = decorate.of(
      Decoration.set(
        starts.map((start) => linkedLine.range(start)),
        true,
      ),
    );
    const [first] = starts;
    // While the caret moves in the output, the output must not scroll away under it.
    const scroll =
      first === undefined || this.#view.hasFocus ? [] : [EditorView.scrollIntoView(first, { yMargin: 120 })];
    this.#view.dispatch({ effects: [marks, ...scroll] });
    byId("output-note", HTMLElement).textContent = this.#note(line, starts.length);
  }

  #note(line: number, marked: number): string {
    if (this.#isStale) return "Fix the errors in the source to get output.";
    if (!this.#output) return "";
    const { text, length } = this.#output;
    if (text.length < length) return `Cut at ${number(text.length)} of ${count(length, "character")}. Save has all.`;
    if (marked > 0) return `Line ${line} becomes ${count(marked, "line")}.`;
    return length === 0 ? "The output is empty." : count(this.#view.state.doc.lines, "line");
  }

  #revealOrigin(): void {
    const { doc, selection } = this.#view.state;
    const line = doc.lineAt(selection.main.head).number;
    const origin = this.#origins?.find(({ outputLine }) => outputLine === line);
    if (origin && this.#editor.canShow(origin)) this.#editor.reveal(origin);
  }
}
