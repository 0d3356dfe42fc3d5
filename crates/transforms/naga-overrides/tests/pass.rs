//! Each rewritten override-expression must have the value that it had.

use chiaro_naga_overrides::NagaOverrides;
use chiaro_testing::{Check, assert_pass};

#[test]
fn a_builtin_and_a_short_circuit() {
    let shader = "
        override blend = 0.25;
        override count = 0;
        override radius = mix(2.0, 6.0, blend);
        override is_sparse = count != 0 && 100 / count > 9;
        @fragment fn main() -> @location(0) f32 { return radius + f32(is_sparse); }";
    assert_pass!(NagaOverrides::default(), shader);
}

/// Evaluates each expression before and after the pass, which must remove `gone`.
fn agrees(gone: &str, expressions: &[&str]) {
    for expression in expressions {
        let shader = format!(
            "enable f16;
            override x = -2.75; override y = 0.375; override zero = 0; override n = -300;
            override word = 0xc1a43a80u; override half = 1.5h;
            @group(0) @binding(0) var<storage, read_write> out: vec4u;
            @compute @workgroup_size(1) fn main() {{ out = bitcast<vec4u>(vec4({expression})); }}"
        );
        let ir = Check::from(shader.as_str()).run(&NagaOverrides::default());
        let overrides = ir.split("fn $main").next().unwrap();
        assert!(!overrides.contains(gone), "{expression} keeps `{gone}` in {ir}");
    }
}

#[test]
fn floats() {
    agrees("smoothstep", &["smoothstep(0, 1, y)"]);
    agrees("= modf", &["modf(x).fract, modf(x).whole, 0, 0"]);
    agrees("= frexp", &["frexp(x).fract, f32(frexp(x).exp), f32(frexp(f32(zero)).exp), 0"]);
    agrees("ldexp", &["ldexp(x, n + 305)"]);
    agrees("quantize", &["quantizeToF16(x / 3)"]);
    agrees("transpose", &["transpose(mat2x3(x, y, 1, 2, 3, 4))[1], vec2(x)"]);
    agrees("determinant", &["determinant(mat3x3(x, y, 1, 2, x, 4, 5, 6, y))"]);
}

#[test]
fn packing() {
    agrees(
        "pack",
        &[
            "pack4xI8(vec4(n, 1, -2, 3)), pack4xU8(vec4(word)), 0, 0",
            "pack4xI8Clamp(vec4(n, 1, -2, -n)), pack4xU8Clamp(vec4(word, 1, 2, 3)), 0, 0",
            "pack4x8snorm(vec4(x, y, -y, 1)), pack4x8unorm(vec4(x, y, -x, 1)), 0, 0",
            "pack2x16snorm(vec2(x, y)), pack2x16unorm(vec2(y, -x)), pack2x16float(vec2(x, y)), 0",
            "unpack4xI8(word)",
            "unpack4xU8(word)",
            "unpack4x8snorm(word)",
            "unpack4x8unorm(word)",
            "unpack2x16snorm(word), unpack2x16unorm(word)",
            "unpack2x16float(word), 0, 0",
        ],
    );
}

#[test]
fn bitcasts() {
    agrees(
        "bitcast",
        &[
            "bitcast<u32>(x), bitcast<u32>(n), bitcast<u32>(vec2(half, -half)), bitcast<u32>(word)",
            "bitcast<f32>(word), vec2f(bitcast<vec2h>(word)), f32(bitcast<i32>(y))",
        ],
    );
}

#[test]
fn a_right_side_that_is_not_reached_cannot_fail() {
    agrees(
        "yield",
        &[
            "u32(zero == 0 || 7 % zero > 1)",
            "u32(zero != 0 && (n < 0 && vec2(1, 2)[n] > 1))",
            "u32(n < 0 && (zero != 0 && atanh(x) > sqrt(x)))",
            "u32(zero != 0 && (mat2x2(x, x, x, x) * 3e38)[0].x > 0)",
            "u32(n < 0 && select(1, n / 7, x < 0) == -42)",
        ],
    );
}
