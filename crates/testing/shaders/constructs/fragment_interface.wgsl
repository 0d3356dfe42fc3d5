// The inputs and outputs of a fragment shader, with every kind of interpolation.
enable primitive_index;
struct Varyings {
    @location(0) a: f32,
    @location(1) @interpolate(perspective, centroid) b: f32,
    @location(2) @interpolate(perspective, sample) c: f32,
    @location(3) @interpolate(linear) d: f32,
    @location(4) @interpolate(linear, centroid) e: f32,
    @location(5) @interpolate(linear, sample) f: f32,
    @location(6) @interpolate(flat) g: u32,
}
struct Targets {
    @location(0) color: vec4f,
    @location(2) id: u32,
    @builtin(frag_depth) depth: f32,
    @builtin(sample_mask) mask: u32,
}

@fragment
fn main(
    v: Varyings,
    @builtin(position) position: vec4f,
    @builtin(front_facing) is_front: bool,
    @builtin(primitive_index) triangle_number: u32,
    @builtin(sample_index) sample_number: u32,
    @builtin(sample_mask) mask: u32,
) -> Targets {
    if !is_front { return Targets(); }
    return Targets(vec4(v.a + v.b, v.c + v.d, v.e, v.f), v.g + triangle_number, position.z, mask >> sample_number);
}
