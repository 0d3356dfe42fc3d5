// dialect: wgpu
// Constants of every kind, and the layouts that a host cannot spell in the plain way.
enable f16;
enable wgpu_int16;

struct Frame { turn: mat3x3f, corners: array<vec3h, 2>, id: u32 }
struct Flags { is_on: bool }

const yes = true;
const least = -2147483648;
const past_i32 = 3000000000;
const past_u32 = array(1, -5000000000);
const least_i64 = -9223372036854775807li - 1;
const most_u64 = 18446744073709551615lu;
const pi = 3.14159265358979;
const huge = 1e300;
const tiny = -1e-30f;
const half = 0.1h;
const short = i16(-7);
const mask = vec2(true, false);
const basis = mat2x3(1, 2, 3, 4, 5, 6);
const frame = Frame(mat3x3(1, 2, 3, 4, 5, 6, 7, 8, 9), array(vec3(1), vec3(2, 3, 4)), 7);
const frames = array<Frame, 2>();
const flags = Flags(true);
const zeros = array<vec4f, 4097>();
const parts = modf(1.5);

// The tail starts at byte 6, within the alignment of `scale`.
struct Halves { scale: f32, first: f16, rest: array<f16> }
struct Words { wide: f64, @size(12) narrow: u16, rest: array<u32> }
struct Only { turns: array<array<mat2x3f, 2>> }

@group(0) @binding(0) var<storage> halves: Halves;
@group(0) @binding(1) var<storage> words: Words;
@group(0) @binding(2) var<storage> only: Only;
@group(0) @binding(3) var<storage> points: array<vec3f>;
@group(0) @binding(4) var<storage, read_write> total: atomic<u32>;
var<immediate> tint: vec3f;

override wide: f64 = 1;
override long = 2li;
override small = 0.5h;
override twice = small * 2;
override is_on = !(small > 1);
override size = 4;

// Its size in a buffer is no stride for vertices.
struct Stored { @location(0) weight: f16 }
@group(1) @binding(0) var<storage> stored: array<Stored>;
struct Mixed { @builtin(vertex_index) index: u32, @location(1) normal: vec3h, @location(2) uv: vec2f }

@vertex fn place(first: Stored, second: Mixed, @location(3) bone: u32) -> @builtin(position) vec4f {
  return vec4(tint, f32(stored[0].weight));
}

@compute @workgroup_size(size, size) fn direct() {
  _ = f32(wide) + f32(long) + f32(twice) + f32(is_on);
}

@compute @workgroup_size(size * 2) fn derived() {}
