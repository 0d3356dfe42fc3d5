// Constructors, conversions, bitcasts, swizzles and indices.
struct Data { i: i32, u: u32, f: f32, iv: vec2i, uv: vec2u, fv: vec4f, m: mat3x2f }
@group(0) @binding(0) var<storage, read_write> data: Data;

@compute @workgroup_size(1)
fn main() {
    let i = data.i;
    let u = data.u;
    let f = data.f;
    data.i = i32(u) ^ i32(f) ^ i32(f > 0) ^ bitcast<i32>(u) ^ bitcast<i32>(f);
    data.u = u32(i) + u32(f) + u32(bool(i)) + bitcast<u32>(i) + bitcast<u32>(f);
    data.f = f32(i) + f32(u) + bitcast<f32>(i) + bitcast<f32>(u);
    data.iv = vec2i(data.uv) | bitcast<vec2i>(data.fv.wz);
    data.fv = vec4(data.fv.zy, f, 1) + vec4(f) + data.fv.wwxx;
    data.m = mat3x2(vec2(f), data.m[u], vec2(data.fv[i], data.m[2].y));
    data.fv[u] = vec3(f).y;
}
