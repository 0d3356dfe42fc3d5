@group(2) @binding(0) var<uniform> color: vec4f;

@fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f { return color * uv.x; }

// The vertex shader of mesh.wgsl has no such output.
@fragment fn stray(@location(3) x: f32) -> @location(0) vec4f { return color * x; }
