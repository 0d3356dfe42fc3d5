//! What is removed, and what must stay.

use chiaro_dead_code::DeadCode;
use chiaro_testing::assert_pass;

#[test]
fn values_functions_and_variables_go_but_resources_stay_named() {
    let shader = "
        @group(0) @binding(0) var<uniform> power: f32;
        @group(0) @binding(1) var<storage, read_write> out: f32;
        @group(0) @binding(2) var<storage, read_write> late: f32;
        @group(0) @binding(3) var never: sampler;
        var<private> scale: f32;
        var<private> kept: f32;
        var<workgroup> tile: f32;
        fn scaled(x: f32) -> f32 { return x * scale; }
        fn bump() -> f32 { kept += 1; return kept; }
        @compute @workgroup_size(1) fn main() {
            let unused = 2 * (1 + power) + tile;
            var idle = 3;
            _ = bump();
            if kept > 0 { out = kept; return; out = 2; }
            return;
            late = scaled(2);
        }";
    assert_pass!(DeadCode::default(), shader);
}

#[test]
fn continuing_keeps_the_dead_code_that_it_names() {
    let shader = "
        var<private> n: u32;
        @compute @workgroup_size(1) fn main() {
            loop { break; let next = n + 1; continuing { n = next; } }
            loop { break; n = 7; }
        }";
    assert_pass!(DeadCode::default(), shader);
}

#[test]
fn a_volatile_load_stays() {
    let shader = "// dialect: wgpu
        @group(0) @binding(0) @volatile var<storage, read_write> watched: u32;
        @group(0) @binding(1) var<storage, read_write> plain: u32;
        fn poll(p: ptr<storage, u32, read_write>) { let passed = *p; }
        @compute @workgroup_size(1) fn main() { let kept = watched; let gone = plain; poll(&watched); }";
    assert_pass!(DeadCode::default(), shader);
}
