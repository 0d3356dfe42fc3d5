// The whole build.

import * as glue from "../wasm/whole.js";
import { type Compiler, wholeCompiler } from "./compiler.js";
import { Engine, type LoadOptions } from "./engine.js";
import { type Later, later } from "./later.js";
import type { CompileOptions, Output, Source, Target } from "./types.js";

export type { Compiler } from "./compiler.js";
export { ShaderError } from "./diagnostics.js";
export type * from "./types.js";

const engine = new Engine(glue, () => new URL("../wasm/whole_bg.wasm", import.meta.url));
const compiler = wholeCompiler(engine);

/** Starts the WebAssembly, and gives a compiler whose calls return at once. The other functions do that themselves. */
export async function load(options?: LoadOptions): Promise<Compiler> {
  await engine.load(options);
  return compiler;
}

/** The code for one target. It rejects with a `ShaderError` if the shader is refused, as all but `check` do. */
export const compile: <T extends Target>(source: Source, options: CompileOptions<T>) => Promise<Output<T>> = later(
  load,
  compiler.compile,
);
/** The errors and warnings of a shader. */
export const check: Later<Compiler["check"]> = later(load, compiler.check);
/** One variant of WESL, as a single WGSL text for a browser. */
export const link: Later<Compiler["link"]> = later(load, compiler.link);
/** As `link`, with short names and no blank space or dead code. What a host refers to keeps its name. */
export const minify: Later<Compiler["minify"]> = later(load, compiler.minify);
/** The entry points, bindings, struct layouts and overrides. */
export const reflect: Later<Compiler["reflect"]> = later(load, compiler.reflect);
/** The structs, constants, bind groups and entry points, as source code for a host. */
export const bindings: Later<Compiler["bindings"]> = later(load, compiler.bindings);
