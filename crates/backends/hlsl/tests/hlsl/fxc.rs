//! Shader models 5.1 and 5.0.

use chiaro_hlsl_writer::{Options, Output, Slots, Version};
use chiaro_ir::Binding;
use chiaro_lowering::Options as Shared;
use chiaro_testing::{parse, refusal};
use chiaro_transform::Pipeline;

use crate::{compile, show};

fn model(minor: u8) -> Options {
    Options::default().with_shader_model(Some(Version::new(5, minor)))
}

#[track_caller]
fn refused(source: &str, options: Options) -> String {
    refusal(source, compile(source, Shared::default(), options))
}

fn entry_point(source: &str, name: &str, options: Options) -> Output {
    compile(source, Shared::default().with_entry_point(Some(name.into())), options).unwrap()
}

/// The registers in the text, such as `t0`, in the order of their declarations.
fn registers(output: &Output) -> Vec<&str> {
    output.text.split("register(").skip(1).filter_map(|rest| rest.split(')').next()).collect()
}

#[test]
fn what_fxc_refuses_is_rewritten() {
    let source = "struct Light { weights: array<f32, 4>, basis: mat2x2f }
        @group(0) @binding(0) var colors: texture_2d<f32>;
        @group(0) @binding(1) var linear: sampler;
        @group(1) @binding(0) var<storage, read_write> count: u32;
        @group(1) @binding(1) var bytes: texture_storage_2d<rgba8unorm, write>;
        @group(1) @binding(2) var floats: texture_storage_2d<rgba16float, write>;
        fn width(image: texture_storage_2d<rgba8unorm, write>) -> u32 {
            return textureDimensions(image).x + textureDimensions(floats).x;
        }
        @fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {
            var light: Light;
            var color: vec4f;
            for (var i = 0u; i < width(bytes); i++) {
                switch i { case 1 { continue; } default {} }
                switch i { default { light.weights[i] = 1; light.basis[i] = uv; } }
                color[i] = textureSample(colors, linear, uv * light.basis).x;
                if color.x < light.weights[1] { discard; }
            }
            count = 1;
            return color;
        }";
    insta::assert_snapshot!(show(source, model(1)));
}

#[test]
fn fxc_reserves_more_names() {
    let source = "@fragment fn f() -> @location(0) f32 {
        var String = 1.0; var D3DX = 2.0; var tecHniQue = 3.0; var triangle = 4.0; var Strong = 5.0;
        return String + D3DX + tecHniQue + triangle + Strong;
    }";
    let has = |options, sum: &str| entry_point(source, "f", options).text.contains(sum);
    assert!(has(model(1), "String_1 + D3DX_1 + tecHniQue_1 + triangle_1 + Strong;"));
    assert!(has(Options::default(), "String + D3DX + tecHniQue + triangle_1 + Strong;"));
}

#[test]
fn the_primitive_index_comes_before_the_other_generated_inputs() {
    let source = "enable primitive_index;
        @fragment fn f(@builtin(front_facing) a: bool, @builtin(primitive_index) b: u32) {}";
    let text = entry_point(source, "f", model(1)).text;
    assert!(text.contains("uint b : SV_PrimitiveID;\n    bool a : SV_IsFrontFace;"), "{text}");
}

#[test]
fn matrices_in_workgroup_memory_are_packed_by_rows() {
    let source = "var<workgroup> m: mat3x2f; @compute @workgroup_size(1) fn f() { m[1].x = 1; }";
    assert!(entry_point(source, "f", model(0)).text.contains("#pragma pack_matrix(row_major)"));
}

#[test]
fn only_a_constant_is_assigned_to_a_workgroup_atomic_and_only_in_5_0() {
    let source = "var<workgroup> count: atomic<u32>;
        @compute @workgroup_size(2) fn f(@builtin(local_invocation_index) at: u32) {
            atomicStore(&count, at);
        }";
    let exchanges = |minor| {
        let text = entry_point(source, "f", model(minor)).text;
        (text.contains("count = 0u;"), text.matches("InterlockedExchange").count())
    };
    assert_eq!([exchanges(0), exchanges(1)], [(true, 1), (false, 2)]);
}

const DRAW: &str = "var<immediate> scale: f32;
    @group(2) @binding(0) var<uniform> tint: vec4f;
    @group(0) @binding(7) var<uniform> camera: mat4x4f;
    @group(0) @binding(3) var<storage> places: array<vec4f>;
    @group(1) @binding(0) var video: texture_external;
    @group(1) @binding(1) var<storage, read_write> hits: u32;
    @vertex fn place(@builtin(vertex_index) at: u32) -> @builtin(position) vec4f {
        return camera * places[at] * scale;
    }
    @fragment fn paint() -> @location(1) vec4f {
        hits = 1;
        return camera * tint * textureLoad(video, vec2(0)) * scale;
    }";

#[test]
fn stages_that_are_compiled_alone_agree_on_flat_registers() {
    let slots = |output: &Output, at: usize| {
        let resources = &output.requirements.entry_points[at].resources;
        Vec::from_iter(
            resources.iter().map(|it| format!("{:?} {:?} {:?}", it.role, it.space, it.slot)),
        )
    };
    let [place, paint] = ["place", "paint"].map(|name| entry_point(DRAW, name, model(0)));
    assert_eq!(registers(&place), ["t0", "b4", "b0", "b3"]);
    assert_eq!(place.draw_parameters, Some(Binding::new(0, 4)));
    assert_eq!([place.immediates, paint.immediates], [Some(Binding::new(0, 3)); 2]);
    let both = compile(DRAW, Shared::default(), model(0)).unwrap();
    assert_eq!([slots(&both, 0), slots(&both, 1)], [slots(&place, 0), slots(&paint, 0)]);
    insta::assert_debug_snapshot!([slots(&place, 0), slots(&paint, 0)]);
}

const VERTEX: &str = "@group(1) @binding(0) var<uniform> camera: vec4f;
    @vertex fn f() -> @builtin(position) vec4f { return camera; }";
const FRAGMENT: &str = "@group(0) @binding(0) var<uniform> tint: vec4f;
    @group(1) @binding(0) var<uniform> camera: vec4f;
    @fragment fn f() -> @location(0) vec4f { return tint * camera; }";

fn stage(own: &str, other: &str, options: &Options) -> Result<Output, chiaro_ir::Diagnostic> {
    let (shared, mut pipeline) = (Shared::default(), Pipeline::new());
    chiaro_hlsl_writer::compile_stage(
        parse(own),
        Some(&parse(other)),
        &shared,
        options,
        &mut pipeline,
    )
}

#[test]
fn the_stages_of_two_files_agree_as_a_pipeline() {
    assert_eq!(registers(&stage(VERTEX, FRAGMENT, &model(0)).unwrap()), ["b1"]);
    assert_eq!(registers(&stage(FRAGMENT, VERTEX, &model(0)).unwrap()), ["b0", "b1"]);
}

const WRITES: &str = "enable dual_source_blending;
    @group(0) @binding(1) var<storage, read_write> hits: u32;
    struct Two { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
    @fragment fn paint() -> Two { hits = 1; return Two(); }
    @compute @workgroup_size(1) fn clear() { hits = 0; }";

#[test]
fn colour_attachments_take_the_first_writable_registers_of_a_draw() {
    assert_eq!(registers(&entry_point(WRITES, "clear", model(0))), ["u0"]);
    let paint = entry_point(WRITES, "paint", model(0));
    assert_eq!((registers(&paint), &*paint.requirements.features), (vec!["u2"], &[][..]));
    let paint = entry_point(WRITES, "paint", model(0).with_render_targets(Some(8)));
    assert_eq!(registers(&paint), ["u8"]);
    assert_eq!(paint.requirements.features, ["D3D_FEATURE_LEVEL_11_1"]);
}

#[test]
fn the_binding_may_be_the_register() {
    let options = model(0).with_slots(Slots::Binding);
    assert_eq!(registers(&entry_point(DRAW, "place", options.clone())), ["t3", "b9", "b7", "b8"]);
    let placed = options.clone().with_immediates(Some(Binding::new(0, 12)));
    assert_eq!(entry_point(DRAW, "place", placed).immediates, Some(Binding::new(0, 12)));
    assert_eq!(
        refused(WRITES, options.clone()),
        "in shader model 5.0, a colour attachment has register u1 at `hits`"
    );
    assert_eq!(refused(FRAGMENT, options), "two variables have constant buffer slot 0 at `camera`");
}

#[test]
fn two_stages_cannot_have_one_writable_register() {
    let vertex = "// dialect: wgpu
        @group(0) @binding(4) var<storage, read_write> a: u32;
        @vertex fn f() -> @builtin(position) vec4f { a = 1; return vec4f(); }";
    let fragment =
        "@group(1) @binding(4) var<storage, read_write> b: u32; @fragment fn f() { b = 1; }";
    assert_eq!(
        refusal(fragment, stage(fragment, vertex, &model(0).with_slots(Slots::Binding))),
        "in shader model 5.0, the other stage's resource at @group(0) @binding(4) has register u4 at `b`"
    );
    let vertex = stage(vertex, fragment, &model(0)).unwrap();
    assert_eq!(vertex.requirements.features, ["D3D_FEATURE_LEVEL_11_1"]);
}

#[test]
fn each_class_has_direct3d_11s_number_of_registers() {
    for (declaration, name, count) in [
        ("var<uniform> r#: u32", "constant buffer", 14),
        ("var<storage> r#: u32", "shader resource", 128),
        ("var<storage, read_write> r#: u32", "unordered access", 64),
        ("var r#: sampler", "sampler", 16),
    ] {
        let shader = |count| {
            let each = |text: &str| -> String {
                (0..count).map(|at: u32| text.replace('#', &at.to_string())).collect()
            };
            let declarations = each(&format!("@group(0) @binding(#) {declaration};"));
            format!("{declarations} @compute @workgroup_size(1) fn f() {{ {} }}", each("_ = r#;"))
        };
        assert!(compile(&shader(count), Shared::default(), model(0)).is_ok());
        assert!(compile(&shader(count + 1), Shared::default(), model(1)).is_ok());
        let expected = format!("this needs {name} slot {count} at `r{count}`");
        assert_eq!(refused(&shader(count + 1), model(0)), expected);
    }
}

#[test]
fn only_5_1_has_binding_arrays() {
    let source = "// dialect: wgpu
        enable wgpu_binding_array;
        @group(0) @binding(0) var all: binding_array<texture_2d<f32>, 2048>;
        @fragment fn f() -> @location(0) vec4f { return textureLoad(all[1], vec2(0), 0); }";
    let arguments =
        &entry_point(source, "f", model(1)).requirements.entry_points[0].compiler_arguments;
    assert_eq!(arguments.join(" "), "-T ps_5_1 -E f -O0 -Gis -enable_unbounded_descriptor_tables");
    assert_eq!(
        refused(source, model(0)),
        "HLSL for shader model 5.0 has no binding arrays of textures and samplers at `all`"
    );
}

#[test]
fn what_shader_model_5_lacks_is_refused() {
    for (source, expected) in [
        (
            "enable subgroups; @fragment fn f() { _ = subgroupInclusiveAdd(1); }",
            "`subgroupInclusiveAdd` needs shader model 6.0, but 5.1 was chosen at `subgroupInclusiveAdd(1)`",
        ),
        (
            "enable subgroups; @compute @workgroup_size(1) fn f(@builtin(subgroup_id) id: u32) {}",
            "`subgroup_id` needs shader model 6.0, but 5.1 was chosen at `id`",
        ),
        (
            "enable f16; @fragment fn f(@location(0) half: f16) {}",
            "`f16` needs shader model 6.2, but 5.1 was chosen at `half`",
        ),
        (
            "enable f16; @fragment fn f(@location(0) x: f32) { _ = f16(x); }",
            "`f16` needs shader model 6.2, but 5.1 was chosen at `f16(x)`",
        ),
        (
            "var<workgroup> a: array<vec3f, 2730>; var<workgroup> b: vec3f;
            @compute @workgroup_size(1) fn f() { a[0] = b; }",
            "shader model 5 has room for only 32,768 bytes of workgroup memory at `b`",
        ),
        (
            "@fragment fn f(@builtin(sample_index) i: u32) { var a: array<u32, 5000>; a[i] = 1; }",
            "shader model 5 has room for only 4,096 scalars and vectors outside buffers at `a[i]`",
        ),
        (
            "var<private> a: array<u32, 65537>; @fragment fn f() { a[7] = 1; }",
            "shader model 5 has room for only 65,536 elements in an array outside buffers at `a[7]`",
        ),
    ] {
        assert_eq!(refused(source, model(1)), expected);
    }
}

#[test]
fn memory_within_the_limits_is_accepted() {
    let source = "var<workgroup> a: array<vec3f, 2730>; var<workgroup> b: vec2f;
        @compute @workgroup_size(1) fn f() { var c: array<f32, 5000>; a[0] = vec3(b, c[7]); }";
    assert!(compile(source, Shared::default(), model(1)).is_ok());
}

#[test]
fn there_is_no_other_shader_model_before_6() {
    for version in [Version::new(5, 2), Version::new(4, 1)] {
        let options = Options::default().with_shader_model(Some(version));
        let error = compile("@fragment fn f() {}", Shared::default(), options).unwrap_err();
        assert_eq!(error.message(), format!("shader model {version} cannot be written"));
    }
}
