// A file without entry points, for others to import.

struct Camera { view: mat4x4f, near: f32, far: f32 }

override quality: u32;

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage, read_write> hits: array<u32>;
@group(0) @binding(2) var sky: texture_cube<f32>;
@group(0) @binding(3) var how: sampler;
@group(0) @binding(4) var samples: texture_multisampled_2d<f32>;
