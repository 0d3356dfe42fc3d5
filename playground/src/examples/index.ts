// The examples, each with the target and the view that show its point.

import { toBase64 } from "../state/base64.ts";
import { readWork, type StoredWork, type Work } from "../state/work.ts";
import bodies from "./bodies.wgsl?raw";
import fog from "./landscape/fog.wesl?raw";
import lighting from "./landscape/lighting.wesl?raw";
import landscape from "./landscape/main.wesl?raw";
import lit from "./lit.wgsl?raw";
import overdraw from "./overdraw.wgsl?raw";
import prefixSum from "./prefix-sum.wgsl?raw";
import tone from "./tone.wgsl?raw";
import video from "./video.wgsl?raw";
import weightsUrl from "./weights.spv?inline";

export interface Example {
  title: string;
  about: string;
  work: Work;
}

function example(title: string, about: string, work: StoredWork): Example {
  return { title, about, work: readWork(work) };
}

const weights = Uint8Array.from(atob(weightsUrl.replace(/^.*,/, "")), (byte) => byte.charCodeAt(0));

export const FIRST_VISIT = example("Point lights", "A vertex and a fragment shader, to try every target on.", {
  files: [{ name: "lit.wgsl", text: lit }],
});

export const EXAMPLES: readonly Example[] = [
  FIRST_VISIT,
  example("Imports and features", "Three files of WESL, linked into one shader for a browser.", {
    files: [
      { name: "main.wesl", text: landscape },
      { name: "lighting.wesl", text: lighting },
      { name: "fog.wesl", text: fog },
    ],
    features: ["FOG"],
    constants: [["BANDS", "4"]],
    target: "wgsl",
    showOptions: true,
  }),
  example("Overrides", "Tone mapping, with values that the pipeline chooses.", {
    files: [{ name: "tone.wgsl", text: tone }],
    overrides: [["tile_size", "64"]],
    showOptions: true,
  }),
  example("Prefix sum", "A compute shader that is ready to run in the interpreter.", {
    files: [{ name: "prefix-sum.wgsl", text: prefixSum }],
    inputs: [["numbers", "[3, 1, 4, 1, 5, 9, 2, 6]"]],
    view: "run",
  }),
  example("Packed vectors", "`packed-vec3` fits a `vec3f` into 12 bytes for Metal.", {
    files: [{ name: "bodies.wgsl", text: bodies }],
    view: "passes",
    pass: "packed-vec3",
  }),
  example("Array strides", "`pad-array-elements` spells a stride from SPIR-V in WGSL.", {
    files: [{ name: "weights.spv", spirv: toBase64(weights) }],
    target: "wgsl",
    view: "passes",
    pass: "pad-array-elements",
  }),
  example("Video frames", "`multiplanar-external-texture` turns YUV planes into RGB.", {
    files: [{ name: "video.wgsl", text: video }],
    target: "spirv",
    view: "passes",
    pass: "multiplanar-external-texture",
  }),
  example("Pixel local storage", "`pixel-local` keeps memory from one fragment to the next.", {
    files: [{ name: "overdraw.wgsl", text: overdraw }],
    view: "passes",
    pass: "pixel-local",
  }),
  example("Empty", "One empty file of WGSL.", { files: [{ name: "shader.wgsl", text: "" }] }),
];
