//! Which variables move, and which stay.

use chiaro_localize_privates::LocalizePrivates;
use chiaro_testing::assert_pass;

#[test]
fn only_what_one_entry_point_alone_uses_moves() {
    assert_pass!(
        LocalizePrivates::default(),
        "@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
        var<private> count = 4u;
        var<private> table: array<vec2u, 2>;
        var<private> helped = 1u;
        var<private> passed: array<u32, 2>;
        var<private> common_to_both = 3u;
        fn bump(p: ptr<private, u32>) { *p += helped; }
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
            table[i].y = count + helped;
            bump(&passed[1]);
            out[i] = table[1].y + passed[1] + common_to_both;
        }
        @compute @workgroup_size(1) fn other() { out[3] = common_to_both; }"
    );
}
