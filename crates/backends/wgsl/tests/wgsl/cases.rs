//! Options, refusals, and constructs that not every target has.

use chiaro_lowering::Options as Shared;
use chiaro_testing::shaders::CONSTRUCTS;
use chiaro_testing::{parse, refusal};
use chiaro_transform::Pipeline;
use chiaro_wgsl_writer::Options;

use crate::{compile, show};

#[test]
fn extensions() {
    let source = "enable chromium_experimental_pixel_local;
        enable subgroups, subgroup_size_control;
        diagnostic(off, derivative_uniformity);
        struct Pixel { count: u32 }
        var<pixel_local> pixel: Pixel;
        @fragment fn f(@location(0) old: f32) -> @builtin(frag_depth, less) f32 {
            if old > 0 { return dpdx(old); }
            return f32(pixel.count);
        }
        @compute @workgroup_size(8) @subgroup_size(8) fn g() {}";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn untyped_buffers() {
    let source = "@group(0) @binding(0) var<storage, read_write> bytes: buffer<64>;
        @group(0) @binding(3000000000u) var<storage> open: buffer;
        fn clear(p: ptr<storage, buffer, read_write>) { *bufferView<u32>(p, 4) = bufferLength(&open); }
        @compute @workgroup_size(1) fn f() { clear(&bytes); }";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn results_of_builtin_functions() {
    let source = "@fragment fn f(@location(0) @interpolate(flat) i: u32) -> @location(0) f32 {
            var parts = modf(1.5f);
            var split = frexp(6.0f);
            var no_parts = modf(0.0f);
            var no_split = frexp(0.0f);
            var several = array(modf(2.5f), modf(3.5f));
            return parts.whole + split.fract + no_parts.fract + no_split.fract + several[i].whole;
        }";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn names_of_wgsl_that_the_text_needs() {
    let source = "alias Pair = vec2<f32>;
        @fragment fn vec2f(@location(0) p: Pair) -> @location(0) f32 { let f32 = p.x; return f32; }";
    insta::assert_snapshot!(show(source, Options::default()));
}

#[test]
fn minified_text_is_valid_and_shorter() {
    for &(name, source) in CONSTRUCTS {
        let minified = show(source, Options::default().with_minify(true));
        assert!(minified.len() < source.len(), "{name}");
    }
}

#[test]
fn a_storage_format_may_need_a_feature() {
    for (texture, expected) in [
        ("r32float, read_write", None),
        ("rg32uint, write", None),
        ("r8unorm, write", Some("texture-formats-tier1")),
        ("rgba8unorm, read_write", Some("texture-formats-tier2")),
    ] {
        let source = format!("@group(0) @binding(0) var t: texture_storage_2d<{texture}>;");
        let output = compile(&source, Shared::default(), Options::default()).unwrap();
        assert_eq!(output.requirements.features.first().copied(), expected);
    }
}

#[test]
fn a_function_that_kills_still_returns() {
    let module = parse("fn $f() -> f32 {\n  kill\n}\n");
    let text = chiaro_wgsl_writer::print(&module, &Options::default()).unwrap().text;
    assert_eq!(text, "fn f() -> f32 {\n    discard;\n    return f32();\n}\n");
}

#[test]
fn an_explicit_stride_is_refused_unless_it_is_to_be_shown() {
    let source = "var %a: ptr<private, array<f32, 2, stride 16>>\nfn $f() {\n}\n";
    let print = |options| chiaro_wgsl_writer::print(&parse(source), &options);
    assert!(
        refusal(source, print(Options::default()))
            .starts_with("WGSL cannot express an explicit stride")
    );
    let shown = print(Options::default().with_show_ir_features(true)).unwrap();
    assert!(shown.text.contains("array<f32, 2, stride 16>"));
}

#[test]
fn an_attachment_that_is_read_needs_its_extension() {
    let source =
        "enable chromium_experimental_framebuffer_fetch; @fragment fn f(@color(1) old: f32) {}";
    assert!(show(source, Options::default()).contains("fn f(@color(1) old: f32)"));
}

#[test]
fn names_from_other_languages_are_made_valid() {
    for (name, expected) in [("__x", "x_1"), ("a.b", "a_b_1"), ("a__b", "a__b"), ("été", "été")]
    {
        let mut module = parse("var<private> v: u32; @fragment fn f() { v++; }");
        let variable = module[module.globals().next().unwrap()].value;
        let interned = module.names.intern(name);
        module.set_name(variable, Some(interned));
        let (shared, options) = (Shared::default(), Options::default());
        let output = chiaro_wgsl_writer::compile(module, &shared, &options, &mut Pipeline::new());
        let text = output.unwrap().text;
        assert!(text.contains(&format!("var<private> {expected}: u32;")), "{text}");
    }
}
