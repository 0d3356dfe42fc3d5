//! A shader computes the same whichever overrides are set afterwards.

use chiaro_ir::Module;
use chiaro_late_overrides::{LateOverrides, Transform};
use chiaro_robustness::Robustness;
use chiaro_testing::{Check, Hazard, assert_pass, refusal};
use chiaro_zero_workgroup::ZeroWorkgroup;

const EXPRESSIONS: &str = "
    override unused: f32;
    @id(1) override gain = 2.0;
    override bias = gain / 2;
    override is_on = gain > 1 && (bias < 4 || gain > 9);
    var<private> total = sin(gain);
    @group(0) @binding(0) var<storage, read_write> out: array<f32, 2>;
    fn biased(x: f32) -> f32 { return x + bias * 3; }
    @compute @workgroup_size(1) fn main() {
      out[0] = biased(total);
      if is_on { out[1] = bias; }
    }";

#[test]
fn expressions_move_into_functions() {
    assert_pass!(LateOverrides::default(), EXPRESSIONS);
}

#[test]
fn a_default_follows_the_others_until_it_is_set() {
    for values in
        [&[("1", 8.0)][..], &[("bias", 0.0)], &[("1", 8.0), ("bias", 1.0), ("is_on", 0.0)]]
    {
        let set = |check: Check, &(name, value): &(&str, f64)| check.with_override(name, value);
        values.iter().fold(Check::from(EXPRESSIONS), set).run(&LateOverrides::default());
    }
}

#[test]
fn reserved_ids_are_passed_over() {
    let mut module = chiaro_testing::parse(EXPRESSIONS);
    LateOverrides::default().with_reserved_ids([0, 3].into()).run(&mut module).unwrap();
    assert_eq!(module.override_ids().collect::<Vec<_>>(), [1, 4, 5]);
}

#[test]
fn checks_and_zeroing_hold_for_every_size() {
    let source = "
        override side = 2;
        override length = 64u;
        var<workgroup> tile: array<array<u32, 3>, length>;
        var<workgroup> fixed: array<u32, 2>;
        @group(0) @binding(0) var<storage, read_write> out: array<u32, 16>;
        @compute @workgroup_size(side, side) fn main(@builtin(local_invocation_index) i: u32) {
          let last = tile[length - 1];
          out[i] = last[2] + tile[i + 5][0] + fixed[i];
        }";
    for (side, length) in [(4.0, 1.0), (1.0, 3.0), (3.0, 7.0)] {
        let check = Check::from(source).with_override("side", side).with_override("length", length);
        check.removing(Hazard::Index).removing(Hazard::UninitializedWorkgroup).run_with(|module| {
            LateOverrides::default().with_array_lengths(true).run(module)?;
            Robustness::default().run(module)?;
            ZeroWorkgroup::default().run(module)
        });
    }
}

#[test]
fn the_operators_in_sizes_are_guarded() {
    let source = "override n = 8; override d = 2; override s = 1u;
        @compute @workgroup_size(n / d, 3 + n % d, n << s) fn main() {}";
    assert_pass!(LateOverrides::default(), source);
}

#[test]
fn what_cannot_stay_is_named() {
    let refused = |declarations: &str, attributes: &str, body: &str| {
        let source = format!(
            "// dialect: wgpu\noverride other = 1; override n = 4u; override f = 2.0;
            {declarations} @compute {attributes} fn main() {{ _ = other; {body} }}"
        );
        let mut module = chiaro_testing::parse(&source);
        let before = module.to_string();
        let refusal = refusal(&source, LateOverrides::default().run(&mut module));
        assert_eq!(Module::to_string(&module), before);
        refusal
    };
    let array = refused("var<workgroup> a: array<u32, n * 2>;", "@workgroup_size(1)", "a[0] = 1;");
    assert!(
        array.starts_with("the override `n` cannot stay: this target needs a constant"),
        "{array}"
    );
    let float = refused("", "@workgroup_size(u32(f))", "");
    assert!(
        float.starts_with("the override `f` cannot stay: a size depends on it by more"),
        "{float}"
    );
    let textures = "@group(0) @binding(0) var t: binding_array<texture_2d<f32>, n>;";
    let source =
        format!("// dialect: wgpu\nenable wgpu_binding_array; override n = 4u; {textures}");
    let error = LateOverrides::default().run(&mut chiaro_testing::parse(&source)).unwrap_err();
    assert_eq!(
        error.message(),
        "the override `n` cannot stay: it decides the size of a binding array"
    );
}
