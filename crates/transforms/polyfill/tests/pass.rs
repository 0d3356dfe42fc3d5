//! Each switch must keep the results, and remove what it promises to.

use chiaro_polyfill::{Polyfill, Transform};
use chiaro_testing::{Check, Hazard, assert_pass};

#[test]
fn division_and_shifts() {
    let shader = "
        @group(0) @binding(0) var<storage, read_write> data: array<i32, 4>;
        @compute @workgroup_size(1) fn main() {
            let zero = data[0] - data[0];
            data[1] = (data[1] % zero) << u32(data[3] + 40);
            data[2] = (i32(u32(data[2]) / u32(zero)) / 3) >> 2;
        }";
    assert_pass!(
        Polyfill::for_native_targets(),
        Check::from(shader).removing(Hazard::Division).removing(Hazard::Shift)
    );
}

#[test]
fn linear_indices() {
    let shader = "
        struct Ids { @builtin(global_invocation_index) all: u32, @builtin(workgroup_id) group: vec3u }
        @group(0) @binding(0) var<storage, read_write> out: array<u32, 12>;
        @compute @workgroup_size(3, 2) fn main(ids: Ids, @builtin(workgroup_index) group: u32) { out[ids.all] = group + ids.group.x; }";
    assert_pass!(Polyfill::default().with_linear_indices(true), shader);
}

/// Evaluates each expression on every pair `a`, `b` of awkward `i32`s, before and after the pass,
/// which must remove `gone`.
fn agrees(pass: Polyfill, gone: &str, hazard: Option<Hazard>, expressions: &[&str]) {
    for expression in expressions {
        let shader = format!(
            "enable f16;
            const awkward = array(0, 1, -1, 5, -7, 16, 31, 32, 33, 200, 0x12f45680, 0x7fffffff, -0x80000000);
            @group(0) @binding(0) var<storage, read_write> out: array<vec4u, 169>;
            @compute @workgroup_size(13, 13) fn main(@builtin(local_invocation_id) id: vec3u) {{
                let a = awkward[id.x]; let b = awkward[id.y];
                let u = u32(a); let v = u32(b); let x = f32(a % 64) / 4; let y = f32(b % 64) / 4 + 0.125;
                out[id.x * 13 + id.y] = bitcast<vec4u>(vec4({expression}));
            }}"
        );
        let check = hazard.into_iter().fold(Check::from(shader.as_str()), Check::removing);
        assert!(pass.is_needed(&chiaro_testing::parse(&shader)), "{expression}");
        let ir = check.run(&pass);
        assert!(gone.is_empty() || !ir.contains(gone), "{expression}");
    }
}

fn off() -> Polyfill {
    Polyfill::default()
}

#[test]
fn integer_operators() {
    let divisions =
        ["a / b", "a % b", "u / v, u % v, 1, 1", "vec4(a, b, 1, 2) % b", "a / vec4(b, -1, 1, 2)"];
    agrees(Polyfill::for_native_targets(), "", Some(Hazard::Division), &divisions);
    agrees(
        off().with_shifts(true).with_signed_overflow(true),
        "",
        Some(Hazard::Shift),
        &["a << v, a >> v, 1, 1"],
    );
    agrees(
        off().with_signed_overflow(true),
        " abs ",
        None,
        &["a + b, a * b, -a, abs(a)", "vec4(a) - b"],
    );
    agrees(off().with_integer_sign(true), " sign ", None, &["sign(a)"]);
    agrees(off().with_integer_dot(true), " dot ", None, &["dot(vec3(a, b, 3), vec3(b, a, a))"]);
    agrees(off().with_clamp(true), " clamp ", None, &["clamp(7, a, b)"]);
}

#[test]
fn bits() {
    let fields = [
        "extractBits(vec2(a, -0x789abcde), u, v), vec2(1)",
        "extractBits(0xf89abcdeu, u, v)",
        "insertBits(vec4(a), vec4(~a), u, v)",
    ];
    agrees(off().with_bit_field_ranges(true), "", Some(Hazard::BitField), &fields);
    agrees(off().with_bit_fields(true), "Bits ", Some(Hazard::BitField), &fields);
    agrees(
        off().with_count_zeros(true),
        "Zeros",
        None,
        &["countLeadingZeros(vec2(a, b)), countTrailingZeros(vec2(a, b))"],
    );
    agrees(
        off().with_first_bits(true),
        "ingBit",
        None,
        &["firstLeadingBit(a), firstTrailingBit(a), vec2i(firstLeadingBit(vec2(u)))"],
    );
}

#[test]
fn bit_functions() {
    let calls = [
        "countOneBits(a), reverseBits(a), vec2i(countOneBits(vec2(u, u ^ v)))",
        "reverseBits(vec4(u, v, u ^ v, u << v))",
        "countLeadingZeros(vec2(a, 1 << v)), countTrailingZeros(vec2(a, 1 << v))",
        "countLeadingZeros(u >> v), countTrailingZeros(u << v), firstLeadingBit(u >> v), firstTrailingBit(u << v)",
        "firstLeadingBit(vec2(a, a >> v)), firstTrailingBit(vec2(a, a << v))",
    ];
    for gone in ["= count", "= reverse", "= first"] {
        agrees(off().with_bit_functions(true), gone, None, &calls);
    }
    // The other switches leave calls that this one must take up.
    let pass = off().with_bit_functions(true).with_count_zeros(true).with_integer_select(true);
    agrees(pass, "= first", None, &calls[2..]);
}

#[test]
fn exponents() {
    let shader = "
        const numbers = array(0.0f, -0.0, 1, -0.75, 3.1415927, 0x1p-126, -0x1.fffffep127, 0x1.000002p-100, 0x1p100);
        const exponents = array(0, 1, -1, 23, -25, 127, 128, -126, -150, -200);
        struct Out { fraction: vec2f, exponent: vec2i, scaled: vec2f, far: f32 }
        @group(0) @binding(0) var<storage, read_write> out: array<Out, 90>;
        @compute @workgroup_size(9, 10) fn main(@builtin(local_invocation_id) id: vec3u) {
            let x = numbers[id.x];
            let one = frexp(x);
            let two = frexp(vec2(x / 2 + x / 2, -x));
            // The exponent is kept to where the result is a normal number.
            let by = clamp(exponents[id.y], -125 - one.exp, 128 - one.exp);
            let back = vec2(one.exp, max(by, -252));
            let far = ldexp(abs(x), -0x7fffffff + i32(id.y));
            out[id.x * 10 + id.y] = Out(two.fract, two.exp, ldexp(vec2(one.fract, x), back), far);
        }";
    let ir = Check::from(shader).run(&off().with_exponents(true));
    assert!(!ir.contains("= frexp") && !ir.contains("= ldexp"), "{ir}");
}

#[test]
fn integer_select() {
    let shader = "
        @group(0) @binding(0) var<storage, read_write> data: array<vec2i, 3>;
        @compute @workgroup_size(1) fn main() {
            let by = select(vec2(true), data[0] > data[1], data[0] == vec2(1));
            data[2] = select(data[0], data[1], by) + vec2i(select(vec2f(data[0]), vec2(9), by));
        }";
    assert_pass!(off().with_integer_select(true), shader);
}

#[test]
fn packing() {
    let bytes = [
        "pack4xI8(vec4(a, b, 1, -2)), pack4xI8Clamp(vec4(a, b, b, a)), pack4xU8(vec4(u)), pack4xU8Clamp(vec4(u, v, 1, 2))",
        "unpack4xI8(u)",
        "unpack4xU8(u)",
        "dot4I8Packed(u, v)",
        "dot4U8Packed(u, v)",
    ];
    agrees(off().with_packed_bytes(true), "8 %", None, &bytes);
    let normalized = [
        "pack4x8snorm(vec4(x, y, 0.3, -0.3)), pack4x8unorm(vec4(x, y, y, x)), pack2x16snorm(vec2(x, y)), pack2x16unorm(vec2(x, y))",
        "unpack4x8snorm(u)",
        "unpack4x8unorm(u)",
        "unpack2x16snorm(u), unpack2x16unorm(v)",
    ];
    agrees(off().with_packed_normalized(true), "norm ", None, &normalized);
}

#[test]
fn floats() {
    agrees(
        off().with_float_to_int(true),
        "",
        Some(Hazard::Conversion),
        &["i32(f32(a) * y)", "vec4u(vec4(f32(a) * y))", "u32(f16(x))"],
    );
    agrees(
        off().with_matrix_conversion(true),
        "mat2x2<f16> = convert",
        None,
        &["vec4f(mat2x2h(mat2x2(x, y, y, x))[1].xyxy)"],
    );
    agrees(
        off().with_quantize_to_f16(true),
        "quantize",
        None,
        &["quantizeToF16(vec3(x, y, 0.1) / 3), quantizeToF16(y / 7)"],
    );
    for (pass, gone, call) in [
        (off().with_saturate(true), "saturate", "saturate(x)"),
        (off().with_angles(true), "degrees", "degrees(x) / 64 + radians(y)"),
        (
            off().with_inverse_hyperbolic(true),
            "asinh",
            "asinh(x) + acosh(abs(y) + 1) + atanh(x / 17)",
        ),
        (off().with_inverse_sine(true), "asin", "asin(x / 16) + 2 * acos(sign(x))"),
        (
            off().with_half_frexp(true),
            "",
            "f32(frexp(f16(x)).fract) + f32(frexp(vec2h(vec2(y))).exp.y)",
        ),
        (off().with_tanh(true), "", "tanh(x)"),
        (off().with_fma(true), "fma", "fma(x, y, x)"),
        (off().with_smoothstep(true), "smoothstep", "smoothstep(x, y, 1)"),
        (off().with_scalar_geometry(true), "distance", "distance(x, y) + length(x)"),
        (off().with_float_remainder(true), "f32 = rem", "x % y"),
    ] {
        // These need not agree to the last bit.
        agrees(pass, gone, None, &[&format!("i32(floor(({call}) * 64 + 0.3))")]);
    }
}

#[test]
fn textures() {
    let shader = "
        @group(0) @binding(0) var layers: texture_2d_array<f32>;
        @group(0) @binding(1) var frame: texture_2d<f32>;
        @group(0) @binding(2) var s: sampler;
        @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
            return textureSampleBias(layers, s, uv, -i32(uv.y), uv.y * 20) + textureSampleBaseClampToEdge(frame, s, uv) + fwidthFine(uv.x);
        }";
    assert_pass!(
        Polyfill::default()
            .with_sample_bias(true)
            .with_negative_layers(true)
            .with_sample_base_clamp_to_edge(true)
            .with_fwidth(true),
        shader
    );
}

#[test]
fn each_texture_switch_works_alone() {
    let check = Check::from(
        "@group(0) @binding(0) var layers: texture_2d_array<f32>;
        @group(0) @binding(1) var s: sampler;
        @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
            return textureSampleBias(layers, s, uv, -i32(uv.y), uv.y * 20);
        }",
    );
    let guards = |pass: Polyfill| {
        let ir = check.run(&pass);
        (ir.contains("= clamp "), ir.contains("= max "))
    };
    assert_eq!(guards(Polyfill::default().with_sample_bias(true)), (true, false));
    assert_eq!(guards(Polyfill::default().with_negative_layers(true)), (false, true));
}

#[test]
fn a_load_and_an_external_texture_are_left_to_other_passes() {
    let check = Check::from(
        "@group(0) @binding(0) var layers: texture_2d_array<f32>;
        @group(0) @binding(1) var video: texture_external;
        @group(0) @binding(2) var s: sampler;
        @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
            return textureLoad(layers, vec2(0), -i32(uv.y), 0) + textureSampleBaseClampToEdge(video, s, uv);
        }",
    )
    .without_running();
    let pass = Polyfill::default().with_negative_layers(true).with_sample_base_clamp_to_edge(true);
    assert_eq!(check.run(&pass), check.run(&Polyfill::default()));
}

#[test]
fn shared_values() {
    let shader = "
        enable subgroups;
        var<workgroup> count: atomic<u32>;
        @group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            atomicAdd(&count, i);
            out[i] = subgroupInclusiveAdd(i) + subgroupInclusiveMul(workgroupUniformLoad(&count));
        }";
    assert_pass!(
        Polyfill::default().with_workgroup_uniform_load(true).with_subgroup_inclusive(true),
        shader
    );
}

#[test]
fn ballots_keep_every_bit_of_the_subgroup() {
    for size in [4, 32, 64, 128] {
        let shader = format!(
            "enable subgroups, subgroup_size_control;
            @group(0) @binding(0) var<storage, read_write> out: array<vec4u, 128>;
            fn vote(i: u32) -> vec4u {{ return subgroupBallot(i % 5 != 1); }}
            @compute @workgroup_size(128) @subgroup_size({size})
            fn main(@builtin(local_invocation_index) i: u32) {{ out[i] = vote(i); }}"
        );
        let ir = Check::from(shader.as_str()).run(&off().with_ballot_mask(true));
        assert!(ir.contains("store %ballot_mask") && ir.contains("load %ballot_mask"), "{ir}");
    }
}

#[test]
fn linear_indices_that_are_variables() {
    let mut module = chiaro_testing::parse(
        "@group(0) @binding(0) var<storage, read_write> out: array<u32, 12>;
        @compute @workgroup_size(3, 2)
        fn main(@builtin(global_invocation_index) i: u32) { out[i] = i; }",
    );
    chiaro_shader_io::ShaderIo::default().run(&mut module).unwrap();
    let ir = Check::from(module).run(&off().with_linear_indices(true));
    assert!(!ir.contains("global_invocation_index"), "{ir}");
}

#[test]
fn safe_operands_get_no_guard() {
    let shader = "
        @group(0) @binding(0) var t: texture_2d_array<f32>;
        @group(0) @binding(1) var s: sampler;
        @fragment fn main(@location(0) x: f32, @builtin(sample_index) u: u32) -> @location(0) vec4f {
            let small = i32(u & 7);
            let a = (small + 1) / 3 + small % 5 + i32(abs(u) >> (u & 31));
            let b = extractBits(u, 4, 28) + u / ((u & 7) + 1);
            let c = clamp(x, 0, 1) + smoothstep(0, 1, x) + abs(x) + sign(x);
            return textureSampleBias(t, s, vec2(c), 2, -16) + f32(a) + f32(b);
        }";
    let ir = Check::from(shader).run(&Polyfill::for_native_targets().with_negative_layers(true));
    insta::assert_snapshot!(ir);
}

#[test]
fn signed_arithmetic_that_cannot_overflow_stays_signed() {
    let casts = |expression| {
        let shader = format!(
            "@fragment fn main(@builtin(sample_index) u: u32) -> @location(0) i32 {{
                let small = i32(u & 7);
                return {expression};
            }}"
        );
        let ir = Check::from(shader.as_str()).run(&off().with_signed_overflow(true));
        ir.contains("bitcast")
    };
    assert!(!casts("(small * 3 - 1) & 5") && !casts("small >> u"));
    assert!(casts("small * 0x7000000f") && casts("small << u"));
}
