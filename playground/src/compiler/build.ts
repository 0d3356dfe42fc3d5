// The job that follows each change: all that the page shows of a work, except its passes and its runs.

import type { Compiler, Input, Origin, Override, Text, TextOutput } from "chiaro";
import { languageOf, rootFile, type Work } from "../state/work.ts";
import { isHostLanguage, TARGETS } from "../targets.ts";
import { capped, type Capped } from "./capped.ts";
import { describeLayout, type Layout } from "./layout.ts";
import { findMentions } from "./mentions.ts";
import { problemsOf, problemsOfError, type Problem } from "./problem.ts";
import { computeEntryPoint, readShader, runOptions, targetEntryPoint, targetOptions, type Shader } from "./shader.ts";

const MAX_SHOWN_CHARACTERS = 1_000_000;
const MAX_CONTROLS = 200;

/** A part is missing if an error came before it, or if its view is not shown. */
export interface Build {
  problems: Problem[];
  features?: Capped<string>;
  constants?: Capped<string>;
  outline?: Outline;
  output?: { text: string; length: number };
  layout?: Layout;
  runnable?: Runnable;
  /** A root of SPIR-V, as the compiler reads it. */
  rootAsText?: string;
}

export interface Outline {
  entryPoints: Capped<{ name: string; stage: string }>;
  /** The one that is compiled, unless all are. */
  entryPoint: string | undefined;
  overrides: Capped<Override>;
}

/** What a run needs, or why there can be none. */
export type Runnable = { entryPoint: string; inputs: Capped<Input> } | { refusal: string };

export function build(compiler: Compiler, work: Work): Build {
  const mentions = findMentions(work);
  const result: Build = {
    problems: [],
    features: capped(mentions.features, MAX_CONTROLS),
    constants: capped(mentions.constants, MAX_CONTROLS),
  };
  try {
    const shader = readShader(compiler, work, mentions);
    result.outline = outlineOf(work, shader);
    if (work.view === "layout") result.layout = describeLayout(shader.reflection);
    if (work.view === "run") result.runnable = runnableOf(compiler, work, shader);
    if (languageOf(rootFile(work)) === "SPIR-V") {
      const { text } = compiler.passes(shader.source, { ...shader.options, target: "wgsl" });
      result.rootAsText = text.slice(0, MAX_SHOWN_CHARACTERS);
    }

    const output = compileToText(compiler, work, shader);
    result.output = { text: output.text.slice(0, MAX_SHOWN_CHARACTERS), length: output.text.length };
    result.problems = problemsOf(output.warnings);
  } catch (error) {
    result.problems = problemsOfError(error);
  }
  return result;
}

/** Where the lines that a build shows come from. Finding that can take longer than the build, so it is a job apart. */
export function origins(compiler: Compiler, work: Work): Origin[] {
  const output = compileToText(compiler, work, readShader(compiler, work), true);
  const lines = output.text.slice(0, MAX_SHOWN_CHARACTERS).split("\n").length;
  return "origins" in output ? (output.origins ?? []).filter(({ outputLine }) => outputLine <= lines) : [];
}

/** The whole output. It is compiled afresh, so that it can never be older than the source. */
export function outputFile(compiler: Compiler, work: Work): { name: string; contents: Blob; text: Blob } {
  const shader = readShader(compiler, work);
  const text = new Blob([compileToText(compiler, work, shader).text]);
  const stem = rootFile(work).name.replace(/^.*\/|\.\w+$/g, "");
  const name = `${stem}.${TARGETS[work.target].extension}`;
  if (work.target !== "spirv") return { name, contents: text, text };
  const options = { ...targetOptions(work, shader), debug: work.debug };
  return { name, contents: new Blob([compiler.compile(shader.source, { ...options, target: "spirv" }).words]), text };
}

function compileToText(compiler: Compiler, work: Work, shader: Shader, origins = false): Text | TextOutput {
  const options = targetOptions(work, shader);
  if (isHostLanguage(work.target)) return compiler.bindings(shader.source, { ...options, language: work.target });
  const target = work.target === "spirv" ? "spvasm" : work.target;
  return compiler.compile(shader.source, { ...options, target, debug: work.debug, origins });
}

function outlineOf(work: Work, shader: Shader): Outline {
  const entryPoints = shader.reflection.entryPoints.map(({ name, stage }) => ({ name, stage }));
  return {
    entryPoints: capped(entryPoints, MAX_CONTROLS),
    entryPoint: targetEntryPoint(work, shader),
    overrides: capped(shader.reflection.overrides, MAX_CONTROLS),
  };
}

function runnableOf(compiler: Compiler, work: Work, shader: Shader): Runnable {
  const entryPoint = computeEntryPoint(work, shader);
  if (entryPoint === undefined) return { refusal: "Only a compute shader can run here, and this shader has none." };
  try {
    return { entryPoint, inputs: capped(compiler.inputs(shader.source, runOptions(work, shader)), MAX_CONTROLS) };
  } catch (error) {
    return { refusal: `\`${entryPoint}\` cannot run: ${problemsOfError(error)[0]?.message ?? ""}` };
  }
}
