//! naga evaluates override-expressions when wgpu makes a pipeline. Whatever WGSL can evaluate, it
//! must too.

use chiaro_interpreter::{Options, Program, Resources};
use chiaro_ir::{Binding, Module};
use chiaro_naga::naga31::{export, import};
use chiaro_transform::Pipeline;
use naga::back::pipeline_constants::process_overrides;
use naga::valid::{Capabilities, ValidationFlags, Validator};

const PRELUDE: &str = "enable f16;
    override x = 0.625; override y = -2.75; override z = 1.0e-40; override nought = 0.0; override big = 3.0e38;
    override h = 0.375h; override g = -3.5h; override tiny = 0.00001h;
    override i = -7; override j = 3; override lowest = -2147483647i - 1; override zero = 0;
    override u = 0x8badf00du; override n = 5u; override none = 0u; override all_bits = 32u;
    override yes = true; override no = false;
    struct Pair { a: i32, b: vec2f }
    const table = array(3, 1, 4, 1, 5, 9);";

/// The module as wgpu hands it to one of naga's writers.
fn settle(source: &str, constants: &[(&str, f64)]) -> Result<Module, String> {
    let mut pipeline = Pipeline::new().with_verify(true);
    let theirs = export(chiaro_testing::parse(source), &Default::default(), &mut pipeline)
        .map_err(|error| format!("export: {}", error.message()))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&theirs)
        .map_err(|error| format!("validation: {:?}", error.into_inner()))?;
    let constants = constants.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    let entry = Some((naga::ShaderStage::Compute, "main"));
    let (settled, _) = process_overrides(&theirs, &info, entry, &constants)
        .map_err(|error| format!("pipeline: {error:?}"))?;
    import(&settled).map_err(|error| format!("import: {}", error.message()))
}

/// The four words at binding 0 after one invocation.
fn run(module: &Module) -> Vec<u32> {
    let (mut resources, out) = (Resources::default(), Binding::new(0, 0));
    resources.buffers.insert(out, vec![0; 16]);
    let program = Program::new(module, Some("main"), &Options::default()).unwrap();
    program.dispatch(&mut resources, [1; 3]).unwrap();
    resources.buffers[&out].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

fn shader(scalar: &str, declarations: &str, value: &str) -> String {
    format!(
        "{PRELUDE} {declarations}
        @group(0) @binding(0) var<storage, read_write> out: vec4<{scalar}>;
        @compute @workgroup_size(1) fn main() {{ out = vec4<{scalar}>(vec4({value})); }}"
    )
}

/// Each expression, of four components or one, gives what it does in Chiaro: at module scope, in a
/// function, and on the right side of a short circuit.
fn agree(scalar: &str, tolerance: f32, expressions: &str) {
    let mut problems = Vec::new();
    for expression in expressions.split(';').map(str::trim) {
        let is_positive = format!("vec4f(vec4({expression})).x > 0");
        for (place, declaration, value) in [
            ("the module", format!("var<private> p = {expression};"), "p"),
            ("a function", String::new(), expression),
            ("`&&`", format!("override p = yes && {is_positive};"), "p"),
            ("`||`", format!("override p = yes || {is_positive};"), "p"),
        ] {
            let source = shader(scalar, &declaration, value);
            let expected = run(&chiaro_testing::parse(&source));
            let is_close = |(&a, &b): (&u32, &u32)| {
                let [left, right] = [a, b].map(f32::from_bits);
                a == b || (left - right).abs() < tolerance * left.abs().max(1.0)
            };
            match settle(&source, &[]).map(|module| run(&module)) {
                Ok(found) if expected.iter().zip(&found).all(is_close) => {}
                found => {
                    problems.push(format!("{expression} in {place}: {found:x?}, not {expected:x?}"))
                }
            }
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn a_default_follows_the_values_that_the_host_gives() {
    let source = shader("f32", "override radius = mix(2.0, 6.0, x);", "radius");
    let radius = |constants| f32::from_bits(run(&settle(&source, constants).unwrap())[0]);
    assert_eq!([radius(&[("x", 0.25)]), radius(&[("radius", 9.0)])], [3.0, 9.0]);
}

#[test]
fn a_right_side_that_is_not_reached_cannot_fail() {
    for failing in [
        "100 / zero > 9",
        "(vec2(i) % zero).y > 9",
        "(1u << all_bits) > 9",
        "table[i] > 9",
        "array(vec2(i), vec2(j))[j].x > 9",
        "sqrt(y) + log(y) + acosh(y) + asin(y) + atanh(y) + pow(y, y) > 9",
        "big * big > 9",
        "(mat2x2(big, 0, 0, big) * vec2(big)).x > 9",
        "f16(big) > 9",
        "clamp(x, 1, y) + smoothstep(x, x, y) + normalize(vec2(nought)).x > 9",
        "extractBits(u, all_bits, n) > 9",
        "bitcast<f32>(~none) > 9",
        "(yes && (no || 100 / zero > 9))",
    ] {
        let value = format!("vec2(no && {failing}, yes || {failing}).xyxy");
        for source in
            [shader("u32", &format!("var<private> p = {value};"), "p"), shader("u32", "", &value)]
        {
            assert_eq!(settle(&source, &[]).map(|it| run(&it)), Ok(vec![0, 1, 0, 1]), "{failing}");
        }
    }
}

#[test]
fn a_right_side_that_is_reached_still_fails() {
    let value = "no || 100 / zero > 9";
    for source in [shader("u32", &format!("override p = {value};"), "p"), shader("u32", "", value)]
    {
        assert!(settle(&source, &[]).unwrap_err().contains("DivisionByZero"));
        assert_eq!(run(&settle(&source, &[("zero", 5.0)]).unwrap()), [1; 4]);
    }
}

#[test]
fn an_override_expression_that_divides_a_runtime_value_is_still_checked() {
    for divisor in ["u32(zero)", "vec4(n, n, u32(zero), 1)", "vec4u(vec4(zero) * j)"] {
        let source = shader("u32", "", &format!("(out + 30) / ({divisor})"));
        assert!(settle(&source, &[]).unwrap_err().contains("DivideByZero"), "{divisor}");
        assert!(settle(&source, &[("zero", 5.0)]).is_ok(), "{divisor}");
    }
}

#[test]
fn a_value_that_a_right_side_shares_keeps_its_value() {
    let source = "%no: bool = override false
        %five: u32 = override 5u
        %1: u32 = div 35u, %five
        %2: bool = gt %1, 9u
        %3: bool = and_then %no {
          yield %2
        }
        %4: u32 = convert %3
        var %out: ptr<storage, u32, read_write> @binding(0, 0)
        fn $main() @compute(1u, 1u, 1u) {
          %5: u32 = add %1, %4
          store %out, %5
        }";
    assert_eq!(settle(source, &[]).map(|it| run(&it)[0]), Ok(7));
}

#[test]
fn a_let_is_no_override_expression() {
    for (declarations, value) in [
        ("let d = zero;", "100 / d"),
        ("let d = vec4(zero);", "100 % d"),
        ("let at = i;", "select(0, table[at], at >= 0)"),
        ("let count = all_bits;", "select(0, 1 << count, count < 32)"),
        ("let minus = -1.0;", "select(zero, i32(sqrt(minus)), minus > 0)"),
        ("let all = array(0, 1); let d = all[0];", "j / d"),
        ("var one = 1;", "(vec2(j) / vec2(0, one)).xyxy"),
        ("var one = 1; let d = vec3(one, zero, one);", "(j % d).xyzx"),
        ("var one = 1u;", "vec4(j) << vec4(one, 33, all_bits, one)"),
        ("let pair = Pair();", "j / pair.a"),
        ("let huge = mat2x2(big, 0, 0, big);", "i32((huge * huge)[0].x > 0)"),
    ] {
        let function = format!("fn f() -> vec4i {{ {declarations} return vec4({value}); }}");
        let source = shader("u32", &function, "f()");
        let expected = run(&chiaro_testing::parse(&source));
        assert_eq!(settle(&source, &[]).map(|it| run(&it)), Ok(expected), "{value}");
    }
}

#[test]
fn an_instruction_on_constants_is_not_folded() {
    let source = "%zero: u32 = override 0u
        var %out: ptr<storage, u32, read_write> @binding(0, 0)
        fn $main() @compute(1u, 1u, 1u) {
          %1: u32 = div 7u, %zero
          %2: u32 = div %1, 0u
          %3: u32 = shl %2, 33u
          store %out, %3
        }";
    assert_eq!(settle(source, &[]).map(|it| run(&it)[0]), Ok(14));
}

#[test]
fn integers() {
    agree(
        "u32",
        0.0,
        "i + j; lowest - j; lowest * j; -lowest; u + u; none - n; u * u; i / j; i % j; u / n; u % n; ~i; ~u;
        i << n; n << n; i >> n; u >> n; i & j; i | j; i ^ j; vec4(i, j, 1, 2) * j; j - vec4(i); n % vec4(1u, 2, 3, 4);
        vec4(n) << vec4(1u, 2, 3, n); vec4(lowest) + vec4(i); -vec4(i, j, lowest, 0); abs(i); abs(lowest); abs(u); sign(i); min(i, j); max(u, n);
        clamp(i, -1, j); clamp(vec4(i, j, 0, 9), vec4(), vec4(j)); dot(vec2(i, j), vec2(j)); dot(vec2(u), vec2(u, n)); dot(vec2(lowest), vec2(j));
        countLeadingZeros(n); countLeadingZeros(i); countTrailingZeros(none); countOneBits(i); reverseBits(u); reverseBits(i);
        firstLeadingBit(i); firstLeadingBit(zero); firstLeadingBit(u); firstTrailingBit(lowest); firstTrailingBit(none);
        extractBits(u, n, 9); extractBits(i, 1, n); extractBits(i, all_bits, none); extractBits(u, none, all_bits);
        extractBits(vec4(i, j, lowest, 77), none, all_bits); extractBits(vec4(i, j, lowest, 77), 2, n);
        insertBits(u, n, n, 7); insertBits(i, j, none, all_bits); insertBits(u, n, all_bits, none); insertBits(vec4(i), vec4(j, i, 0, 1), n, n);
        dot4U8Packed(u, u); dot4I8Packed(u, 0x7f80ff01); pack4xI8(vec4(i, j, 300, -300)); pack4xU8(vec4(u, n, 300, 1));
        pack4xI8Clamp(vec4(i, j, 300, -300)); pack4xU8Clamp(vec4(u, n, 300, 1)); unpack4xI8(u); unpack4xU8(u)",
    );
}

#[test]
fn booleans_and_composites() {
    agree(
        "u32",
        0.0,
        "!yes; yes & no; yes | no; yes && no; no || yes; yes == no; yes != no; i < j; u >= n; x > y; h <= g;
        vec4(i, j, 0, 1) < vec4(j); vec4(x, y, 0, 1) == vec4(x); vec4(yes, no, true, false) & vec4(yes); !vec4(yes, no, no, no);
        vec4(yes, no, true, false) != vec4(yes); vec4(yes, no, true, false) | vec4<bool>();
        all(vec2(yes, no)); any(vec2(yes, no)); all(yes); any(vec3(no));
        select(i, j, yes); select(vec4(i), vec4(1, 2, 3, j), no); select(vec4(i), vec4(), vec4(yes, no, true, false)); select(vec4(), vec4(j), vec4(yes));
        select(vec4(vec2(i), vec2(j, 1)), vec4(j), vec4(yes, no, no, no)); select(no, yes, yes);
        table[j]; array(i, j)[n - 4]; vec3(i, j, 1)[n - 3]; vec3(i)[n - 3]; array<i32, 9>()[j]; array(vec2(i, j), vec2(1))[none].yxxy;
        vec4(vec2(i, j), vec2(7)).wzyx; vec4(vec2(i, j), vec2(7))[j]; vec4(vec3i(), j).wzyx; vec4(vec3(i), j).z; Pair(i, vec2(x)).a; array<Pair, 4>()[j].b.xyxy;
        array(Pair(), Pair(j, vec2(x)))[n - 4].a; mat2x2(x, y, 3, 4)[n - 4].xyxy; mat2x2f()[none].xyxy",
    );
}

#[test]
fn conversions_and_bits() {
    agree(
        "u32",
        0.0,
        "i32(y); u32(y); i32(big); u32(big); i32(-big); i32(g); u32(h); i32(u); u32(i); bool(x); bool(nought); bool(i); bool(h); i32(yes);
        vec4i(vec4(x, y, big, 7)); vec4<bool>(vec4(i, 0, j, zero)); bitcast<u32>(i); bitcast<i32>(u); bitcast<vec4u>(vec4(i, j, 0, 1));
        bitcast<u32>(y); bitcast<vec4i>(vec4(x, z, nought, big)); bitcast<vec4u>(vec4(-nought, -z, x * 1.6, 1.1754944e-38 + nought));
        bitcast<u32>(big * 1.134274); bitcast<u32>(0x1.fffffep9 + nought); bitcast<u32>(vec2(h, g)); bitcast<vec2i>(vec4(tiny, -h, 65504, 0)).xyxy;
        bitcast<vec4u>(bitcast<vec4f>(vec4(u, n, none, 0x7f7fffff))); bitcast<u32>(bitcast<f32>(lowest)); bitcast<u32>(bitcast<vec2h>(u).yx);
        bitcast<u32>(bitcast<vec2h>(x)); bitcast<vec2u>(bitcast<vec4h>(vec2(n, u))).xyxy;
        frexp(y).exp; frexp(vec4(x, big, nought, 1)).exp; frexp(g).exp;
        pack4x8unorm(vec4(x, y, 0.5, 9)); pack4x8snorm(vec4(x, y, -0.3, 9)); pack2x16unorm(vec2(x, y)); pack2x16snorm(vec2(x, y));
        pack2x16float(vec2(x, y)); pack2x16float(vec2(nought, 65504))",
    );
}

#[test]
fn floats() {
    agree(
        "f32",
        1e-5,
        "x + y; x - y; x * y; x / y; y % x; -x; vec4(x, y, 1, 2) * x; x / vec4(y); vec4(y) % x; f32(i); f32(u); f32(yes); f32(h); f16(x); f16(i); f16(yes);
        abs(y); acos(x); acosh(-y); asin(x); asinh(y); atan(y); atanh(x); atan2(x, y); ceil(y); cos(y); cosh(y); degrees(y); exp(y); exp2(y);
        floor(y); fract(y); inverseSqrt(x); log(x); log2(x); radians(y); round(y); round(x * 4); saturate(y); sign(y); sign(nought); sin(y); sinh(y);
        sqrt(x); tan(y); tanh(y); trunc(y); clamp(y, -1, x); fma(x, y, x); max(x, y); min(vec4(x), vec4(y, 1, 2, 0)); pow(x, y); step(x, y); step(x, x);
        mix(2.0, 6.0, x); mix(x, y, 0.25); smoothstep(0.0, 1.0, x); ldexp(x, 5); ldexp(3f, j); mix(vec4(x), vec4(y, 1, 2, 3), x); mix(vec4(), vec4(y), vec4(x)); smoothstep(y, 2, x); smoothstep(vec4(1.0), vec4(y), vec4(x, y, 5, 0));
        ldexp(y, j); ldexp(vec4(x), vec4(i, j, 0, -200)); ldexp(x, 125 + j); ldexp(big, i - 130) * 1000; modf(y).fract; modf(vec4(x, y, 3, -1)).whole; frexp(y).fract; frexp(vec4(x, big, nought, 1)).fract;
        quantizeToF16(y); quantizeToF16(vec4(x)); unpack4x8unorm(u); unpack4x8snorm(u); unpack4x8snorm(n + 0x80808000); unpack2x16unorm(u).xyxy; unpack2x16snorm(u).xyxy; unpack2x16float(u).xyxy",
    );
}

#[test]
fn geometry() {
    agree(
        "f32",
        1e-5,
        "length(y); length(vec2(x, y)); length(vec3(nought)); distance(x, y); distance(vec3(x), vec3(y, 1, 2)); dot(vec2(x, y), vec2(y)); normalize(vec4(x, y, 1, 2));
        cross(vec3(x, y, 1), vec3(y)).xyzz; faceForward(vec4(x), vec4(y), vec4(x, y, 1, 2)); faceForward(vec4(x), vec4(y), vec4(y)); reflect(vec4(x), vec4(x, y, 1, 2));
        refract(vec4(0.5), vec4(x, 0, 0, 0.7), x); refract(vec4(0.5), vec4(x, 0, 0, 0.1), 9);
        determinant(mat2x2(x, y, 1, 2)); determinant(mat2x2(vec2(1, 2), vec2(x))); vec4(vec2f(1, 2), x, y); mat2x4f(1, 2, 3, 4, 5, 6, 7, 8) * vec2(x); determinant(mat3x3(x, y, 1, 2, 3, x, 5, 6, y)); determinant(mat4x4(vec4(x, 1, 2, 3), vec4(0, y, 1, 1), vec4(4, 0, x, 1), vec4(y)));
        transpose(mat4x2(x, y, 1, 2, 3, 4, 5, 6))[1]; mat2x4(vec4(x), vec4(y, 1, 2, 3)) * vec2(x, y); vec2(x, y) * mat4x2(x, y, 1, 2, 3, 4, 5, 6);
        (mat2x4(vec4(x), vec4(y, 1, 2, 3)) * mat3x2(x, y, 1, 2, 3, 4))[2]; (mat2x4(vec4(x), vec4(y)) * y)[1]; (y * mat2x4(vec4(x), vec4(y)))[0];
        (mat2x4(vec4(x), vec4(y)) + mat2x4f())[1]; (mat2x4f() - mat2x4(vec4(x), vec4(y)))[1]; mat2x4f() * vec2(x); mat2x4h(mat2x4(vec4(x), vec4(y)))[1]",
    );
}

#[test]
fn halves() {
    agree(
        "f32",
        4e-3,
        "h + g; h * g; h / g; g % h; -h; abs(g); acos(h); acosh(-g); asin(h); asinh(g); atan(g); atanh(h); atan2(h, g); ceil(g); cos(g); cosh(g); degrees(g);
        exp(g); exp2(g); floor(g); fract(g); inverseSqrt(h); log(h); log2(h); radians(g); round(g); saturate(g); sign(g); sin(g); sinh(g); sqrt(h); tan(g);
        tanh(g); trunc(g); clamp(g, -1, h); fma(h, g, h); max(h, g); pow(h, g); step(h, g); mix(h, g, h); smoothstep(g, 2, h); ldexp(h, j); ldexp(h, 13 + j);
        modf(g).fract; frexp(g).fract; length(vec2(h, g)); distance(h, g); dot(vec2(h), vec2(g)); normalize(vec4(h, g, 1, 2)); cross(vec3(h, g, 1), vec3(g)).xyzz;
        reflect(vec4(h), vec4(h, g, 1, 2)); determinant(mat2x2(h, g, 1, 2)); mat2x4(vec4(h), vec4(g)) * vec2(h, g)",
    );
}
