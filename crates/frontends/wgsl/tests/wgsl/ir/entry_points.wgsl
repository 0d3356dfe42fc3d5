enable clip_distances, dual_source_blending, primitive_index, subgroup_size_control;

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @builtin(clip_distances) clip: array<f32, 2>,
    @location(0) @interpolate(linear, centroid) uv: vec2f,
    @location(1) @interpolate(flat, either) id: u32,
}

struct Blend {
    @location(0) @blend_src(0) colour: vec4f,
    @location(0) @blend_src(1) weight: vec4f,
    @builtin(frag_depth, greater) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(3) id: u32) -> Varyings {
    return Varyings();
}

@fragment
fn blend(@builtin(primitive_index) primitive: u32, @location(1) @interpolate(flat) id: u32) -> Blend {
    return Blend();
}

@fragment
fn plain() -> @location(2) u32 { return 1; }

override width = 8;

@compute @workgroup_size(width, 2) @subgroup_size(16)
fn compute(@builtin(subgroup_invocation_id) lane: u32) {
    _ = subgroupBroadcast(lane, 3);
}
