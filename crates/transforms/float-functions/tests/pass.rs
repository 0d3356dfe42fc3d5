//! What each rewrite builds, and that it computes the same bytes.

use chiaro_float_functions::{FloatFunctions, Transform};
use chiaro_ir::Binding;
use chiaro_testing::{Check, assert_pass, parse};

type Switch = fn(FloatFunctions, bool) -> FloatFunctions;

const SWITCHES: [Switch; 10] = [
    FloatFunctions::with_unpack_snorm,
    FloatFunctions::with_unpack_unorm,
    FloatFunctions::with_half_tanh,
    FloatFunctions::with_clamp,
    FloatFunctions::with_by_component,
    FloatFunctions::with_sign_bit,
    FloatFunctions::with_scalar_geometry,
    FloatFunctions::with_half_saturate,
    FloatFunctions::with_reflect,
    FloatFunctions::with_trunc,
];

/// Each of `f16`'s edges is among them too.
const EDGES: [f32; 16] = [
    0.0,
    -0.0,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
    f32::MAX,
    f32::MIN,
    1e-45,
    -1e-45,
    6e-8,
    -65504.0,
    1.0,
    -1.0,
    0.75,
    -0.5,
    -8_388_607.5,
];

fn off() -> FloatFunctions {
    FloatFunctions::default()
}

fn all() -> FloatFunctions {
    SWITCHES.iter().fold(off(), |pass, switch| switch(pass, true))
}

fn shader(body: &str) -> String {
    format!(
        "enable f16;
        struct Data {{ v: vec2f, w: vec2f, x: f32, h: vec2h, word: u32, n: vec2i }}
        @group(0) @binding(0) var<storage, read_write> d: Data;
        @compute @workgroup_size(1) fn main() {{ {body} }}"
    )
}

#[test]
fn unpacking() {
    let pass = off().with_unpack_snorm(true).with_unpack_unorm(true);
    assert_pass!(pass, &*shader("d.v = unpack2x16snorm(d.word); d.w = unpack2x16unorm(d.word);"));
}

#[test]
fn halves() {
    let pass = off().with_half_tanh(true).with_half_saturate(true);
    assert_pass!(pass, &*shader("d.h = saturate(tanh(d.h)); d.v = saturate(tanh(d.v));"));
}

#[test]
fn a_clamp_gets_both_its_rewrites() {
    let pass = off().with_clamp(true).with_by_component(true);
    let body = "d.v = clamp(d.v, vec2(0, 1), vec2(d.x)); d.n = clamp(d.n, vec2(0), vec2(3));";
    assert_pass!(pass, &*shader(body));
}

#[test]
fn distances_are_built_on_the_sign_bit() {
    let pass = off().with_sign_bit(true).with_scalar_geometry(true);
    let body = "d.x = distance(d.x, length(d.v)); d.h = -d.h; d.n = -abs(d.n);";
    assert_pass!(pass, &*shader(body));
}

#[test]
fn reflect_and_trunc() {
    assert_pass!(
        off().with_reflect(true).with_trunc(true),
        &*shader("d.v = trunc(reflect(d.v, d.w));")
    );
}

#[test]
fn many_calls_share_a_function() {
    let body = "let v = d.v; d.v = max(max(max(max(v, d.w), v.yx), vec2(2)), min(v, d.w));";
    assert_pass!(off().with_by_component(true), &*shader(body));
}

/// Every function that is rewritten, on every pair of edge values.
fn edges(copies: usize) -> Check {
    let calls = "
        put(clamp(v, w, vec2(0.75))); put(min(v, w)); put(max(v, w)); put(saturate(v));
        put(-v); put(abs(v)); put(trunc(v)); put(vec2(length(v.x), distance(v.x, v.y)));
        put(reflect(v, vec2(0.75, 0))); put(vec2f(tanh(h))); put(vec2f(saturate(h)));
        put(vec2f(-h)); put(vec2f(abs(h))); put(vec2f(trunc(h))); put(vec2f(vec2(length(h.x))));
        put(unpack2x16snorm(word)); put(unpack2x16unorm(word));";
    let source = format!(
        "enable f16;
        @group(0) @binding(0) var<storage> edges: array<f32, 16>;
        @group(0) @binding(1) var<storage, read_write> results: array<vec2f, 256 * 17>;
        var<private> next: u32;
        fn put(result: vec2f) {{ results[next] = result; next++; }}
        fn uncalled(v: vec2f, w: vec2f, h: vec2h, word: u32) {{ {} }}
        @compute @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u) {{
          if group.x > 0 {{ return; }}
          let halves = array(0u, 1, 0x7fff, 0x8000, 0x8001, 0xffff, 0x1234, 0xabcd);
          for (var i = 0; i < 256; i++) {{
            let v = vec2(edges[i / 16], edges[i % 16]);
            let w = v.yx;
            let h = vec2h(v);
            let word = halves[i % 8] | (halves[i / 32] << 16);
            {calls}
          }}
        }}",
        calls.repeat(copies - 1)
    );
    Check::from(&*source).with_resources(|resources| {
        resources.buffers.insert(Binding::new(0, 0), EDGES.map(f32::to_le_bytes).concat());
    })
}

#[test]
fn each_switch_keeps_the_edge_values() {
    let check = edges(1);
    let unchanged = check.run(&off());
    for switch in SWITCHES {
        assert_ne!(check.run(&switch(off(), true)), unchanged);
    }
}

#[test]
fn together_they_keep_the_edge_values_and_leave_no_work() {
    for copies in [1, 4] {
        let mut module = edges(copies).run_with(|module| all().run(module));
        let once = module.to_string();
        assert_eq!(once.contains("fn $negate_vec2_f16"), copies > 1);
        all().run(&mut module).unwrap();
        assert_eq!(module.to_string(), once);
    }
}

#[test]
fn override_expressions_and_doubles_keep_their_signs() {
    let mut module = parse(
        "// dialect: wgpu
        override scale = 2.0;
        @group(0) @binding(0) var<storage, read_write> x: f64;
        @compute @workgroup_size(1) fn main() { x = -abs(x) * f64(-abs(scale)); }",
    );
    let before = module.to_string();
    all().run(&mut module).unwrap();
    assert_eq!(module.to_string(), before);
}

#[test]
fn a_shader_without_these_functions_is_skipped() {
    assert!(!all().is_needed(&parse(&shader("d.x = sin(d.x); d.n = -d.n;"))));
    assert!(all().is_needed(&parse(&shader("d.x = -d.x;"))));
}
