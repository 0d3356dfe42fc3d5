// Arithmetic on scalars, vectors and matrices, and the brackets that it needs.
struct Data { i: i32, u: u32, f: f32, iv: vec2i, fv: vec2f, m: mat2x2f }
@group(0) @binding(0) var<storage, read_write> data: Data;

@compute @workgroup_size(1)
fn main() {
    let i = data.i;
    let u = data.u;
    let f = data.f;
    let v = data.fv;
    let m = data.m;
    data.i = -i + i * 3 - i / 2 + i % 5;
    data.u = (u + 1) * u - u / (u - 2) + u % 7;
    data.f = f - (f + 1) - -f * (f / 2) / (f * f) + f % 3;
    data.iv = data.iv * 2 + 1;
    data.fv = 2 * v + v * v + m * v + v * m;
    data.m = m * m + m * f - 2 * m;
    data.f += 1;
    data.u *= u;
}
