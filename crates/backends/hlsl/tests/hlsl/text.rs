//! Whole shaders, and single rules of the text.

use chiaro_hlsl_writer::{Options, Version};
use chiaro_ir::Binding;
use chiaro_lowering::Options as Shared;
use chiaro_testing::refusal;
use chiaro_testing::shaders::{DRAWING, STATEMENTS};

use crate::compile;

#[test]
fn statements() {
    insta::assert_snapshot!(
        compile(STATEMENTS, Shared::default(), Options::default()).unwrap().text
    );
}

#[test]
fn drawing() {
    let output = compile(DRAWING, Shared::default(), Options::default()).unwrap();
    assert_eq!(output.draw_parameters, Some(Binding::new(1000, 0)));
    insta::assert_snapshot!(output.text);
}

#[test]
fn outputs_that_the_fragment_shader_lacks_are_dropped() {
    let options =
        Options::default().with_fragment_inputs(Some([1].into())).with_draws_start_at_zero(true);
    let output =
        compile(DRAWING, Shared::default().with_entry_point(Some("place".into())), options)
            .unwrap();
    assert!(output.text.contains("TEXCOORD1") && !output.text.contains("TEXCOORD0"));
    assert_eq!(output.draw_parameters, None);
}

#[test]
fn the_shader_model_rises_unless_it_was_chosen() {
    let source = "enable f16; @fragment fn f() { var x: f16; }";
    let output = compile(source, Shared::default(), Options::default()).unwrap();
    assert_eq!(
        output.dxc_arguments(&output.entry_points[0]),
        ["-T", "ps_6_2", "-E", "f", "-enable-16bit-types"]
    );
    assert_eq!(
        refusal(
            source,
            compile(
                source,
                Shared::default(),
                Options::default().with_shader_model(Some(Version::new(6, 0)))
            )
        ),
        "`f16` needs shader model 6.2, but 6.0 was chosen at `x`"
    );
}

#[test]
fn a_color_input_is_refused() {
    let source =
        "enable chromium_experimental_framebuffer_fetch; @fragment fn f(@color(0) old: vec4f) {}";
    assert_eq!(
        refusal(source, compile(source, Shared::default(), Options::default())),
        "HLSL cannot express `@color` at `old`"
    );
}

#[test]
fn types_that_hlsl_spells_alike_share_a_helper() {
    let source = include_str!("../../../../../tests/reports/textures-spelled-alike.wgsl");
    let text = compile(source, Shared::default(), Options::default()).unwrap().text;
    let mut heads: Vec<_> = text.lines().filter(|it| it.starts_with("uint4 wgsl_dim")).collect();
    let count = heads.len();
    heads.sort_unstable();
    heads.dedup();
    assert_eq!((count, heads.len()), (6, 6), "{text}");
}
