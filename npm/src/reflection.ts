// The JSON of `chiaro reflect`, version 1. Later versions only add keys.

export interface Reflection {
  version: number;
  entryPoints: EntryPoint[];
  /** The structs that the shader declares, whether or not a buffer holds them. */
  structs: Struct[];
  /** All overrides, even those that no entry point uses. */
  overrides: Override[];
  /** Only the command line and the other libraries describe two stages together. */
  pipeline: null;
  /** The textures and samplers that shared one binding in SPIR-V. */
  movedSamplers: TextureSamplerPair[];
}

export type Stage = "vertex" | "fragment" | "compute" | "task" | "mesh" | (string & {});

export interface Binding {
  group: number;
  binding: number;
}

/** An entry point, with what it uses itself or through the functions that it calls. */
export interface EntryPoint {
  name: string;
  stage: Stage;
  /** It is `null` for a stage without workgroups, or if it needs an override that has no value. */
  workgroupSize: [number, number, number] | null;
  subgroupSize: number | null;
  /** Bytes, as WebGPU counts them against its limit. */
  workgroupMemory: number | null;
  immediateSize: number;
  inputs: Variable[];
  outputs: Variable[];
  /** In order of group and binding. */
  bindings: Resource[];
  textureSamplerPairs: TextureSamplerPair[];
  /** The names of the overrides that it uses. */
  overrides: string[];
  payloadSize: number | null;
  mesh: { topology: string; maxVertices: number; maxPrimitives: number } | null;
  earlyDepthTest: string | null;
  /** What it uses beyond standard WGSL. */
  extensions: string[];
}

/** An input or output. It has one of `location`, `builtin` and `color`. */
export interface Variable {
  /** It is empty for a result that is not a struct. */
  name: string;
  type: string;
  location: number | null;
  builtin: string | null;
  color: number | null;
  blendSrc: number | null;
  interpolation: string | null;
  sampling: string | null;
  invariant: boolean;
  perPrimitive: boolean;
}

export interface Resource extends Binding {
  name: string;
  type: string;
  /** For a binding array, that of each element. */
  layout: Layout;
  isArray: boolean;
  count: number | null;
}

export type ViewDimension = "1d" | "2d" | "2d-array" | "cube" | "cube-array" | "3d";

/** The part of a `GPUBindGroupLayoutEntry` that describes the resource. It has one of these keys. */
export interface Layout {
  buffer?: { type: "uniform" | "storage" | "read-only-storage"; minBindingSize: number };
  sampler?: { type: "filtering" | "non-filtering" | "comparison" };
  texture?: {
    sampleType: "float" | "unfilterable-float" | "depth" | "sint" | "uint";
    viewDimension: ViewDimension;
    multisampled: boolean;
  };
  storageTexture?: {
    access: "write-only" | "read-only" | "read-write" | "atomic";
    format: string;
    viewDimension: ViewDimension;
  };
  externalTexture?: Record<string, never>;
  accelerationStructure?: { vertexReturn: boolean };
}

export interface TextureSamplerPair {
  texture: Binding;
  sampler: Binding;
}

export interface Struct {
  name: string;
  /** Bytes, padding included. It is `null` if the struct ends in a runtime-sized array. */
  size: number | null;
  align: number;
  /** In order of offset. */
  members: Member[];
}

export interface Member {
  name: string;
  type: string;
  offset: number;
  /** The bytes of its type, whatever its `@size`. It is `null` for a runtime-sized array. */
  size: number | null;
  /** The bytes between the elements of an array or the columns of a matrix. */
  stride: number | null;
}

export interface Override {
  name: string;
  id: number | null;
  type: string;
  /** Whether it has no default. */
  required: boolean;
  /** Its default, unless that depends on another override. `true` is 1. */
  default: number | null;
}
