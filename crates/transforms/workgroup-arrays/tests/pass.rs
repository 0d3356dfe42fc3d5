//! The flat arrays hold the same values, in no more memory, and under the same bounds checks.

use chiaro_ir::{AddressSpace, Module};
use chiaro_robustness::Robustness;
use chiaro_testing::{Check, Hazard, assert_pass, parse};
use chiaro_workgroup_arrays::{Transform, WorkgroupArrays};

fn pass() -> WorkgroupArrays {
    WorkgroupArrays::default().with_flatten(true)
}

const BINS: &str = "struct Bin { sum: vec2f, weight: f32, count: atomic<u32> }
    @group(0) @binding(0) var<storage, read_write> result: vec4f;
    var<workgroup> bins: array<Bin, 8>;
    fn fill(bin: ptr<workgroup, Bin>) { bin.sum = result.zw; atomicAdd(&bin.count, 3); }
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
      _ = &bins;
      fill(&bins[id.x]);
      bins[0].weight = 7;
      let count = workgroupUniformLoad(&bins[1].count);
      result += vec4(workgroupUniformLoad(&bins[1].sum), bins[id.x].weight, f32(count));
    }";

#[test]
fn scalars_and_atomics_lie_apart() {
    assert_pass!(pass(), BINS);
}

/// Copies of small and large composites, and accesses at indices both in and out of range.
const NESTED: &str = "enable f16;
    struct Inner { h: vec3h, @size(32) m: mat3x2f, n: i32 }
    struct Outer { first: f32, inners: array<Inner, 3>, grid: array<array<vec3f, 3>, 10>, last: u32 }
    @group(0) @binding(0) var<storage, read_write> data: array<Outer, 2>;
    var<workgroup> outers: array<Outer, 2>;
    var<workgroup> flags: vec3<bool>;
    var<workgroup> turn: mat2x3f;
    @compute @workgroup_size(1) fn main() {
      outers = data;
      for (var i = -1; i < 5; i++) {
        outers[i].inners[i].m[i][i] += 100;
        outers[0].inners[i].h[i] += 1;
        outers[0].grid[i][i + 1] += outers[1].grid[9 - i][i].zxy;
        flags[i] = !flags[i];
        turn[i] += outers[i].grid[i][0] + vec3f(flags);
      }
      outers[1].inners[0] = outers[0].inners[2];
      outers[0].inners[1].m = transpose(turn);
      data = workgroupUniformLoad(&outers);
    }";

#[test]
fn an_index_stays_inside_its_own_array_in_either_order() {
    let check = Check::from(NESTED).removing(Hazard::Index);
    let checks = |module: &mut Module| Robustness::default().run(module).map(drop);
    let clamps = |module: Module| module.to_string().matches("= min").count();
    check.run_with(|module| pass().run(module).and_then(|()| checks(module)));
    let flat = check.run_with(|module| checks(module).and_then(|()| pass().run(module)));
    assert_eq!(clamps(flat), clamps(check.run_with(checks)), "no index is clamped twice");
}

#[test]
fn only_flat_arrays_are_left_and_they_have_no_padding() {
    let after = Check::from(NESTED).run_with(|module| pass().run(module));
    let types = after.globals().map(|global| after.global_type(global));
    let variables = types.filter(|ty| ty.space() == Some(AddressSpace::Workgroup));
    let inner = 3 * 2 + 6 * 4 + 4;
    let outer = 4 + 3 * inner + 90 * 4 + 4;
    assert_eq!(variables.map(|ty| after.types.size(ty)).sum::<u32>(), 2 * outer + 3 * 4 + 6 * 4);
    assert!(!pass().is_needed(&after));
}

const FLAT_OR_UNSIZED: &str = "override count = 4;
    var<workgroup> tile: array<vec2f, count>;
    var<workgroup> plain: array<f32, 4>;
    var<workgroup> counts: array<atomic<u32>, 4>;
    var<workgroup> one: f32;";

#[test]
fn it_is_idle_without_its_switch_or_a_composite_of_known_size() {
    assert!(!WorkgroupArrays::default().is_needed(&parse(BINS)));
    assert!(!pass().is_needed(&parse(FLAT_OR_UNSIZED)));
}

#[test]
fn one_function_may_serve_a_flattened_variable_and_one_that_stays() {
    let source = format!(
        "{FLAT_OR_UNSIZED}
        @group(0) @binding(0) var<storage, read_write> result: vec2f;
        var<workgroup> pair: vec2f;
        fn add(to: ptr<workgroup, vec2f>) {{ *to += result; }}
        @compute @workgroup_size(1) fn main() {{
          add(&pair); add(&tile[3]); add(&tile[3]);
          result = pair * tile[3];
        }}"
    );
    let ir = Check::from(&*source).run(&pass());
    assert!(ir.contains("%pair: ptr<workgroup, array<f32, 2>>"), "{ir}");
    assert!(ir.contains("%tile: ptr<workgroup, array<vec2<f32>, %count>>"), "{ir}");
}
