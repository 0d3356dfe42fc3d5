// The job that runs a compute shader in the interpreter.

import type { Compiler, Input } from "chiaro";
import type { Work } from "../state/work.ts";
import { capped, type Capped } from "./capped.ts";
import { problemsOf, problemsOfError, type Problem } from "./problem.ts";
import { readShader, runOptions } from "./shader.ts";

const MAX_SHOWN_BUFFERS = 32;
const MAX_SHOWN_CHARACTERS = 20_000;

export interface RunResult {
  problems: Problem[];
  /** Missing if the run failed. */
  finished?: { steps: number; buffers: Capped<Excerpt>; printed: Excerpt };
}

/** A text that may be too long to draw. */
export interface Excerpt {
  name: string;
  start: string;
  isCut: boolean;
  whole: Blob;
}

export function run(compiler: Compiler, work: Work): RunResult {
  try {
    const shader = readShader(compiler, work);
    const options = runOptions(work, shader);
    const values = compiler.inputs(shader.source, options).map((input) => [input.name, valueOf(work, input)] as const);
    const inputs = Object.fromEntries(values);
    const result = compiler.run(shader.source, { ...options, inputs, workgroups: work.workgroups });
    const { items, omitted } = capped(Object.entries(result.buffers), MAX_SHOWN_BUFFERS);
    return {
      problems: problemsOf(result.warnings),
      finished: {
        steps: result.steps,
        buffers: { items: items.map(([name, json]) => excerpt(name, json)), omitted },
        printed: excerpt("debugPrintf", result.printed.join("\n")),
      },
    };
  } catch (error) {
    return { problems: problemsOfError(error) };
  }
}

function valueOf(work: Work, input: Input): string | number {
  const text = work.inputs.get(input.name) ?? "";
  if (text.trim() === "") return input.zeros;
  const [, bytes] = /^\s*zeros:\s*(\d+)\s*$/.exec(text) ?? [];
  return bytes === undefined ? text : Number(bytes);
}

function excerpt(name: string, text: string): Excerpt {
  const start = text.slice(0, MAX_SHOWN_CHARACTERS);
  return { name, start, isCut: start.length < text.length, whole: new Blob([text]) };
}
