enable f16, subgroups;

struct Padded { a: u32, b: vec2u }
struct Tail { head: vec2u, rest: array<vec3u> }

// Each of these holds the words 0 to 15.
@group(3) @binding(0) var<storage, read_write> tail: Tail;
@group(3) @binding(1) var<storage, read_write> bytes: buffer;
@group(3) @binding(2) var<uniform> columns: mat3x3f;
var<immediate> immediate_data: Padded;

// The texels count up from 0, and from 100 more in each further level.
@group(0) @binding(0) var flat: texture_2d<f32>; // 4 x 2, with 3 levels
@group(0) @binding(1) var layers: texture_2d_array<f32>; // 2 x 2, with 3 layers and 2 levels
@group(0) @binding(2) var volume: texture_3d<f32>; // 2 x 2 x 2, with 2 levels
@group(0) @binding(3) var cubes: texture_cube_array<f32>; // 2 x 2, with 2 cubes and 2 levels
@group(0) @binding(4) var many: texture_multisampled_2d<f32>; // 2 x 1, with 4 samples
@group(0) @binding(5) var depth: texture_depth_2d; // 4 x 2
@group(0) @binding(6) var canvas: texture_storage_2d<rgba8snorm, read_write>; // 2 x 1, all zero

@group(1) @binding(0) var nearest: sampler;
@group(1) @binding(1) var linear_repeat: sampler;
@group(1) @binding(2) var mirror: sampler;
@group(1) @binding(3) var less_equal: sampler_comparison;

override scale = 3u;
var<private> counter = scale * 2;
var<workgroup> tile: array<u32, scale + 5>;
var<workgroup> total: atomic<i32>;

fn next() -> u32 {
    counter++;
    return counter;
}

fn first_above(p: ptr<function, array<u32, 3>>, limit: u32) -> u32 {
    for (var at = 0; at < 3; at++) {
        if p[at] > limit { return p[at]; }
    }
    return 0;
}

fn length_of(p: ptr<storage, buffer, read_write>) -> u32 { return bufferLength(p); }
