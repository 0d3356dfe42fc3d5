// The calls of the two builds, which all return at once.

import type { Diagnostic } from "./diagnostics.js";
import type { Engine } from "./engine.js";
import type { BindingsOptions, CompileOptions, Options, PassesOptions, RunOptions, Target } from "./options.js";
import type { Reflection } from "./reflection.js";
import type { Input, Output, Run, Text, Trace } from "./results.js";
import type { Source } from "./sources.js";

/** What both builds can do. Unless it says otherwise, a call throws a `ShaderError` if the shader is refused. */
export interface SmallCompiler {
  /** The errors and warnings of a shader. It throws no `ShaderError`. */
  check: (source: Source, options?: Options) => Diagnostic[];
  /** One variant of WESL, as a single WGSL text for a browser. */
  link: (source: Source, options?: Options) => Text;
  /** As `link`, with short names and no blank space or dead code. What a host refers to keeps its name. */
  minify: (source: Source, options?: Options) => Text;
  /** The entry points, bindings, struct layouts and overrides. */
  reflect: (source: Source, options?: Options) => Reflection;
}

/** What the whole build can do. */
export interface Compiler extends SmallCompiler {
  /** The code for one target. */
  compile: <T extends Target>(source: Source, options: CompileOptions<T>) => Output<T>;
  /** The structs, constants, bind groups and entry points, as source code for a host. */
  bindings: (source: Source, options: BindingsOptions) => Text;
  /** What each of a target's passes does to the shader. It throws only if the shader itself is invalid. */
  passes: (source: Source, options: PassesOptions) => Trace;
  /** What `run` must be given for a compute shader. */
  inputs: (source: Source, options?: Options) => Input[];
  /** Runs a compute shader on the CPU. It blocks its thread, so give it a worker. */
  run: (source: Source, options?: RunOptions) => Run;
}

export function smallCompiler(engine: Engine): SmallCompiler {
  return {
    check: (source, options) => engine.ask("check", source, options) as Diagnostic[],
    link: (source, options) => engine.ask("link", source, options) as Text,
    minify: (source, options) => engine.ask("minify", source, options) as Text,
    reflect: (source, options) => engine.ask("reflect", source, options) as Reflection,
  };
}

export function wholeCompiler(engine: Engine): Compiler {
  return {
    ...smallCompiler(engine),
    compile: <T extends Target>(source: Source, options: CompileOptions<T>) => {
      const output = engine.ask("compile", source, options) as { words?: number[] };
      return (output.words ? { ...output, words: Uint32Array.from(output.words) } : output) as Output<T>;
    },
    bindings: (source, options) => engine.ask("bindings", source, options) as Text,
    passes: (source, options) => engine.ask("passes", source, options) as Trace,
    inputs: (source, options) => engine.ask("inputs", source, options) as Input[],
    run: (source, options) => engine.ask("run", source, options) as Run,
  };
}
