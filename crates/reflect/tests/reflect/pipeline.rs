//! A vertex and a fragment shader together.

use chiaro_ir::Diagnostic;
use chiaro_reflect::Pipeline;

use crate::parse;

fn pipeline(vertex: &str, fragment: &str) -> Result<Pipeline, Diagnostic> {
    let modules = [vertex, fragment].map(parse);
    let [vertex, fragment] = modules.each_ref().map(|it| (it, it.functions().next().unwrap()));
    chiaro_reflect::pipeline(vertex, fragment)
}

#[test]
fn layouts_are_merged_to_suit_both_stages() {
    let vertex = "@group(0) @binding(0) var<uniform> small: f32;
        @group(0) @binding(1) var t: texture_2d<f32>;
        @group(0) @binding(2) var s: sampler;
        @group(0) @binding(3) var ids: texture_2d<u32>;
        @vertex fn place() -> @builtin(position) vec4f {
            return textureLoad(t, vec2(0), 0) * small + vec4f(textureGather(0, ids, s, vec2(0)));
        }";
    let fragment = "@group(0) @binding(0) var<uniform> large: vec4f;
        @group(0) @binding(1) var t: texture_2d<f32>;
        @group(0) @binding(2) var s: sampler;
        @group(1) @binding(0) var<storage> own: f32;
        var<immediate> gain: f32;
        @fragment fn paint() -> @location(0) vec4f {
            return textureSample(t, s, large.xy) * own * gain;
        }";
    let pipeline = pipeline(vertex, fragment).unwrap();
    assert_eq!((&*pipeline.vertex, &*pipeline.fragment), ("place", "paint"));
    assert_eq!(pipeline.immediate_size, 4);
    let lines = pipeline.bindings.iter().map(|it| serde_json::to_string(it).unwrap() + "\n");
    insta::assert_snapshot!(String::from_iter(lines));
}

#[test]
fn stages_that_do_not_fit_are_refused() {
    let vertex = "struct Out { @builtin(position) p: vec4f, @location(0) x: f32 }
        @group(0) @binding(0) var<uniform> a: f32;
        @vertex fn place() -> Out { return Out(vec4(a), a); }";
    assert!(pipeline(vertex, "@fragment fn f(@location(0) x: f32) {}").is_ok());
    let errors = [
        "fn f() {}",
        "@fragment fn f(@location(1) x: f32) {}",
        "@fragment fn f(@location(0) x: vec2f) {}",
        "@fragment fn f(@location(0) @interpolate(linear) x: f32) {}",
        "@group(0) @binding(0) var<storage, read_write> b: f32; @fragment fn f() { b = 1; }",
        "@group(0) @binding(0) var b: sampler; @fragment fn f() { _ = b; }",
    ]
    .map(|fragment| {
        let error = pipeline(vertex, fragment).unwrap_err();
        format!("{} at `{}` {:?}", error.message(), &fragment[error.span().range()], error.notes())
    });
    insta::assert_snapshot!(errors.join("\n"));
}
