// What each call gives.

import type { Diagnostic } from "./diagnostics.js";
import type { Target } from "./options.js";
import type { Requirements } from "./requirements.js";

export interface Text {
  text: string;
  warnings: Diagnostic[];
}

export interface TextOutput extends Text {
  /** All that the host must bind, enable or set. */
  requirements: Requirements;
  /** With the option `origins`: the lines of `text` that come from a line of the source, in order. */
  origins?: Origin[];
}

export interface SpirvOutput {
  words: Uint32Array<ArrayBuffer>;
  warnings: Diagnostic[];
  /** All that the host must bind, enable or set. */
  requirements: Requirements;
}

export type Output<T extends Target = Target> = T extends "spirv" ? SpirvOutput : TextOutput;

/** Lines count from 1. */
export interface Origin {
  outputLine: number;
  file: string;
  line: number;
}

/** A shader on its way to a target. */
export interface Trace {
  /** The shader before the first pass. */
  text: string;
  /** In the order in which they ran. A pass may run more than once. */
  passes: Pass[];
  /** The warnings, and the error if the target refuses the shader. The passes then stop there. */
  diagnostics: Diagnostic[];
}

export interface Pass {
  name: string;
  /** What it is for, in a few words that start with a verb. */
  summary: string;
  /** The shader after it, or `null` if it changed nothing. */
  text: string | null;
}

/** A buffer, or the immediate data, that a compute shader uses. */
export interface Input {
  name: string;
  /** In WGSL's spelling. */
  type: string;
  writable: boolean;
  /** Zeros, to start from: as JSON text, or if that would be long as a number of bytes. */
  zeros: string | number;
}

export interface Run {
  /** By name, each buffer that the shader may write, as JSON text. */
  buffers: Record<string, string>;
  /** The first 10,000 messages of `debugPrintf`. */
  printed: string[];
  /** Among them are those of data races, and of indices out of bounds. */
  warnings: Diagnostic[];
  /** How many instructions ran. */
  steps: number;
}
