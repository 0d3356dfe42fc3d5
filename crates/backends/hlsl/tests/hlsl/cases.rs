//! Options, refusals, and constructs that not every target has.

use chiaro_hlsl_writer::{Options, Version};
use chiaro_ir::Binding;
use chiaro_lowering::Options as Shared;

use crate::{compile, show};

#[track_caller]
fn refused(source: &str, options: Options) -> String {
    chiaro_testing::refusal(source, compile(source, Shared::default(), options))
}

#[test]
fn pixel_local_memory_is_an_ordered_texture() {
    let source = "enable chromium_experimental_pixel_local;
        struct Pixel { count: u32 }
        var<pixel_local> pixel: Pixel;
        @fragment fn f() { pixel.count += 1; }";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn a_subgroup_size() {
    let source = "enable subgroups, subgroup_size_control;
        @compute @workgroup_size(16, 1, 64) @subgroup_size(16) fn f() {}";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn options_place_the_added_buffers() {
    let source = "var<immediate> scale: f32;
        @vertex fn f(@builtin(vertex_index) at: u32) -> @builtin(position) vec4f {
            return vec4(f32(at) * scale);
        }";
    insta::assert_snapshot!(show(
        source,
        Options::default()
            .with_draw_parameters(Some(Binding::new(2, 3)))
            .with_immediates(Some(Binding::new(4, 5)))
    ));
}

#[test]
fn a_depth_mode_gives_way_to_the_position() {
    let source = "
        @fragment fn less(@location(0) z: f32) -> @builtin(frag_depth, less) f32 { return z; }
        @fragment fn greater() -> @builtin(frag_depth, greater) f32 { return 1; }
        @fragment fn placed(@builtin(position) p: vec4f) -> @builtin(frag_depth, less) f32 {
            return p.z;
        }";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn only_some_formats_can_be_loaded_everywhere() {
    let source = "@group(0) @binding(0) var t: texture_storage_2d<rgba8unorm, read_write>;
        @compute @workgroup_size(1) fn f() { textureStore(t, vec2(0), textureLoad(t, vec2(1))); }";
    assert!(show(source, Options::default()).contains("TypedUAVLoadAdditionalFormats"));
}

#[test]
fn the_other_stage_may_raise_the_shader_model() {
    let mut output = compile("@fragment fn f() {}", Shared::default(), Options::default()).unwrap();
    output.raise_version(Version::new(6, 2));
    assert_eq!(output.requirements.entry_points[0].compiler_arguments[1], "ps_6_2");
}

#[test]
fn what_direct3d_lacks_is_refused() {
    let workgroup = "a workgroup of over 1,024 invocations, or over 64 deep at `f`";
    for (source, what) in [
        ("@compute @workgroup_size(1025) fn f() {}", workgroup),
        ("@compute @workgroup_size(1, 1, 65) fn f() {}", workgroup),
        (
            "enable subgroups, subgroup_size_control;
            @compute @workgroup_size(2) @subgroup_size(2) fn f() {}",
            "a subgroup size outside 4 to 128 at `f`",
        ),
        (
            "struct Out { @location(8) color: f32 } @fragment fn f() -> Out { return Out(); }",
            "more than 8 colour attachments at `color`",
        ),
        (
            "@group(0) @binding(0) var<uniform> rows: array<vec4f, 4097>;
            @fragment fn f() -> @location(0) vec4f { return rows[0]; }",
            "a uniform buffer of more than 65,536 bytes at `rows`",
        ),
    ] {
        assert_eq!(refused(source, Options::default()), format!("HLSL cannot express {what}"));
    }
}

#[test]
fn immediate_data_needs_a_free_register() {
    let source = "var<immediate> a: f32; @group(0) @binding(0) var<uniform> b: f32;
        @fragment fn f() -> @location(0) f32 { return a + b; }";
    assert_eq!(
        refused(source, Options::default().with_immediates(Some(Binding::new(0, 0)))),
        "the immediate data and `b` are both at @group(0) @binding(0) at `b`"
    );
}
