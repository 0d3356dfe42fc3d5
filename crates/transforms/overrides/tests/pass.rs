//! The values that overrides get, and the errors of pipeline creation.

use chiaro_overrides::{Overrides, Transform};
use chiaro_testing::{Check, assert_pass, parse};

#[test]
fn sizes_initializers_and_expressions() {
    let shader = "
        @id(7) override side: u32 = 4;
        override area = side * side;
        override unused: f32;
        var<private> half = f32(side) / 2;
        var<workgroup> tile: array<f32, area>;
        @group(0) @binding(0) var<storage, read_write> out: f32;
        fn last(p: ptr<workgroup, array<f32, area>>) -> f32 { return p[area - 1]; }
        @compute @workgroup_size(side / 8) fn main() { tile[area - 1] = half; out = last(&tile); }";
    assert_pass!(
        Overrides::default().with_override("7", 8.9),
        Check::from(shader).with_override("7", 8.0)
    );
}

/// The error of a shader with these declarations and this body, which must leave it unchanged.
fn refusal(declarations: &str, body: &str, pass: Overrides) -> String {
    let mut module =
        parse(&format!("{declarations} @compute @workgroup_size(1) fn main() {{ {body} }}"));
    let before = module.to_string();
    let error = pass.run(&mut module).unwrap_err();
    assert_eq!(module.to_string(), before);
    error.message().to_owned()
}

#[test]
fn errors_of_pipeline_creation() {
    let n = |value: f64| Overrides::default().with_override("n", value);
    let errors = [
        refusal("override n: u32;", "_ = n;", Overrides::default()),
        refusal("override m = 1;", "", n(1.0)),
        refusal("override n: u32;", "", n(-1.0)),
        refusal("override n: f32;", "", n(1e39)),
        refusal("@id(1) override n: u32;", "", n(1.0).with_override("1", 2)),
        refusal("override n: i32;", "_ = 1 / n;", n(0.0)),
        refusal("override n: i32;", "var x = 1; x /= n;", n(0.0)),
        refusal("override n: i32; var<workgroup> a: array<u32, n>;", "a[0] = 1;", n(0.0)),
        refusal("override n: i32; var<workgroup> a: array<u32, n>;", "a[2] = 1;", n(2.0)),
        refusal("override n: i32; var<workgroup> a: array<u32, n>;", "a[2] = 1;", n(2e9)),
        refusal(
            "override n: i32; var<workgroup> b: buffer<n>;",
            "_ = bufferView<vec4u>(&b, 0);",
            n(8.0),
        ),
        refusal("override n: i32; @compute @workgroup_size(n) fn other() {}", "", n(-3.0)),
    ];
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn the_right_side_is_evaluated_only_if_needed() {
    let shader = "override n = 0; @fragment fn main() -> @location(0) u32 { return u32(n != 0 && 1 / n > 0); }";
    assert_pass!(Overrides::default(), shader);
}

#[test]
fn a_long_chain_needs_no_stack() {
    let chain: String =
        (0..20_000).map(|at| format!("override o{} = o{at} + 1;", at + 1)).collect();
    let mut module =
        parse(&format!("override o0 = 0; {chain} @compute @workgroup_size(o20000) fn main() {{}}"));
    Overrides::default().run(&mut module).unwrap();
    assert_eq!(
        module.workgroup_size(module.find_entry_point("main").unwrap()),
        Some([20_000, 1, 1])
    );
}

#[test]
fn errors_of_sizes() {
    let n = |value: f64| Overrides::default().with_override("n", value);
    let subgroups = "enable subgroups, subgroup_size_control; override n: u32;
        @compute @workgroup_size(24) @subgroup_size(n) fn other() {}";
    let buffer = "override n: i32; var<workgroup> b: buffer<n>;
        fn take(p: ptr<workgroup, buffer<16>>) {}";
    let errors = [
        refusal("override n: u32; @compute @workgroup_size(n, n) fn other() {}", "", n(65536.0)),
        refusal(subgroups, "", n(12.0)),
        refusal(subgroups, "", n(16.0)),
        refusal(buffer, "_ = &b;", n(7.0)),
        refusal("enable f16; override n: f16;", "", n(65505.0)),
        refusal("override n: bool;", "", n(f64::NAN)),
    ];
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn an_unknown_key_gets_a_note() {
    let pass = Overrides::default().with_override("n", true);
    let note = |module: &mut _| pass.run(module).unwrap_err().notes()[0].clone();
    assert_eq!(note(&mut parse("")), "the shader has no overrides");
    let mut module = parse("override a = 1; override b = 2;");
    assert_eq!(note(&mut module), "the shader has `a`, `b`");
    Overrides::default().run(&mut module).unwrap();
    assert!(note(&mut module).ends_with("run it only once"));
}

#[test]
fn overrides_without_a_value_can_stay() {
    let shader = "
        override given = 1; override open = 3; override is_set = false;
        var<workgroup> tile: array<u32, open>;
        @group(0) @binding(0) var<storage, read_write> out: vec3u;
        @compute @workgroup_size(open, given * 2) fn main() {
            tile[0] = u32(open + given * 2);
            out = vec3(tile[0], u32(is_set || given > 1), u32(given > 9 && is_set));
        }";
    let pass = Overrides::default().with_override("given", 2).keeping_others();
    assert_pass!(pass, Check::from(shader).without_running());
}

#[test]
fn options_compare_by_the_bits_of_their_values() {
    let n = |value: f64| Overrides::default().with_override("n", value);
    let all = std::collections::HashSet::from([n(0.0), n(-0.0), n(f64::NAN), n(f64::NAN)]);
    assert_eq!(all.len(), 3);
}

#[test]
fn binding_arrays_and_the_numbers_of_other_widths() {
    let shader = "// dialect: wgpu
        enable wgpu_binding_array, wgpu_int16;
        override count = 2u;
        override short: i16 = 1;
        override long: u64 = 1;
        @group(0) @binding(0) var layers: binding_array<texture_2d<u32>, count>;
        @fragment fn main() -> @location(0) u32 {
            return textureDimensions(layers[2]).x + u32(short) + u32(long >> 32);
        }";
    let given = |short: f64, long: f64| {
        Overrides::default()
            .with_override("count", 3)
            .with_override("short", short)
            .with_override("long", long)
    };
    assert_pass!(given(-32768.5, 2f64.powi(63)), Check::from(shader).without_running());
    for pass in
        [Overrides::default(), given(32768.0, 0.0), given(0.0, 2f64.powi(64)), given(0.0, -1.0)]
    {
        assert!(pass.run(&mut parse(shader)).is_err(), "{pass:?}");
    }
}
