// The inputs of a compute shader, and what a run in the interpreter makes of them.

import type { Input } from "chiaro";
import type { Runnable } from "../compiler/build.ts";
import type { Excerpt, RunResult } from "../compiler/run.ts";
import { CompilerThread } from "../compiler/thread.ts";
import { byId, download, drawOnChange, fill, h, prose } from "../dom.ts";
import type { SourceEditor } from "../editor/source-editor.ts";
import { differs, type Store } from "../state/store.ts";
import { VIEW_KEYS, withText } from "../state/work.ts";
import { count, messageOf, shorten } from "../wording.ts";
import { omission } from "./omission.ts";
import { problemItem } from "./problems.ts";

const TIME_LIMIT_SECONDS = 30;
/** A text area lays out all of its text at each key. */
const MAX_INPUT_LENGTH = 200_000;

export class RunView {
  readonly #store: Store;
  readonly #editor: SourceEditor;
  readonly #thread = new CompilerThread(TIME_LIMIT_SECONDS);
  readonly #run = byId("run", HTMLButtonElement);
  readonly #stop = byId("stop", HTMLButtonElement);
  readonly #status = byId("run-status", HTMLElement);
  readonly #results = byId("run-results", HTMLElement);
  readonly #redrawInputs = drawOnChange();
  readonly #redrawStatus = drawOnChange();
  #canRun = false;
  #isRunning = false;

  constructor(store: Store, editor: SourceEditor) {
    this.#store = store;
    this.#editor = editor;
    mountWorkgroups(store);
    byId("run-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      void this.#start();
    };
    this.#stop.onclick = () => {
      this.#thread.stop("Stopped.");
    };
    store.watch((work, previous) => {
      if (!previous) {
        this.#thread.stop("Stopped.");
        fill(this.#results);
        this.#drawInputs(undefined);
      } else if (differs(work, previous, NO_EFFECT)) this.#results.classList.add("stale");
    });
  }

  /** `runnable` is missing while the shader is invalid. The inputs then stay, so that the page does not jump. */
  show(runnable: Runnable | undefined): void {
    this.#canRun = runnable !== undefined && "inputs" in runnable;
    this.#enableButtons();
    if (runnable) this.#drawInputs(runnable);

    const status = !runnable
      ? "Fix the errors in the source to run it."
      : "refusal" in runnable
        ? runnable.refusal
        : `Runs \`${shorten(runnable.entryPoint)}\` on the CPU. Give each buffer as JSON, or as \`zeros:BYTES\`.`;
    this.#redrawStatus([this.#store.edition, status], () => {
      fill(this.#status, ...prose(status));
    });
  }

  #drawInputs(runnable: Runnable | undefined): void {
    const { items, omitted } = runnable && "inputs" in runnable ? runnable.inputs : { items: [], omitted: 0 };
    this.#redrawInputs([items, omitted], () => {
      fill(
        byId("run-inputs", HTMLElement),
        ...items.map((input) => inputField(this.#store, input)),
        omission(omitted, "input"),
      );
    });
  }

  #enableButtons(): void {
    this.#run.disabled = this.#isRunning || !this.#canRun;
    this.#stop.disabled = !this.#isRunning;
  }

  /** A button that is disabled loses the focus, so the other one takes it over. */
  #setRunning(isRunning: boolean): void {
    const hadFocus = document.activeElement === (isRunning ? this.#run : this.#stop);
    this.#isRunning = isRunning;
    this.#enableButtons();
    if (hadFocus) (isRunning ? this.#stop : this.#run).focus();
  }

  async #start(): Promise<void> {
    if (this.#run.disabled) return;
    const { work, edition } = this.#store;
    this.#setRunning(true);
    this.#status.textContent = "Running…";
    const result = await this.#thread.ask("run", work).catch(messageOf);
    this.#setRunning(false);
    if (edition !== this.#store.edition) return;

    this.#results.classList.toggle("stale", differs(this.#store.work, work, NO_EFFECT));
    if (typeof result === "string") {
      this.#status.textContent = result;
      fill(this.#results);
      return;
    }
    const { finished } = result;
    this.#status.textContent = finished ? `Finished after ${count(finished.steps, "instruction")}.` : "The run failed.";
    this.#drawResult(result);
  }

  #drawResult({ problems, finished }: RunResult): void {
    fill(
      this.#results,
      h("h2", {}, "Results", h("span", { className: "stale-note" }, " Out of date: run again")),
      problems.length > 0 &&
        h("ul", { className: "problem-list" }, ...problems.map((problem) => problemItem(problem, this.#editor))),
      ...(finished?.buffers.items.map((buffer) => excerptBox(buffer, "json")) ?? []),
      omission(finished?.buffers.omitted ?? 0, "buffer"),
      finished?.printed.start && excerptBox(finished.printed, "txt"),
    );
  }
}

const NO_EFFECT = [...VIEW_KEYS, "target", "debug"] as const;

function mountWorkgroups(store: Store): void {
  const fields = ["x", "y", "z"].map((axis) =>
    h("input", { type: "number", min: "0", max: "4294967295", required: true, "aria-label": `Workgroups in ${axis}` }),
  );
  const group = byId("workgroups", HTMLElement);
  group.append(...fields);
  group.oninput = () => {
    const [x = 1, y = 1, z = 1] = fields.map((field) => field.valueAsNumber);
    if (fields.every((field) => field.validity.valid)) store.update({ workgroups: [x, y, z] });
  };
  store.watch((work, previous) => {
    if (!previous) for (const [axis, field] of fields.entries()) field.value = String(work.workgroups[axis]);
  });
}

function inputField(store: Store, { name, type, writable, zeros }: Input): HTMLElement {
  const initial = typeof zeros === "number" ? `zeros:${zeros}` : zeros.trimEnd();
  const value = store.work.inputs.get(name) ?? initial;
  const area = h("textarea", {
    value: value.slice(0, MAX_INPUT_LENGTH),
    placeholder: initial,
    maxLength: MAX_INPUT_LENGTH,
    rows: Math.min(8, Math.max(2, value.slice(0, 1000).split("\n").length)),
    spellcheck: false,
  });
  const limit = h(
    "span",
    { className: "caption", hidden: value.length < MAX_INPUT_LENGTH },
    `Cut at the limit of ${count(MAX_INPUT_LENGTH, "character")}.`,
  );
  area.oninput = () => {
    limit.hidden = area.value.length < MAX_INPUT_LENGTH;
    store.update({ inputs: withText(store.work.inputs, name, area.value) });
  };
  const about = h(
    "span",
    { className: "caption" },
    ` ${shorten(type)}, ${writable ? "read and written" : "read only"}`,
  );
  return h("label", { className: "field" }, h("span", {}, h("code", {}, shorten(name)), about), area, limit);
}

function excerptBox({ name, start, isCut, whole }: Excerpt, extension: string): HTMLElement {
  const label = shorten(name);
  const onclick = () => {
    download(`${label}.${extension}`, whole);
  };
  return h(
    "div",
    { className: "excerpt" },
    h("h3", {}, h("code", {}, label)),
    h("button", { className: "quiet", "aria-label": `Save ${label}`, onclick }, "Save"),
    h("pre", { tabIndex: 0, role: "group", "aria-label": `Result ${label}` }, start),
    isCut && h("p", { className: "caption" }, `Cut at ${count(start.length, "character")}. Save has all.`),
  );
}
