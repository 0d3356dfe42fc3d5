// Names that mean something to a host's language, or to the bindings themselves.

struct Option { Some: f32, None: f32, Ok: u32, in: i32, dyn: i32, box: i32, gen: i32, in_: i32 }
struct Vec { int: i32, float: f32, char: u32, double: f32, bool: u32, NULL_: u32, uint32_t: u32, linux: u32 }
struct Default { _pad0: f32, color: vec3f, _pad1: f32, device: mat3x3f, it: array<vec3f, 2>, elements: array<vec3f> }
struct Array { constructor: f32, toString: f32, length: u32, value: f32, function: f32, INT32_MAX: u32 }
struct number { number: f32, Array: Array, _Bool: u32, _1: u32, foo: u32, and: u32, not: u32, errno: u32 }
struct wgpu { bytemuck: u32 }
struct core { a: u32, _a: u32 }
struct u8 { u8: u32 }
struct usize { count: u32, tail: array<u32> }
struct BindGroup0 { BindGroup0: u32 }
struct Overrides { constants: u32 }
struct PaddedVec3F32 { value: vec3f }
struct GPUDevice { lost: u32 }
struct generated { x: f32 }
struct Größe { länge: f32, α: f32, alpha: f32, Δt: f32, 位置: vec2f, цвет: vec4f, é: u32, é: u32, 𐐀: u32, µ: f32 }

const device = 1;
const color = vec3f(1);
const char = 2u;
const constants = 3;
const Some = Option();
const int32_t = 4;

override valueOf = 1.0;
override hasOwnProperty: bool;
override in: i32 = 2;
override größe = 3u;

@group(0) @binding(0) var<uniform> resources: Option;
@group(0) @binding(1) var<storage> entries: Default;
@group(0) @binding(2) var<uniform> void: number;
@group(0) @binding(3) var<uniform> dyn: Größe;
@group(0) @binding(4) var<uniform> _x: vec3f;

struct Record { @location(0) stepMode: vec2f, @location(1) int: i32 }

@vertex fn slots(NAME: Record, @location(2) inputs: f32) -> @builtin(position) vec4f {
  return vec4(resources.Some + entries._pad0 + valueOf);
}

@fragment fn function() -> @location(0) vec4f {
  return vec4(void.number + dyn.α + _x.x + f32(hasOwnProperty));
}

@compute @workgroup_size(in) fn 計算() {
  _ = größe;
}
