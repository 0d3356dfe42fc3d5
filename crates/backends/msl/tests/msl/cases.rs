//! Options, refusals, and constructs that not every target has.

use chiaro_ir::Diagnostic;
use chiaro_lowering::Options as Shared;
use chiaro_msl_writer::{Options, Output, Slots, Version};
use chiaro_testing::parse;
use chiaro_testing::shaders::{FRAGMENT, VERTEX};
use chiaro_transform::Pipeline;

use crate::{compile, show};

#[track_caller]
pub(crate) fn refused(source: &str, options: Options) -> String {
    chiaro_testing::refusal(source, compile(source, Shared::default(), options))
}

pub(crate) fn compile_stage(
    source: &str,
    partner: &str,
    options: Options,
) -> Result<Output, Diagnostic> {
    let (module, partner) = (parse(source), parse(partner));
    let (shared, mut pipeline) = (Shared::default(), Pipeline::new());
    chiaro_msl_writer::compile_stage(module, Some(&partner), &shared, &options, &mut pipeline)
}

#[test]
fn attachments_are_read() {
    let source = "enable chromium_experimental_framebuffer_fetch;
        @fragment fn f(@color(0) old: vec4f, @color(1) id: u32) -> @location(0) vec2f {
            return old.xy * f32(id);
        }";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn gradients_of_a_cube() {
    let source =
        "@group(0) @binding(0) var s: sampler; @group(0) @binding(1) var t: texture_cube<f32>;
        @fragment fn f(@location(0) p: vec3f) -> @location(0) vec4f {
            return textureSampleGrad(t, s, p, p, p);
        }";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn options_choose_the_slots_and_a_point_size() {
    let options = Options::default().with_slots(Slots::Binding).with_point_size(true);
    insta::assert_snapshot!(show(VERTEX, options));
}

#[test]
fn a_depth_mode_is_an_attribute() {
    for mode in ["less", "greater"] {
        let source = "@fragment fn f() -> @builtin(frag_depth, MODE) f32 { return 0.5; }"
            .replace("MODE", mode);
        assert!(show(&source, Options::default()).contains(&format!("[[depth({mode})]]")));
    }
}

#[test]
fn the_stages_of_a_pipeline_share_their_slots() {
    let mut vertex = compile_stage(VERTEX, FRAGMENT, Options::default()).unwrap();
    let fragment = &compile_stage(FRAGMENT, VERTEX, Options::default()).unwrap().entry_points[0];
    assert_eq!(vertex.entry_points[0].resources[0].slot, 0);
    assert_eq!((fragment.resources[0].slot, fragment.immediates_slot), (1, Some(2)));
    vertex.raise_version(Version::new(2, 3));
    assert_eq!(vertex.requirements.version.as_deref(), Some("2.3"));
}

#[test]
fn a_constant_that_would_repeat_too_much_is_built_by_a_function() {
    let mut source = format!("const c0 = array({});", "1u, 2u, ".repeat(40));
    for level in 1..=12 {
        source += &format!("const c{level} = array(c{0}, c{0});", level - 1);
    }
    source += &format!(
        "@fragment fn f(@location(0) @interpolate(flat) i: u32) -> @location(0) u32 {{
            return c12{};
        }}",
        "[i]".repeat(13)
    );
    let text = show(&source, Options::default());
    assert!(text.contains("{{wgsl_constant"), "{text}");
    assert!(text.len() < 10_000, "{}", text.len());
}

#[test]
fn what_metal_lacks_is_refused() {
    let far =
        "@group(0) @binding(31) var<uniform> a: f32; @fragment fn f() { if a > 0 { discard; } }";
    assert_eq!(
        refused(far, Options::default().with_slots(Slots::Binding)),
        "this needs buffer slot 31 at `a`"
    );
    assert_eq!(
        refused("", Options::default().with_version(Some(Version::new(2, 0)))),
        "Metal 2.0 was chosen, but the oldest that can be written is 2.1 at ``"
    );
    let huge = "var<workgroup> a: array<u32, 800000000>; var<workgroup> b: array<u32, 800000000>;
        @compute @workgroup_size(1) fn f() { a[0] = b[0]; }";
    assert_eq!(refused(huge, Options::default()), "the workgroup variables take over 4 GiB at `f`");
}
