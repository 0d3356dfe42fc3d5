// What a pass changed, as the lines of a unified diff.

import { diffArrays, diffWordsWithSpace } from "diff";
import { count, shorten } from "../wording.ts";

const CONTEXT = 3;
const MAX_LINES = 10_000;
const MAX_LINE_LENGTH = 2000;
const TIME_LIMIT_MS = 1000;
const MAX_MARKED_PAIRS = 500;

export interface Diff {
  lines: DiffLine[];
  added: number;
  removed: number;
}

export interface DiffLine {
  /** A `gap` stands for lines that are left out, and says how many. */
  kind: "same" | "added" | "removed" | "gap";
  text: string;
  /** The columns between which it differs from its counterpart. */
  marks?: [number, number][];
}

export function diff(before: string, after: string, showAll: boolean): Diff {
  const [old, next] = [before.trimEnd().split("\n"), after.trimEnd().split("\n")];
  // Where the shortest diff takes too long to find, replacing everything is still a true one.
  const changes = diffArrays(old, next, { timeout: TIME_LIMIT_MS }) ?? [
    { value: old, removed: true, added: false },
    { value: next, removed: false, added: true },
  ];

  const runs = changes.map(({ value, added, removed }) => {
    const kind = added ? "added" : removed ? "removed" : "same";
    return value.map((text): DiffLine => ({ kind, text: shorten(text, MAX_LINE_LENGTH) }));
  });
  markReplacedWords(runs);

  const all = runs.flatMap((run, at) => {
    const isKept = showAll || runs.length === 1 || run[0]?.kind !== "same";
    return isKept ? run : withGap(run, at === 0 ? 0 : CONTEXT, at === runs.length - 1 ? 0 : CONTEXT);
  });
  const lines = all.slice(0, MAX_LINES);
  if (all.length > MAX_LINES)
    lines.push({ kind: "gap", text: `${count(all.length - MAX_LINES, "more line")} not shown` });
  return {
    lines,
    added: all.filter(({ kind }) => kind === "added").length,
    removed: all.filter(({ kind }) => kind === "removed").length,
  };
}

function withGap(run: DiffLine[], head: number, tail: number): DiffLine[] {
  const hidden = run.length - head - tail;
  if (hidden < 2) return run;
  return [...run.slice(0, head), { kind: "gap", text: count(hidden, "unchanged line") }, ...run.slice(head + hidden)];
}

/** Pairs each removed line with the next added one that resembles it. */
function markReplacedWords(runs: DiffLine[][]): void {
  let budget = MAX_MARKED_PAIRS;
  for (const [at, removed] of runs.entries()) {
    const added = runs[at + 1];
    if (removed[0]?.kind !== "removed" || added?.[0]?.kind !== "added") continue;
    let next = 0;
    for (const old of removed) {
      const match = added.slice(next, next + 8).findIndex((line) => budget-- > 0 && markIfAlike(old, line));
      next += match + 1;
    }
  }
}

function markIfAlike(old: DiffLine, next: DiffLine): boolean {
  const words = diffWordsWithSpace(old.text, next.text, { maxEditLength: 60 }) ?? [];
  const common = words.reduce((sum, word) => sum + (word.added || word.removed ? 0 : word.value.trim().length), 0);
  if (common * 2 <= Math.min(old.text.trim().length, next.text.trim().length)) return false;

  for (const [line, own, other] of [
    [old, "removed", "added"],
    [next, "added", "removed"],
  ] as const) {
    let column = 0;
    line.marks = [];
    for (const word of words.filter((word) => !word[other])) {
      if (word[own]) line.marks.push([column, column + word.value.length]);
      column += word.value.length;
    }
  }
  return true;
}
