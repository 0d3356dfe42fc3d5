// The job that lists a target's passes, and finds what the chosen one changed.

import type { Compiler, Trace } from "chiaro";
import { toJson, VIEW_KEYS, type Work } from "../state/work.ts";
import { isHostLanguage } from "../targets.ts";
import { diff, type Diff } from "./diff.ts";
import { readShader, targetOptions } from "./shader.ts";

export interface PassEntry {
  /** As `Work.pass` has it. */
  id: string;
  name: string;
  summary: string;
  isIdle: boolean;
}

export interface PassList {
  passes: PassEntry[];
  chosen: PassEntry | undefined;
  diff: Diff;
  /** Whether the target refused the shader before its last pass. */
  isCutShort: boolean;
}

/** Choosing another pass needs only another diff. */
let last: { key: string; trace: Trace } | undefined;

/** Gives `undefined` if the shader or its options are invalid, which the build reports. */
export function trace(compiler: Compiler, work: Work): PassList | undefined {
  const whole = wholeTrace(compiler, work);
  if (!whole) return undefined;

  const runs = new Map<string, number>();
  const passes = whole.passes.map(({ name, summary, text }) => {
    const run = (runs.get(name) ?? 0) + 1;
    runs.set(name, run);
    return { id: run === 1 ? name : `${name}#${run}`, name, summary, isIdle: text === null };
  });
  const chosen = passes.find(({ id }) => id === work.pass) ?? passes.find(({ isIdle }) => !isIdle) ?? passes[0];
  const at = chosen ? passes.indexOf(chosen) : 0;
  const before = whole.passes.slice(0, at).findLast(({ text }) => text !== null)?.text ?? whole.text;
  return {
    passes,
    chosen,
    diff: diff(before, whole.passes[at]?.text ?? before, work.wholeShader),
    isCutShort: whole.diagnostics.some(({ severity }) => severity === "error"),
  };
}

function wholeTrace(compiler: Compiler, work: Work): Trace | undefined {
  if (isHostLanguage(work.target)) return { text: "", passes: [], diagnostics: [] };
  const view = work.showIr ? "ir" : "wgsl";
  const key = toJson([view, Object.entries(work).filter(([name]) => !VIEW_KEYS.some((other) => other === name))]);
  if (last?.key === key) return last.trace;
  try {
    const shader = readShader(compiler, work);
    last = {
      key,
      trace: compiler.passes(shader.source, { ...targetOptions(work, shader), target: work.target, view }),
    };
    return last.trace;
  } catch {
    return undefined;
  }
}
