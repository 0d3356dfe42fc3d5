//! The functions of `f64` keep their precision when they are spelled out.

use chiaro_ir::{Binding, Builtin, Module, Op, Scalar};
use chiaro_polyfill::{Polyfill, Transform};
use chiaro_testing::Check;

const NUMBERS: [f64; 16] = [
    0.0,
    0.25,
    0.49999999999999994,
    0.5,
    1.0,
    1.5,
    2.5,
    3.0,
    25.0,
    1099511627776.5,
    4503599627370495.5,
    4503599627370497.0,
    1e150,
    1e-150,
    f64::MIN_POSITIVE,
    5e-324,
];

/// Evaluates each expression for every `x` of `NUMBERS`, with `v` a vector of it and its negative.
/// The pass must keep each result to the last bit, and leave no function that a target would
/// compute in `f32`.
#[track_caller]
fn keeps(expressions: &[&str]) {
    for expression in expressions {
        let shader = format!(
            "// dialect: wgpu
            enable wgpu_f64;
            @group(0) @binding(0) var<storage> numbers: array<f64, 16>;
            @group(0) @binding(1) var<storage, read_write> out: array<vec3<f64>, 16>;
            @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) {{
                let x = numbers[i];
                let v = vec3(x, -x, f64(i) - 7.5);
                let w = vec3(f64(i), 2, -6);
                // The sum makes every zero a positive one.
                out[i] = vec3<f64>({expression}) + 0;
            }}"
        );
        let check = Check::from(shader.as_str()).with_resources(|it| {
            it.buffers.insert(Binding::new(0, 0), NUMBERS.map(f64::to_le_bytes).concat());
        });
        let after = check.run_with(|module| Polyfill::default().with_double_math(true).run(module));
        assert_eq!(lacking_function(&after), None, "{expression}");
    }
}

fn lacking_function(module: &Module) -> Option<Builtin> {
    use Builtin::*;
    let mut all = module.functions().flat_map(|function| module.descendants(module[function].body));
    all.find_map(|inst| {
        let Op::Builtin { function, args } = module.op(inst) else { return None };
        let is_double = module.type_of(module.list(args)[0]).scalar() == Some(Scalar::F64);
        let stays = matches!(function, Abs | Clamp | Max | Min | Select | Sign);
        (is_double && !stays).then_some(function)
    })
}

#[test]
fn whole_numbers_and_parts_are_exact() {
    keeps(&["trunc(v)", "floor(v)", "ceil(v)", "round(v)", "round(x)", "fract(v)"]);
    keeps(&[
        "modf(v).fract",
        "modf(v).whole",
        "frexp(v).fract",
        "frexp(v).exp",
        "f64(frexp(x).exp)",
    ]);
    keeps(&[
        "ldexp(v, vec3(500, -3, -1020))",
        "ldexp(1e-300lf, i32(i) * 68)",
        "step(v, vec3(1.5))",
    ]);
}

#[test]
fn a_root_is_exact_for_a_square_and_else_within_a_unit() {
    keeps(&[
        "sqrt((w + 9000001.125) * (w + 9000001.125))",
        "sqrt(f64(i * i))",
        "inverseSqrt(vec3(4.0lf) * f64(1 << (2 * i)))",
    ]);
    // The host's root is rounded correctly.
    for x in NUMBERS.into_iter().chain([2.0, 7.0, 1e308]) {
        let distance = format!("bitcast<i64>(sqrt({x:?}lf + (x - x))) - {}li", x.sqrt().to_bits());
        keeps(&[&format!("f64(abs({distance}) <= 1)")]);
    }
}

#[test]
fn geometry_follows_its_formulas() {
    keeps(&["dot(w, w.zxy)", "cross(w, w.zxy + 1)", "mix(w, w.yzx, 0.25)", "mix(w, w.yzx, w / 4)"]);
    keeps(&[
        "length(vec2(3, 4) * w.x)",
        "length(-x)",
        "distance(w, w + vec3(2, 3, 6))",
        "normalize(vec3(0, w.x + 1, 0))",
    ]);
    keeps(&[
        "smoothstep(vec3(0), vec3(16), w)",
        "reflect(w, vec3(0, 1, 0))",
        "faceForward(w, w - 5, vec3(1, 0, 0))",
    ]);
    keeps(&[
        "refract(vec3(0, -1, 0), vec3(0, 1, 0), w.x)",
        "refract(vec3(1, 0, 0), vec3(0, 1, 0), w.x + 2)",
    ]);
    keeps(&[
        "determinant(mat2x2(w.xy, w.zx))",
        "determinant(mat3x3(w, w.zxy, w.yyx + 1))",
        "determinant(mat4x4(vec4(w, 1), vec4(3, w), w.yzxz, vec4(w.zy, 5, w.x)))",
    ]);
}
