//! Pairs of words as 64-bit atomics.

use chiaro_atomic_vec2u::AtomicVec2u;
use chiaro_testing::assert_pass;

#[test]
fn the_second_word_is_the_high_one() {
    assert_pass!(
        AtomicVec2u::default(),
        "enable atomic_vec2u_min_max;
        struct Bounds { tag: u32, ends: array<atomic<vec2u>, 2> }
        @group(0) @binding(0) var<storage, read_write> bounds: Bounds;
        fn lower(end: ptr<storage, atomic<vec2u>, read_write>, to: vec2u) { atomicStoreMin(end, to); }
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
            lower(&bounds.ends[0], vec2(900 - i, i));
            atomicStoreMax(&bounds.ends[1], vec2(9 - i, 900 + i));
        }"
    );
}
