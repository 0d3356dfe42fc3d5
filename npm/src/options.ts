// The options of each call.

import type { OptionsFile } from "./options-file.js";

/** `spvasm` is SPIR-V as assembly. `glsl` and `amdgpu` take one entry point at a time. */
export type Target = "spirv" | "spvasm" | "msl" | "hlsl" | "glsl" | "wgsl" | "amdgpu";

/** What every call takes. */
export interface Options {
  /** What diagnostics call a source that is a string or a binary. By default it is `shader`. */
  name?: string | undefined;
  /** `webgpu`, the default, is the standard. `wgpu` also takes wgpu's extensions. */
  dialect?: "webgpu" | "wgpu" | undefined;
  /** WESL's features: the names of those that are true, or each with its value. Any other is false. */
  features?: readonly string[] | Readonly<Record<string, boolean>> | undefined;
  /** The members of WESL's package `constants`. A string is a const-expression, such as `vec2f(1, 0)`. */
  constants?: Readonly<Record<string, string | number | bigint | boolean>> | undefined;
  /** The only entry point to take. By default, all are taken. */
  entryPoint?: string | undefined;
  /** The values of overrides, by name or by `@id`. */
  overrides?: Readonly<Record<string, number | boolean>> | undefined;
  /** Any other option, as the options file has it: `{ hlsl: { shader_model: "5.1" } }`. */
  options?: OptionsFile | undefined;
}

export interface CompileOptions<T extends Target = Target> extends Options {
  target: T;
  /** Keeps source lines in the code, for GPU debuggers. */
  debug?: boolean | undefined;
  /** Also finds the `origins` of a text. */
  origins?: boolean | undefined;
}

export interface BindingsOptions extends Options {
  language: "typescript" | "rust" | "c";
  /** For C, the first word of every name. */
  prefix?: string | undefined;
}

export interface PassesOptions extends Options {
  target: Target;
  /** How the shader is shown between passes. `wgsl`, the default, also spells what only the IR has. */
  view?: "wgsl" | "ir" | undefined;
}

export interface RunOptions extends Options {
  /** The workgroups in x, y and z. By default there is one. */
  workgroups?: readonly [number, number, number] | undefined;
  /** By name, each buffer and the immediate data: its value as JSON text, or a number of zero bytes. */
  inputs?: Readonly<Record<string, string | number>> | undefined;
  /** The most instructions that may run. By default it is 100,000,000. */
  stepLimit?: number | undefined;
}
