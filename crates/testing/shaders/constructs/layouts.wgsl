// Buffers whose layout differs from that which a target would give them.
struct Spaced { a: f32, @align(32) b: vec3f, @size(24) c: u32, d: vec2f }
struct Uniforms { spaced: Spaced, turn: mat2x2f, basis: mat3x3f, rows: array<vec4f, 2> }
struct List { first: Spaced, points: array<vec3f> }
@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var<storage, read_write> list: List;
@group(1) @binding(0) var<storage> weights: array<f32>;
var<immediate> offset: u32;

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) at: u32) {
    list.first = uniforms.spaced;
    list.points[at] = uniforms.basis * list.points[offset] + uniforms.rows[at].xyz;
    list.first.d = uniforms.turn[1] * weights[at];
    list.first.c = arrayLength(&list.points) + arrayLength(&weights);
}
