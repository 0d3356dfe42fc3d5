// Draws a diff. Like the editor, it makes elements only for the lines on screen.

import { EditorState, RangeSet, type Range } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker } from "@codemirror/view";
import type { DiffLine } from "../compiler/diff.ts";
import { codeView, readOnly } from "../editor/code-view.ts";
import { wgsl } from "../editor/languages.ts";

class Sign extends GutterMarker {
  readonly #text: string;

  constructor(text: string, kind: DiffLine["kind"]) {
    super();
    this.#text = text;
    this.elementClass = `diff-${kind}`;
  }

  override toDOM(): Node {
    return document.createTextNode(this.#text);
  }
}

const SIGNS = { added: new Sign("+", "added"), removed: new Sign("−", "removed"), gap: new Sign("⋯", "gap") };
const changedWord = Decoration.mark({ class: "diff-word" });

export function showDiff(view: EditorView, lines: readonly DiffLine[], keepScroll: boolean): void {
  const decorations: Range<Decoration>[] = [];
  const signs: Range<GutterMarker>[] = [];
  let start = 0;
  for (const { kind, text, marks = [] } of lines) {
    if (kind !== "same") {
      signs.push(SIGNS[kind].range(start));
      decorations.push(Decoration.line({ class: `diff-${kind}` }).range(start));
    }
    for (const [from, to] of marks) decorations.push(changedWord.range(start + from, start + to));
    start += text.length + 1;
  }

  const markers = RangeSet.of(signs);
  const { scrollTop } = view.scrollDOM;
  view.setState(
    EditorState.create({
      doc: lines.map(({ text }) => text).join("\n"),
      extensions: [
        codeView("What the pass changed"),
        readOnly,
        wgsl,
        EditorView.decorations.of(Decoration.set(decorations, true)),
        gutter({ class: "diff-signs", markers: () => markers }),
      ],
    }),
  );
  view.scrollDOM.scrollTop = keepScroll ? scrollTop : 0;
}
