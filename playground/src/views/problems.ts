// Lists of errors and warnings, in which each place leads to the editor.

import type { Label } from "chiaro";
import type { Build } from "../compiler/build.ts";
import type { Problem } from "../compiler/problem.ts";
import { byId, drawOnChange, fill, h, prose } from "../dom.ts";
import type { SourceEditor } from "../editor/source-editor.ts";
import { count, shorten } from "../wording.ts";
import { showPane } from "./frame.ts";

/** Gives the function that shows a build's problems under the editor. */
export function mountProblems(editor: SourceEditor): (build: Build) => void {
  const list = byId("problems", HTMLElement);
  const heading = byId("problem-count", HTMLElement);
  const [redrawList, redrawHeading] = [drawOnChange(), drawOnChange()];
  return ({ problems }) => {
    const errors = problems.filter(({ severity }) => severity === "error").length;
    const warnings = problems.length - errors;
    redrawHeading([errors, warnings], () => {
      const counts = [errors > 0 && count(errors, "error"), warnings > 0 && count(warnings, "warning")];
      heading.textContent = counts.filter(Boolean).join(", ") || "No problems";
      document.body.dataset.verdict = errors > 0 ? "error" : warnings > 0 ? "warning" : "fine";
      // A list that scrolls must be within the keyboard's reach, even if it has no place to jump to.
      list.tabIndex = problems.length > 0 ? 0 : -1;
    });
    redrawList(problems, () => {
      fill(list, ...problems.map((problem) => problemItem(problem, editor)));
    });
  };
}

export function problemItem(problem: Problem, editor: SourceEditor): HTMLElement {
  const remark = (...parts: ReturnType<typeof prose>) => h("p", { className: "remark" }, ...parts);
  return h(
    "li",
    { className: problem.severity },
    h("p", {}, h("strong", {}, problem.severity), " ", ...placed(problem, editor)),
    ...problem.labels.map((label) => remark(...placed(label, editor))),
    ...problem.notes.map((note) => remark("Note: ", ...prose(note))),
    problem.help && remark("Help: ", ...prose(problem.help)),
  );
}

function placed(label: Label, editor: SourceEditor): ReturnType<typeof prose> {
  const where = shorten(label.file) + (label.line > 0 ? `:${label.line}:${label.column}` : "");
  const onclick = () => {
    showPane("source");
    editor.select(label);
  };
  const place = editor.canShow(label)
    ? h("button", { className: "place", onclick }, where)
    : where && h("span", { className: "place" }, where);
  return [...prose(label.message), " ", place];
}
