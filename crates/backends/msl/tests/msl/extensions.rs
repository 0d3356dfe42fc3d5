//! wgpu's extensions.

use chiaro_ir::Binding;
use chiaro_lowering::Options as Shared;
use chiaro_msl_writer::{Options, Output, ResourceClass, Version};
use chiaro_testing::refusal;
use chiaro_testing::shaders::{TASK, mesh};

use crate::cases::compile_stage;
use crate::{compile, show};

#[track_caller]
fn refused(source: &str, options: Options) -> String {
    let source = format!("// dialect: wgpu\n{source}");
    refusal(&source, compile(&source, Shared::default(), options))
}

#[test]
fn cases() {
    macro_rules! cases {
        ($($name:literal)*) => {
            [$(($name, include_str!(concat!("../../../../../tests/extensions/", $name, ".wgsl")))),*]
        };
    }
    let cases = cases! {
        "compiled/coherent-parts" "compiled/every-array" "compiled/every-atomic"
        "compiled/every-fragment-input" "compiled/every-mesh-output" "compiled/every-ray-call"
        "compiled/every-width"
        "compiled/volatile-parts" "features/debug-printf" "features/mesh-points"
    };
    for (name, source) in cases {
        insta::assert_snapshot!(name.replace('/', "-"), show(source, Options::default()), name);
    }
}

#[test]
fn a_binding_array_is_one_buffer_in_both_stages() {
    let shared = "// dialect: wgpu
        enable wgpu_binding_array;
        @group(0) @binding(0) var many: binding_array<texture_2d<f32>, 500>;
        @group(0) @binding(1) var one: texture_2d<f32>;
        @group(0) @binding(2) var<uniform> tint: vec4f;";
    let vertex = format!(
        "{shared} @vertex fn v() -> @builtin(position) vec4f {{ return textureLoad(many[1], vec2(0), 0); }}"
    );
    let fragment = format!(
        "{shared} @fragment fn f() -> @location(0) vec4f {{ return textureLoad(one, vec2(0), 0) * tint; }}"
    );
    let slots = |output: Output| {
        Vec::from_iter(output.entry_points[0].resources.iter().map(|it| (it.class, it.slot)))
    };
    let compiled = |own, partner| compile_stage(own, partner, Options::default()).unwrap();
    assert_eq!(slots(compiled(&vertex, &fragment)), [(ResourceClass::Buffer, 0)]);
    let expected = [(ResourceClass::Texture, 0), (ResourceClass::Buffer, 1)];
    assert_eq!(slots(compiled(&fragment, &vertex)), expected);
}

#[test]
fn an_array_of_buffers_has_one_row_of_sizes() {
    let source = include_str!("../../../../../tests/extensions/compiled/every-array.wgsl");
    let output = compile(source, Shared::default(), Options::default()).unwrap();
    assert_eq!(output.requirements.buffer_sizes, [Binding::new(0, 1)]);
}

#[test]
fn a_promise_about_the_depth_is_its_mode() {
    for (test, mode) in
        [("less_equal", "less"), ("greater_equal", "greater"), ("unchanged", "greater")]
    {
        let source = format!(
            "// dialect: wgpu
            @fragment @early_depth_test({test}) fn f() -> @builtin(frag_depth) f32 {{ return 0.5; }}"
        );
        let text = show(&source, Options::default());
        assert!(text.contains(&format!("[[depth({mode})]]")) && !text.contains("early"), "{text}");
    }
}

#[test]
fn a_format_stays_text() {
    let source = r#"// dialect: wgpu
        enable wgpu_debug_printf;
        @fragment fn f() { debugPrintf("\"); $0 #1 \\ %%%d", 1); }"#;
    let text = show(source, Options::default());
    assert!(text.contains(r#"log_info("\"); $0 #1 \\ %%%d", 1);"#), "{text}");
}

#[test]
fn what_metal_lacks_is_refused() {
    let compute = |declarations: &str, body: &str| {
        format!("{declarations} @compute @workgroup_size(1) fn f() {{ {body} }}")
    };
    let cell = |ty| format!("@group(0) @binding(0) var<storage, read_write> a: atomic<{ty}>;");
    let triangles = "@builtin(triangle_indices) i: vec3u";
    let rays = mesh(triangles, 3, 1)
        .replace("wgpu_mesh_shader", "wgpu_mesh_shader, wgpu_ray_query")
        .replace(
            "f() {}",
            "f() { var q: ray_query; rayQueryInitialize(&q, scene, RayDesc()); }
        @group(0) @binding(0) var scene: acceleration_structure;",
        );
    let sources = [
        compute("enable wgpu_f64;", "var x = 1lf;"),
        compute(&cell("i64"), "atomicMax(&a, 1);"),
        compute(&cell("u64"), "var old = atomicMax(&a, 1);"),
        compute("", "var sum = subgroupAdd(1li);"),
        "@fragment fn f(@builtin(barycentric) a: vec3f, @builtin(barycentric_no_perspective) b: vec3f) {}".into(),
        TASK.into(),
        mesh(triangles, 257, 1),
        rays,
    ];
    insta::assert_snapshot!(sources.map(|it| refused(&it, Options::default())).join("\n"));
    let old = Options::default().with_version(Some(Version::new(2, 4)));
    assert_eq!(
        refused(&mesh(triangles, 256, 1), old),
        "`@mesh` needs Metal 3.0, but 2.4 was chosen at `f`"
    );
}
