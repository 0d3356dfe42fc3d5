//! What changes in workgroup memory, and that other memory stays as it is.

use chiaro_testing::{Check, assert_pass, parse};
use chiaro_workgroup_memory::{Transform, WorkgroupMemory};

fn bools() -> WorkgroupMemory {
    WorkgroupMemory::default().with_bools(true)
}

const ATOMICS: &str = "@group(0) @binding(0) var<storage, read_write> total: atomic<i32>;
    var<workgroup> counts: array<atomic<i32>, 2>;
    var<workgroup> done: bool;
    @compute @workgroup_size(1) fn main() {
      atomicStore(&counts[1], -7);
      atomicStore(&total, atomicLoad(&counts[1]) + i32(done));
    }";

#[test]
fn atomic_stores() {
    assert_pass!(WorkgroupMemory::default().with_atomic_stores(true), ATOMICS);
}

#[test]
fn scalars_vectors_and_pointers() {
    let source = "override count = 2u;
        @group(0) @binding(0) var<storage, read_write> results: array<vec3u, 2>;
        var<workgroup> done: bool;
        var<workgroup> seen: array<vec3<bool>, count>;
        var<private> own: bool;
        fn flip(flag: ptr<workgroup, bool>) { *flag = !*flag; }
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
          seen[i] = vec3(i == 0, own, false);
          seen[i][i + 1] = true;
          if i == 0 { flip(&done); }
          if workgroupUniformLoad(&done) { workgroupBarrier(); results[i] = vec3u(seen[1 - i]); }
        }";
    assert_pass!(bools(), source);
}

fn copies(length: u32) -> String {
    format!(
        "struct Cell {{ weight: vec2f, flags: array<bool, {length}> }}
        @group(0) @binding(0) var<storage, read_write> result: vec4f;
        var<workgroup> cell: Cell;
        @compute @workgroup_size(1) fn main() {{
          var own = Cell();
          own.weight = result.zw;
          own.flags[1] = true;
          cell = own;
          let copy = workgroupUniformLoad(&cell);
          result = vec4(copy.weight, f32(copy.flags[0]), f32(copy.flags[1]));
        }}"
    )
}

#[test]
fn a_struct_is_copied_part_by_part() {
    assert_pass!(bools(), &*copies(2));
}

#[test]
fn a_large_struct_is_copied_by_a_function() {
    let ir = Check::from(&*copies(100)).run(&bools());
    assert!(ir.contains("fn $load_Cell(%source: ptr<workgroup, #Cell_words>)"), "{ir}");
    assert!(!ir.contains("ptr<workgroup, bool>"), "{ir}");
}

#[test]
fn it_is_idle_without_its_switches_or_such_memory() {
    assert!(!WorkgroupMemory::default().is_needed(&parse(ATOMICS)));
    let other = "var<workgroup> n: u32; var<private> done: bool;
        @group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
        fn f() { atomicStore(&total, n); }";
    assert!(!bools().with_atomic_stores(true).is_needed(&parse(other)));
}
