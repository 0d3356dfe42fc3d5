//! Options, refusals, and constructs that not every target has.

use chiaro_glsl_writer::{Options, Output, Slots, Source, Version};
use chiaro_ir::{Diagnostic, TexelFormat};
use chiaro_lowering::Options as Shared;
use chiaro_testing::shaders::{FRAGMENT, VERTEX};
use chiaro_testing::{parse, refusal};
use chiaro_transform::Pipeline;

use crate::{compile, show};

#[track_caller]
fn refused(source: &str, options: Options) -> String {
    chiaro_testing::refusal(source, compile(source, Shared::default(), options))
}

fn compile_stage(source: &str, partner: &str, options: Options) -> Result<Output, Diagnostic> {
    let (module, partner) = (parse(source), parse(partner));
    let (shared, mut pipeline) = (Shared::default(), Pipeline::new());
    chiaro_glsl_writer::compile_stage(module, Some(&partner), &shared, &options, &mut pipeline)
}

fn in_version(version: Version) -> Options {
    Options::default().with_version(Some(version))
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
fn pixel_local_memory_on_the_desktop() {
    let source = "enable chromium_experimental_pixel_local;
        struct Pixel { count: u32 }
        var<pixel_local> pixel: Pixel;
        @fragment fn f() { pixel.count += 1; }";
    insta::assert_snapshot!(show(source, in_version(Version::Desktop450)));
}

#[test]
fn es_works_around_what_it_lacks() {
    let source =
        "@group(0) @binding(0) var s: sampler; @group(0) @binding(1) var row: texture_1d<f32>;
        @fragment fn f(@location(0) x: f32) -> @location(0) vec4f {
            return textureSample(row, s, x) + textureLoad(row, 1, 2);
        }";
    insta::assert_snapshot!(show(source, in_version(Version::Es310)));
}

#[test]
fn nested_structs_are_padded_for_std140() {
    let source = "struct Inner { a: f32, @align(64) b: f32 }
        struct Outer { first: Inner, @size(40) c: f32, d: f32, rest: array<Inner, 2> }
        @group(0) @binding(0) var<uniform> outer: Outer;
        @fragment fn f() -> @location(0) f32 { return outer.first.b + outer.rest[1].a + outer.d; }";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn options_choose_the_slots_the_clip_space_and_line_directives() {
    let options = Options::default().with_slots(Slots::Binding).with_keep_clip_space(true);
    let options = options.with_debug(Some(Source::new("place.wgsl", VERTEX)));
    insta::assert_snapshot!(show(VERTEX, options));
}

#[test]
fn a_module_without_entry_points_is_an_empty_compute_shader() {
    let text = compile("", Shared::default(), Options::default()).unwrap().text;
    assert!(text.ends_with("layout(local_size_x = 1) in;\n\nvoid main() {}\n"), "{text}");
}

#[test]
fn only_the_desktop_has_a_depth_mode() {
    let source = "@fragment fn f() -> @builtin(frag_depth, less) f32 { return 0.5; }";
    assert!(show(source, in_version(Version::Desktop450)).contains("layout(depth_less) out float"));
    assert!(!show(source, Options::default()).contains("depth_less"));
}

#[test]
fn formats_have_the_names_of_opengl() {
    let declaration = |format: &TexelFormat| {
        let source = format!(
            "// dialect: wgpu
            @group(0) @binding(0) var t: texture_storage_2d<{format}, write>;
            @compute @workgroup_size(1) fn f() {{ textureStore(t, vec2(0), vec4(1)); }}"
        );
        let Output { text, version, .. } =
            compile(&source, Shared::default(), Options::default()).unwrap();
        let line = text.lines().find(|line| line.starts_with("layout(binding")).unwrap();
        format!("{format}, {version:?}: {line}\n")
    };
    insta::assert_snapshot!(String::from_iter(TexelFormat::ALL.iter().map(declaration)));
}

#[test]
fn subgroup_functions_of_f16_need_an_extension() {
    let source = "enable f16, subgroups; @fragment fn f() { var x = subgroupAdd(1h); }";
    assert!(
        show(source, Options::default()).contains("GL_EXT_shader_subgroup_extended_types_float16")
    );
}

#[test]
fn the_stages_of_a_pipeline_share_their_slots() {
    let vertex = compile_stage(VERTEX, FRAGMENT, Options::default()).unwrap();
    let fragment = compile_stage(FRAGMENT, VERTEX, Options::default()).unwrap();
    assert_eq!(vertex.resources[0].slot, 0);
    assert_eq!((fragment.resources[0].slot, fragment.immediates_slot), (1, Some(2)));
    assert_eq!(
        refusal(
            VERTEX,
            compile_stage(VERTEX, FRAGMENT, Options::default().with_slots(Slots::Binding))
        ),
        "this and the other stage's resource at @group(1) @binding(1) would share slot 1 at `corner`"
    );
}

#[test]
fn what_glsl_lacks_is_refused() {
    for (source, what) in [
        (
            "enable subgroups, subgroup_size_control;
            @compute @workgroup_size(8) @subgroup_size(8) fn f() {}",
            "`@subgroup_size` at `f`",
        ),
        (
            "enable chromium_experimental_framebuffer_fetch;
            @fragment fn f(@color(0) old: u32) -> @location(0) f32 { return f32(old); }",
            "an attachment that is read as one type and written as another at `old`",
        ),
    ] {
        assert_eq!(refused(source, Options::default()), format!("GLSL cannot express {what}"));
    }
}
