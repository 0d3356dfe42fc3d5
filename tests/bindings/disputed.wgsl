// Entry points that use different variables at one binding, beside a group that all share.

@group(0) @binding(0) var<uniform> camera: mat4x4f;
@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
@group(0) @binding(1) var color: texture_2d<f32>;
@group(0) @binding(1) var depth: texture_depth_2d;
@group(2) @binding(0) var<uniform> time: f32;
@group(2) @binding(1) var unused: texture_2d<u32>;

@compute @workgroup_size(1) fn count() { numbers[0] = u32(time); }
@compute @workgroup_size(1) fn count_again() { numbers[1] = 1; }

@vertex fn place() -> @builtin(position) vec4f { return camera[0]; }
@fragment fn show_color() -> @location(0) vec4f { return textureLoad(color, vec2(0), 0) * time; }
@fragment fn show_depth() -> @location(0) f32 { return textureLoad(depth, vec2(0), 0); }
