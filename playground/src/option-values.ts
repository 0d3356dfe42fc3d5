// What the options' types do not say: which values to offer, and what the others look like.

const SLOTS = ["packed", "binding"];

function words(text: string): string[] {
  return text.split(/\s+/);
}

/** The options that take one of a few strings. docs/targets.md has the versions. */
export const CHOICES: ReadonlyMap<string, readonly string[]> = new Map([
  ["spirv.version", words("1.0 1.1 1.2 1.3 1.4 1.5 1.6")],
  ["msl.version", words("2.1 2.2 2.3 2.4 3.0 3.1 3.2 4.0")],
  ["msl.slots", SLOTS],
  ["hlsl.shader_model", words("5.0 5.1 6.0 6.1 6.2 6.3 6.4 6.5 6.6 6.7 6.8 6.9")],
  ["hlsl.slots", SLOTS],
  ["glsl.version", ["300 es", "310 es", "450"]],
  ["glsl.slots", SLOTS],
  [
    "amdgpu.gpu",
    words(`gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c gfx1010 gfx1011 gfx1012 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034
      gfx1035 gfx1036 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151`),
  ],
  ["device.vendor", words("amd apple arm broadcom google img-tec intel mesa microsoft nvidia qualcomm samsung")],
  ["device.system", words("android ios linux macos windows")],
]);

/** The options that take any string, which is typed without quotes. */
export const TEXT_KEYS: ReadonlySet<string> = new Set([
  "device.architecture",
  "device.driver",
  "device.driver_version",
  "device.system_version",
]);

const at = (binding: number) => ({ group: 0, binding });
const MOVES = [{ from: at(0), to: at(5) }];

/** A value to start from, for each option that is typed as JSON with more than a number in it. */
export const SAMPLES: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ["spirv_in.samplers", MOVES],
  ["spirv_in.storage_formats", [{ binding: at(0), format: "rgba8unorm" }]],
  ["shared.mesh_outputs", { index_checks: false }],
  ["shared.binding_array_sizes", [{ binding: at(0), size: 16 }]],
  ["shared.external_textures", [{ texture: at(0), plane_1: at(2), params: at(3) }]],
  ["shared.pixel_local", { attachments: { 0: 1, 1: 2 } }],
  ["shared.depth_range", { fixed: [0, 1] }],
  [
    "shared.vertex_pulling",
    { buffers: [{ stride: 12, attributes: [{ location: 0, offset: 0, format: "float32x3" }] }] },
  ],
  ["shared.remap_bindings", MOVES],
  ["device.workarounds", { float_sign: false }],
  ["msl.dynamic_offsets", [at(0)]],
  ["hlsl.draw_parameters", at(8)],
  ["hlsl.immediates", at(9)],
  ["hlsl.binding_arrays", MOVES],
  ["hlsl.fragment_inputs", [0, 1]],
  ["glsl.first_slots", { uniform_buffer: 1 }],
  ["amdgpu.instanced_locations", [1]],
]);
