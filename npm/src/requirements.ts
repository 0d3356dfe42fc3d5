// What the host must do for an output to be right. docs/hosts.md explains each key.

import type { Binding, Stage } from "./reflection.js";

export interface Requirements {
  /** The version of the language, or the shader model. */
  version: string | null;
  features: string[];
  extensions: string[];
  entryPoints: EntryPointRequirements[];
  bufferSizes: Binding[];
  /** The overrides that have stayed in the code, if any have. */
  overrides?: { name: string; id: number; scalar: string; required: boolean }[];
}

export interface EntryPointRequirements {
  /** Its name in the shader. */
  sourceName: string;
  /** Its name in the output. */
  name: string;
  stage: Stage;
  compilerArguments: string[];
  workgroupSize: [number, number, number] | null;
  /** Stands in for `workgroupSize` where overrides that have stayed decide it. */
  openWorkgroupSize?: ({ fixed: number } | { override: number } | "computed")[];
  usesSubgroups: boolean;
  subgroupSize: number | null;
  invariant: boolean;
  flipViewport: boolean;
  reverseWinding: boolean;
  clipControl: boolean;
  firstVertexConvention: boolean;
  resources: RequiredResource[];
}

/** One thing to bind. */
export interface RequiredResource {
  /** What it is for. It is `declared` for the shader's own resources. */
  role: string;
  binding: Binding | null;
  attachment: number | null;
  /** How the target takes it, such as `uniformBuffer`. */
  kind: string;
  space: number | null;
  slot: number | null;
  name: string | null;
  minSize: number | null;
  viewFormat: string | null;
  count?: number;
  isUnsized?: boolean;
  index?: number;
  offset?: number;
}
