//! Whole shaders, and single rules of the text.

use chiaro_ir::Binding;
use chiaro_lowering::Options as Shared;
use chiaro_msl_writer::{Options, Slots, Source, Version};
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
fn vectors_in_buffers_are_packed() {
    let source = include_str!("../../../../../examples/packed.wgsl");
    insta::assert_snapshot!(compile(source, Shared::default(), Options::default()).unwrap().text);
}

#[test]
fn drawing() {
    let output = compile(DRAWING, Shared::default(), Options::default()).unwrap();
    assert_eq!(output.buffer_sizes, [Binding::new(0, 1)]);
    assert_eq!(
        output.entry_points.iter().map(|it| it.buffer_sizes_slot).collect::<Vec<_>>(),
        [Some(2), None]
    );
    insta::assert_snapshot!(output.text);
}

#[test]
fn the_version_rises_unless_it_was_chosen() {
    let source = "enable subgroups; @fragment fn f() { let first = subgroupElect(); }";
    assert_eq!(
        compile(source, Shared::default(), Options::default()).unwrap().version,
        Version::new(2, 3)
    );
    assert_eq!(
        refusal(
            source,
            compile(
                source,
                Shared::default(),
                Options::default().with_version(Some(Version::new(2, 1)))
            )
        ),
        "`subgroupElect` needs Metal 2.3, but 2.1 was chosen at `subgroupElect()`"
    );
}

#[test]
fn colliding_slots_are_refused() {
    let source =
        "@group(0) @binding(3) var<uniform> a: f32; @group(1) @binding(3) var<uniform> b: f32;
        @fragment fn f() -> @location(0) f32 { return a + b; }";
    assert_eq!(
        refusal(
            source,
            compile(source, Shared::default(), Options::default().with_slots(Slots::Binding))
        ),
        "two variables have buffer slot 3 at `b`"
    );
}

#[test]
fn a_subgroup_size_is_refused() {
    let source = "enable subgroups, subgroup_size_control; @compute @workgroup_size(8) @subgroup_size(8) fn f() {}";
    assert_eq!(
        refusal(source, compile(source, Shared::default(), Options::default())),
        "Metal cannot express `@subgroup_size` at `f`"
    );
}

#[test]
fn line_directives_lead_back_to_the_source() {
    let source = "@fragment fn f() {\n  var a = 1;\n\n  a = 2;\n}";
    let options = Options::default().with_debug(Some(Source::new("dir\\f.wgsl", source)));
    let text = compile(source, Shared::default(), options).unwrap().text;
    assert!(
        text.contains("#line 2 \"dir/f.wgsl\"\n    int a = 1;\n#line 4 \"dir/f.wgsl\"\n    a = 2;"),
        "{text}"
    );
}
