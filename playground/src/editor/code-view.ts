// What the source editor and the read-only views of code share.

import { standardKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField, type ChangeSpec, type Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, type DecorationSet } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.typeName, class: "token-type" },
  { tag: [tags.number, tags.string], class: "token-literal" },
  { tag: tags.meta, class: "token-meta" },
  { tag: tags.function(tags.variableName), class: "token-function" },
]);

/** Replaces the view's decorations. */
export const decorate = StateEffect.define<DecorationSet>();

const decorations = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (value, transaction) =>
    transaction.effects.find((effect) => effect.is(decorate))?.value ?? value.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** A huge text may have a line that takes seconds to wrap, so it scrolls sideways instead. */
const wrapping = EditorView.contentAttributes.compute(["doc"], ({ doc }) => ({
  class: doc.length <= 100_000 ? "cm-lineWrapping" : "",
}));

export function codeView(label: string): Extension {
  return [
    syntaxHighlighting(colours),
    highlightSpecialChars(),
    wrapping,
    decorations,
    search({ top: true }),
    keymap.of(searchKeymap),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** It has a caret for the keyboard, but brings up no keyboard on a phone. */
export const readOnly: Extension = [
  EditorState.readOnly.of(true),
  EditorView.contentAttributes.of({ inputmode: "none" }),
  keymap.of(standardKeymap),
];

/** Replaces only what lies between the common start and end, so that the rest keeps its colours and its scrolling. */
export function changeTo(state: EditorState, text: string): ChangeSpec {
  const old = state.doc.toString();
  const most = Math.min(old.length, text.length);
  let head = 0;
  while (head < most && old[head] === text[head]) head++;
  let tail = 0;
  while (head + tail < most && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}
