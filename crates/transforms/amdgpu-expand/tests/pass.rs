//! Each expansion must compute what the operation that it replaces did.

use chiaro_amdgpu_expand::AmdgpuExpand;
use chiaro_testing::{Check, assert_pass};

#[test]
fn a_product_and_whole_copies() {
    let shader = "
        struct Pair { first: vec2f, second: u32 }
        @group(0) @binding(0) var<storage, read_write> out: Pair;
        var<workgroup> rotation: mat2x2f;
        var<private> pair: Pair;
        @compute @workgroup_size(1) fn main() {
            pair = Pair(rotation * out.first, 1);
            out = pair;
        }";
    assert_pass!(AmdgpuExpand::default(), shader);
}

#[test]
fn fwidth() {
    let shader = "@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return fwidth(x); }";
    assert_pass!(AmdgpuExpand::default(), shader);
}

/// Evaluates an expression on several operands before and after the pass, which must remove `gone`.
/// The results are compared to a 64th, as they need not agree to the last bit.
fn agrees(gone: &str, expression: &str) {
    let shader = format!(
        "const numbers = array(-2.25, -0.5, 0.25, 0.75, 3.5);
        @group(0) @binding(0) var<storage, read_write> out: array<vec4i, 25>;
        @compute @workgroup_size(5, 5) fn main(@builtin(local_invocation_id) id: vec3u) {{
            let x = numbers[id.x]; let y = numbers[id.y];
            let v = vec3(x, y, 1); let w = vec3(2, x, y);
            let m = mat3x3(v, w, vec3(y, 3, x)); let wide = mat2x3(v, w);
            out[id.x * 5 + id.y] = vec4i(floor(vec4f({expression}) * 64 + 0.3));
        }}"
    );
    let ir = Check::from(shader.as_str()).run(&AmdgpuExpand::default());
    assert!(!ir.contains(gone), "{expression} keeps `{gone}`");
}

#[test]
fn matrices_and_geometry() {
    agrees("mat3x3<f32> = mul", "(m * m)[1], (2 * m)[2].y");
    agrees("mat3x3<f32> = add", "(m + m * x)[1], (m - m * y)[0].z");
    agrees("= mul %wide", "(wide * v.xy).xz, v * wide");
    agrees("transpose", "transpose(wide)[2], transpose(wide)[0]");
    agrees("determinant", "determinant(m), determinant(mat2x2(v.xy, w.xy)), 0, 0");
    agrees("dot", "dot(v, w), length(v), distance(v, w), length(x)");
    agrees("normalize", "normalize(v), 0");
    agrees("cross", "cross(v, w), 0");
    agrees("faceForward", "faceForward(v, v, w), 0");
    agrees("reflect", "reflect(v, w), 0");
    agrees("refract", "refract(v / 4, w / 4, abs(x)), 0");
}

#[test]
fn arithmetic() {
    agrees("all", "f32(all(v > w)), f32(any(v > w)), f32(all(x > y)), 0");
    agrees("clamp", "clamp(x, -1, abs(y)), fract(x), inverseSqrt(abs(x)), sign(x)");
    agrees("mix", "mix(v, w, x), pow(abs(x), y)");
    agrees("= modf", "modf(x).fract, modf(x).whole, step(x, y), smoothstep(-1, 4, x)");
    agrees("16float", "unpack2x16float(pack2x16float(v.xy)), quantizeToF16(v.xy / 3)");
}

#[test]
fn trigonometry() {
    agrees("tan", "tan(x), atan(x), atan2(y, x), tanh(x)");
    agrees("asin", "asin(x / 4), acos(x / 4), sinh(x), cosh(x)");
}
