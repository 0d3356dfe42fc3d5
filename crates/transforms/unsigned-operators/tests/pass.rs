//! Which operators change, and where the zero is bound.

use chiaro_ir::Binding;
use chiaro_testing::{Check, assert_pass, parse, refusal};
use chiaro_unsigned_operators::{Transform, UnsignedOperators};

const COMPARES: &str = "override limit = 0u;
    @group(0) @binding(0) var<storage> v: vec4u;
    @group(0) @binding(1) var<storage, read_write> results: array<vec4u, 3>;
    @compute @workgroup_size(1) fn main() {
      let n = v;
      results[0] = vec4u(n == vec4());
      results[1] = vec4u(vec4(n.x == 0, 0 == n.y, 0 == n.w, limit == 0));
      results[2] = vec4u(vec4(n.zw == vec2(0, 1), i32(n.w) == 0, n.x != 0));
    }";

const DIVIDES: &str = "@group(0) @binding(0) var<storage> v: vec4u;
    @group(0) @binding(3) var<storage, read_write> results: array<vec4u, 3>;
    @compute @workgroup_size(1) fn main() {
      let n = v;
      results[0] = n / 3;
      results[1] = n.w % n;
      results[2] = vec4(n.w / n.z, u32(i32(n.w) / 2), u32(f32(n.y) / 2), u32(n.x == 0));
    }";

fn with_edges(source: &str) -> Check {
    Check::from(source).with_resources(|resources| {
        let edges = [0, 1, 1 << 31, u32::MAX].map(u32::to_le_bytes).concat();
        resources.buffers.insert(Binding::new(0, 0), edges);
        resources.buffers.insert(Binding::new(0, 4), vec![0; 4]);
    })
}

fn division() -> UnsignedOperators {
    UnsignedOperators::default().with_division(true)
}

#[test]
fn comparisons_with_zero() {
    assert_pass!(UnsignedOperators::default().with_equal_zero(true), with_edges(COMPARES));
}

#[test]
fn divisions() {
    assert_pass!(division(), with_edges(DIVIDES));
}

#[test]
fn the_binding_is_reported_only_if_the_uniform_is_added() {
    let given = Some(Binding::new(2, 7));
    assert_eq!(division().run(&mut parse(DIVIDES)), Ok(Some(Binding::new(0, 4))));
    assert_eq!(division().with_binding(given).run(&mut parse(DIVIDES)), Ok(given));
    let mut signed = parse("fn halve(n: i32) -> i32 { return n / 2; }");
    assert_eq!(division().run(&mut signed), Ok(None));
    assert_eq!(signed.global_count(), 0);
}

#[test]
fn a_taken_binding_is_refused() {
    let pass = division().with_binding(Some(Binding::new(0, 3)));
    assert_eq!(
        refusal(DIVIDES, pass.run(&mut parse(DIVIDES))),
        "the zero for divisions and `results` are both at @group(0) @binding(3) at `results`"
    );
}

#[test]
fn only_a_second_zero_is_refused() {
    let mut module = parse(DIVIDES);
    division().run(&mut module).unwrap();
    let error = division().run(&mut module).unwrap_err();
    assert_eq!(error.help(), Some("run `unsigned-operators` only once"));
    assert_eq!(UnsignedOperators::default().with_equal_zero(true).run(&mut module), Ok(None));
}

#[test]
fn with_every_switch_off_it_is_idle() {
    assert!(!UnsignedOperators::default().is_needed(&parse(DIVIDES)));
}
