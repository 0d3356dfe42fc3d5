// The small build: WGSL and WESL in, WGSL out, and reflection.

import * as glue from "../wasm/small.js";
import { type SmallCompiler, smallCompiler } from "./compiler.js";
import { Engine, type LoadOptions } from "./engine.js";
import { type Later, later } from "./later.js";

export type { SmallCompiler } from "./compiler.js";
export { ShaderError } from "./diagnostics.js";
export type * from "./types.js";

const engine = new Engine(glue, () => new URL("../wasm/small_bg.wasm", import.meta.url));
const compiler = smallCompiler(engine);

/** Starts the WebAssembly, and gives a compiler whose calls return at once. The other functions do that themselves. */
export async function load(options?: LoadOptions): Promise<SmallCompiler> {
  await engine.load(options);
  return compiler;
}

/** The errors and warnings of a shader. */
export const check: Later<SmallCompiler["check"]> = later(load, compiler.check);
/** One variant of WESL, as a single WGSL text for a browser. */
export const link: Later<SmallCompiler["link"]> = later(load, compiler.link);
/** As `link`, with short names and no blank space or dead code. What a host refers to keeps its name. */
export const minify: Later<SmallCompiler["minify"]> = later(load, compiler.minify);
/** The entry points, bindings, struct layouts and overrides. */
export const reflect: Later<SmallCompiler["reflect"]> = later(load, compiler.reflect);
