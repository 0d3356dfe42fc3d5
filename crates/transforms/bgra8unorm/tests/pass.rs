//! Texels keep their channels when the format changes.

use chiaro_bgra8unorm::Bgra8Unorm;
use chiaro_testing::{Check, assert_pass};

#[test]
fn loads_stores_and_parameters() {
    let shader = "
        @group(0) @binding(0) var frame: texture_storage_2d<bgra8unorm, read_write>;
        fn redden(t: texture_storage_2d<bgra8unorm, read_write>) { textureStore(t, vec2(1), textureLoad(t, vec2(0)) + vec4(0.5, 0, 0, 0)); }
        @compute @workgroup_size(1) fn main() { redden(frame); }";
    assert_pass!(Bgra8Unorm::default(), Check::from(shader).without_running());
}

#[test]
fn other_formats_are_left_alone() {
    let shader = "
        @group(0) @binding(0) var frame: texture_storage_2d<bgra8unorm, write>;
        @group(0) @binding(1) var depth: texture_storage_2d<r32float, read_write>;
        @compute @workgroup_size(1) fn main() {
            textureStore(depth, textureDimensions(frame) / 2, textureLoad(depth, vec2(0)));
        }";
    let ir = Check::from(shader).without_running().run(&Bgra8Unorm::default());
    assert!(!ir.contains("swizzle") && !ir.contains("bgra") && ir.contains("r32float"), "{ir}");
}

#[test]
fn the_elements_of_a_binding_array() {
    let shader = "// dialect: wgpu
        enable wgpu_binding_array;
        @group(0) @binding(0) var frames: binding_array<texture_storage_2d<bgra8unorm, write>, 2>;
        fn paint(i: u32, color: vec4f) { textureStore(frames[i], vec2(0), color); }";
    assert_pass!(Bgra8Unorm::default(), Check::from(shader).without_running());
}
