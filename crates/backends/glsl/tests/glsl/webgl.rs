//! GLSL ES 3.00, for WebGL 2.

use chiaro_glsl_writer::{Options, Output, Version};
use chiaro_ir::Stage;
use chiaro_lowering::Options as Shared;

use crate::{compile, show_entry};

fn webgl() -> Options {
    Options::default().with_version(Some(Version::Es300))
}

fn entry(name: &str) -> Shared {
    Shared::default().with_entry_point(Some(name.into()))
}

#[track_caller]
fn text(source: &str) -> String {
    compile(source, Shared::default(), webgl()).unwrap().text
}

const PAIR: &str = "
    @group(0) @binding(0) var<uniform> scales: array<array<vec4f, 2>, 2>;
    @group(1) @binding(0) var image: texture_2d<f32>;
    @group(1) @binding(1) var linear: sampler;
    var<immediate> tint: vec4f;
    struct Between {
        @builtin(position) @invariant at: vec4f,
        @location(3) @interpolate(flat, either) level: u32,
        @location(1) @interpolate(perspective, centroid) uv: vec2f,
    }
    @vertex fn place(@location(2) at: vec4f, @builtin(instance_index) i: u32) -> Between {
        return Between(at * scales[i][1], i, at.xy);
    }
    @fragment fn paint(in: Between) -> @location(0) vec4f {
        var color = textureSample(image, linear, in.uv) * tint * scales[0][0];
        color[in.level] = textureLoad(image, vec2i(in.at.xy), in.level).x;
        return color;
    }";

#[test]
fn the_text_has_no_slots() {
    let stages = ["place", "paint"].map(|name| show_entry(PAIR, entry(name), webgl()));
    insta::assert_snapshot!(stages.join("\n"));
}

#[test]
fn each_resource_has_a_name_in_es_300_alone() {
    let names = |name, options| {
        let Output { text, requirements, .. } = compile(PAIR, entry(name), options).unwrap();
        let resources = requirements.entry_points[0].resources.iter();
        let names: Vec<_> = resources.filter_map(|it| it.name.clone()).collect();
        assert!(names.iter().all(|name| text.contains(&format!(" {name}"))), "{text}");
        names.join(" ")
    };
    assert_eq!(names("place", webgl()), "wgsl_vertex_uniform0 wgsl_vertex_uniform2");
    assert_eq!(
        names("paint", webgl()),
        "wgsl_fragment_uniform0 wgsl_fragment_uniform1 wgsl_f1_image wgsl_f1_image \
         wgsl_f0_image wgsl_f0_image wgsl_f0_image_count"
    );
    assert_eq!(names("place", Options::default()), "");
}

#[test]
fn the_names_of_webgl_are_reserved_there_alone() {
    for name in ["webgl_a", "_webgl_a", "wgsl_a", "gl_a", "texture"] {
        let source = format!("var<private> {name} = 1; @fragment fn f() {{ {name} = 2; }}");
        assert!(!text(&source).contains(&format!(" {name} ")), "{name}");
        let other = compile(&source, Shared::default(), Options::default()).unwrap();
        assert_eq!(other.text.contains(&format!(" {name} ")), name.contains("webgl"), "{name}");
    }
}

#[test]
fn no_comma_stands_beside_an_array_or_a_call_without_a_result() {
    let head = |updates: &str| {
        let text = text(&format!(
            "var<private> a: array<i32, 2>; var<private> b: array<i32, 2>; fn step() {{ b[0]++; }}
            @fragment fn f() {{
                var i = 0;
                loop {{ if i < 4 {{}} else {{ break; }} a[1] = i; continuing {{ i++; {updates} }} }}
            }}"
        ));
        text.lines().any(|line| line.contains("for (") && line.contains(", "))
    };
    assert!(head("b[1] = i;"));
    assert!(!head("step();"));
    assert!(!head("b = a;"));
}

#[test]
fn a_module_without_an_entry_point_is_a_fragment_shader() {
    let output = compile("", Shared::default(), webgl()).unwrap();
    assert_eq!(output.stage, Stage::Fragment);
    assert!(!output.text.contains("local_size"));
}

/// Declares `S1` to `S5`, each of which holds the one before.
const NESTED: &str = "struct S1 { a: vec4f } struct S2 { a: S1 } struct S3 { a: S2 }
    struct S4 { a: S3 } struct S5 { a: S4 }";

#[test]
fn what_it_lacks_is_refused() {
    let using = |declaration: &str, value: &str| {
        format!(
            "@group(0) @binding(0) {declaration}; @group(0) @binding(1) var s: sampler;
            @fragment fn f() {{ let x = {value}; }} {NESTED}"
        )
    };
    text(&using("var<uniform> u: S4", "u.a"));
    text(&using("var<uniform> u: array<S3, 2>", "u[1]"));
    let sources = [
        "@compute @workgroup_size(1) fn f() {}".into(),
        using("var<storage> b: u32", "b"),
        using("var t: texture_storage_2d<r32uint, read>", "textureDimensions(t)"),
        using("var t: texture_multisampled_2d<f32>", "textureDimensions(t)"),
        using("var t: texture_cube_array<f32>", "textureDimensions(t)"),
        using("var t: texture_2d<f32>", "textureGather(0, t, s, vec2(0))"),
        using("var<uniform> u: S5", "u.a"),
        using("var<uniform> u: array<S4, 2>", "u[1]"),
        using("var<uniform> u: array<array<S3, 2>, 2>", "u[1]"),
        format!("enable f16; {}", using("var<uniform> u: vec4h", "u")),
        "enable subgroups; @fragment fn f() { let x = subgroupAdd(1); }".into(),
        "enable subgroups; @fragment fn f(@builtin(subgroup_size) x: u32) {}".into(),
        "enable chromium_experimental_framebuffer_fetch; @fragment fn f(@color(0) x: vec4f) {}"
            .into(),
        "enable primitive_index; @fragment fn f(@builtin(primitive_index) x: u32) {}".into(),
        "// dialect: wgpu\n@fragment @early_depth_test(force) fn f() {}".into(),
    ];
    let refusals = sources.map(|source: String| {
        chiaro_testing::refusal(&source, compile(&source, Shared::default(), webgl()))
    });
    insta::assert_snapshot!(refusals.join("\n"));
}
