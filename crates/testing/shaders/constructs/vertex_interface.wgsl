// The inputs and outputs of a vertex shader.
enable clip_distances;
struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @builtin(clip_distances) planes: array<f32, 5>,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) instance: u32,
    @location(3) @interpolate(flat, either) vertex_number: u32,
    @location(4) @interpolate(linear, centroid) shade: f32,
}

@vertex
fn main(
    @location(0) corner: vec4f,
    @location(2) offset: vec2i,
    @builtin(vertex_index) vertex_number: u32,
    @builtin(instance_index) instance: u32,
) -> Varyings {
    let planes = array(corner.x, corner.y, corner.z, 1, 2);
    return Varyings(corner, planes, vec2f(offset), instance, vertex_number, corner.w);
}
