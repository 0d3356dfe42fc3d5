//! Which copies are split.

use chiaro_split_access::SplitAccess;
use chiaro_testing::assert_pass;

const SHADER: &str = "
    struct Data { m: mat2x2f, list: array<u32, 12> }
    @group(0) @binding(0) var<storage, read_write> data: Data;
    @group(0) @binding(1) var<storage> source: Data;
    @compute @workgroup_size(1) fn main() { var copy = source; data = copy; }";

#[test]
fn arrays_and_structs() {
    assert_pass!(SplitAccess::default(), SHADER);
}

#[test]
fn matrices_too() {
    assert_pass!(SplitAccess::default().with_matrices(true), SHADER);
}
