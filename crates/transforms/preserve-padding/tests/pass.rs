//! No store may touch padding after the pass.

use chiaro_preserve_padding::PreservePadding;
use chiaro_testing::{Check, Hazard, assert_pass};

#[test]
fn small_types_inline_and_long_arrays_in_a_loop() {
    let shader = "
        struct Dense { a: u32, b: u32 }
        struct Sparse { dense: Dense, m: mat2x3f }
        struct Data { one: Sparse, many: array<vec3u, 20> }
        @group(0) @binding(0) var<storage, read_write> data: Data;
        @group(0) @binding(1) var<storage> source: Data;
        @compute @workgroup_size(1) fn main() { data.one = source.one; data.many = source.many; }";
    assert_pass!(PreservePadding::default(), Check::from(shader).removing(Hazard::PaddingStore));
}
