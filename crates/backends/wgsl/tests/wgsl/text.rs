//! Whole shaders, and single rules of the text.

use chiaro_c_like::Source;
use chiaro_lowering::Options as Shared;
use chiaro_testing::refusal;
use chiaro_testing::shaders::{DRAWING, STATEMENTS};
use chiaro_wgsl_writer::Options;

use crate::compile;

#[test]
fn statements() {
    insta::assert_snapshot!(
        compile(STATEMENTS, Shared::default(), Options::default()).unwrap().text
    );
}

fn minified(source: &str) -> String {
    let text =
        compile(source, Shared::default(), Options::default().with_minify(true)).unwrap().text;
    chiaro_testing::parse(&text);
    text
}

#[test]
fn drawing() {
    insta::assert_snapshot!(
        compile(DRAWING, Shared::default(), Options::default()).unwrap().text + &minified(DRAWING)
    );
}

#[test]
fn minifying_keeps_what_the_host_sees() {
    let source = "override size = 4u; @group(0) @binding(0) var<uniform> unread: f32; var<private> idle: f32;
        fn uncalled() { idle = 1; }
        @compute @workgroup_size(size) fn step() { let dead = idle; return; _ = unread; }";
    assert_eq!(
        minified(source),
        "override size:u32=4u;@group(0)@binding(0)var<uniform>unread:f32;\
         @compute@workgroup_size(size)fn step(){_=&unread;return;}\n"
    );
}

#[test]
fn overrides_stay_unless_they_have_values() {
    let source = "override size: u32; @compute @workgroup_size(size * 2) fn f() {}";
    let text = |shared| compile(source, shared, Options::default()).unwrap().text;
    assert!(text(Shared::default()).contains("@workgroup_size(size * 2u)"));
    assert_eq!(
        text(Shared::default().with_override("size", 4)),
        "@compute @workgroup_size(8)\nfn f() {\n}\n"
    );
}

#[test]
fn comparisons_in_a_list_are_no_template() {
    assert!(
        minified(
            "@fragment fn f(@location(0) x: f32) { if all(vec2((x < 1), x > 2)) { discard; } }"
        )
        .contains("((a<1.0),a>2.0)")
    );
}

#[test]
fn what_only_the_ir_has_is_shown_on_request() {
    let source = "var %p: ptr<workgroup, packed_vec3<f32>>\nfn $f() {\n}\n";
    assert!(
        refusal(source, compile(source, Shared::default(), Options::default()))
            .starts_with("`wgsl` cannot follow `packed-vec3`")
    );
    let shown = compile(source, Shared::default(), Options::default().with_show_ir_features(true));
    assert!(shown.unwrap().text.contains("var<workgroup> p: packed_vec3<f32>;"));
}

#[test]
fn a_long_override_expression_stays_flat() {
    let sum = "o".to_owned() + &" + o * o - (o - o)".repeat(2000);
    let source =
        format!("override o: i32; override all: bool = {sum} > 0{};", " && o == 1".repeat(20));
    let text = compile(&source, Shared::default(), Options::default()).unwrap().text;
    assert_eq!(
        text.trim_end().replace("(o == 1)", "o == 1"),
        format!("override o: i32;\noverride all: bool = ({sum}) > 0{};", " && o == 1".repeat(20))
    );
}

#[test]
fn overrides_without_values_stay_beside_those_with_one() {
    let source = "override a: u32; @id(7) override b = a * 2; override idle = 1.5; override on: bool;
        override either = (a > 9 || on) && (on || a > 1); override never = a == 0 && b / (a - 4) > 1;
        var<workgroup> fixed: array<u32, a + 1>; var<workgroup> open: array<u32, b * a>;
        @compute @workgroup_size(a, b) fn f() { if either || never { open[a] = fixed[a] + b / a; } }";
    let given =
        |a: u32| compile(source, Shared::default().with_override("a", a), Options::default());
    let text = given(4).unwrap().text;
    chiaro_testing::parse(&text);
    insta::assert_snapshot!(text);
    assert!(refusal(source, given(0)).starts_with("a workgroup size must be positive"));
    let source = "override a: u32; override b: u32; @compute @workgroup_size(b / a) fn f() {}";
    let zero = compile(source, Shared::default().with_override("a", 0), Options::default());
    assert!(refusal(source, zero).ends_with("at `b / a`"));
}

#[test]
fn comments_lead_back_to_the_source_unless_the_text_is_minified() {
    let source = "@fragment fn f() {\n  var a = 1;\n\n  a = 2;\n}";
    let options = Options::default().with_line_comments(Some(Source::new("f.wgsl", source)));
    let text = |options| compile(source, Shared::default(), options).unwrap().text;
    let commented = text(options.clone());
    assert!(commented.contains("// #line 4 \"f.wgsl\"\n    a = 2;"), "{commented}");
    assert_eq!(text(options.with_minify(true)), minified(source));
}
