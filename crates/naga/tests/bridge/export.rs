//! What wgpu and naga's writers find in an exported module. `xtask/wgpu` tries the same on a
//! device.

use chiaro_ir::{Binding, Diagnostic, Module};
use chiaro_lowering::{Move, Options as Shared, Planes};
use chiaro_naga::naga31::{Options, Output, export, export_with, import};
use chiaro_testing::{Check, parse};
use chiaro_transform::{Pipeline, Transform};
use naga::valid::{Capabilities, ValidationFlags, Validator};

fn try_export(module: Module) -> Result<naga::Module, Diagnostic> {
    export(module, &Default::default(), &mut Pipeline::new().with_verify(true))
}

fn exported(source: &str) -> naga::Module {
    try_export(parse(source)).unwrap()
}

fn validate(module: &naga::Module) -> naga::valid::ModuleInfo {
    Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module).unwrap()
}

/// The number and the least size of each binding in the layout that wgpu derives for the first
/// entry point.
fn layout(module: &naga::Module) -> Vec<(u32, u32)> {
    let info = validate(module);
    let used =
        module.global_variables.iter().filter(|it| !info.get_entry_point(0)[it.0].is_empty());
    let mut layout: Vec<_> = used
        .filter_map(|(_, it)| {
            Some((it.binding?.binding, module.types[it.ty].inner.size(module.to_ctx())))
        })
        .collect();
    layout.sort_unstable();
    layout
}

/// How deep the brackets nest in naga's MSL, and that text.
fn in_msl(source: &str) -> (i32, String) {
    let module = exported(source);
    let written = naga::back::msl::write_string(
        &module,
        &validate(&module),
        &Default::default(),
        &Default::default(),
    );
    let text = written.unwrap().0;
    let depths = text.chars().scan(0, |depth, letter| {
        *depth += i32::from(letter == '(') - i32::from(letter == ')');
        Some(*depth)
    });
    (depths.max().unwrap(), text)
}

fn on_state(body: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> state: i32;
        @compute @workgroup_size(1) fn main() {{ {body} }}"
    )
}

#[test]
fn each_let_keeps_its_name() {
    let lets: String = (0..200).map(|at| format!("let x{}y = x{at}y * 3 + 1;", at + 1)).collect();
    let (depth, text) = in_msl(&on_state(&format!("let x0y = state; {lets} state = x200y;")));
    assert!(depth <= 4, "{depth}");
    assert!((0..=200).all(|at| text.contains(&format!("int x{at}y = "))));
}

#[test]
fn a_chain_without_names_is_cut() {
    let steps: String = (1..1000).map(|at| format!("%{}: i32 = mul %{at}, 3i\n", at + 1)).collect();
    let (depth, _) = in_msl(&format!(
        "var %state: ptr<storage, i32, read_write> @binding(0, 0)
        fn $main() @compute(1u, 1u, 1u) {{
          %1: i32 = load %state
          {steps}
          store %state, %1000
        }}"
    ));
    assert!(depth < 128, "{depth}");
}

#[test]
fn a_default_sampling_has_the_spelling_of_nagas_front_end() {
    let source = |attribute| format!("@fragment fn main(@location(0) {attribute} value: f32) {{}}");
    let input = |module: naga::Module| module.entry_points[0].function.arguments[0].binding.clone();
    for (short, long) in [
        ("@interpolate(flat)", "@interpolate(flat, first)"),
        ("", "@interpolate(perspective, center)"),
        ("@interpolate(linear)", "@interpolate(linear, center)"),
        ("@interpolate(flat, either)", "@interpolate(flat, either)"),
    ] {
        let theirs = input(naga::front::wgsl::parse_str(&source(short)).unwrap());
        assert_eq!(input(exported(&source(short))), theirs);
        assert_eq!(input(exported(&source(long))), theirs);
    }
}

#[test]
fn a_resource_is_used_wherever_its_name_stands() {
    for body in [
        "return; state = extra[0];",
        "return; state = read();",
        "ignore(&extra);",
        "let unused = &extra[1];",
        "if false && extra[0] > 0 { state = 2; }",
        "loop { break; let x = extra[0]; continuing { state = x; } }",
        "loop { if state == 1 { continue; } break; continuing { state = read(); } }",
        "switch state { default: { break; state = extra[0]; } }",
    ] {
        let source = format!(
            "@group(0) @binding(1) var<storage> extra: array<i32, 2>;
            @group(0) @binding(2) var<storage> unnamed: i32;
            fn ignore(p: ptr<storage, array<i32, 2>>) {{}}
            fn read() -> i32 {{ return extra[0]; }}
            {}",
            on_state(&format!("state = 1; {body}"))
        );
        assert_eq!(layout(&exported(&source)), [(0, 4), (1, 8)], "{body}");
    }
}

#[test]
fn a_resource_is_used_after_a_discard() {
    let source = "@group(0) @binding(0) var<storage, read_write> count: atomic<i32>;
        @fragment fn main() -> @location(0) i32 { discard; return atomicAdd(&count, 1); }";
    assert_eq!(layout(&exported(source)), [(0, 4)]);
}

#[test]
fn many_dead_calls_of_one_chain_add_little() {
    let link = |at: usize| {
        format!(
            "@group(0) @binding({at}) var<storage> extra{at}: i32;
            fn f{at}() {{ state = extra{at}; f{}(); }} fn g{at}() {{ return; f200(); }}",
            at - 1
        )
    };
    let chain: String = (1..=200).map(link).collect();
    let module = exported(&format!("fn f0() {{}} {chain} {}", on_state("g1();")));
    assert_eq!(layout(&module).len(), 201);
    let expressions: usize = module.functions.iter().map(|(_, it)| it.expressions.len()).sum();
    assert!(expressions < 2000, "{expressions}");
}

#[test]
fn a_uniform_keeps_its_size_and_its_values() {
    for (ty, size, value) in [
        ("View", 24, "(u.transform * vec3(1, 2, 3)).y"),
        ("mat2x2f", 16, "u[i % 2].y"),
        ("array<mat3x2f, 3>", 72, "u[i % 3][2].y"),
        ("array<f32, 6>", 24, "u[i % 6] + u[5]"),
        ("array<f32, 3>", 12, "u[i % 3]"),
        ("array<vec2f, 5>", 40, "u[i % 5].y + u[4].x"),
        ("Nested", 12, "u.inner.x + u.after"),
        ("mat3x2h", 12, "f32(u[i % 3].y)"),
        ("array<f16, 11>", 22, "f32(u[i % 11]) + f32(u[10])"),
        ("buffer<24>", 24, "*bufferView<f32>(&u, i % 6 * 4)"),
    ] {
        let source = format!(
            "enable f16;
            struct View {{ transform: mat3x2f }}
            struct Inner {{ x: f32 }}
            struct Nested {{ before: f32, inner: Inner, after: f32 }}
            @group(0) @binding(0) var<storage, read_write> out: array<f32, 12>;
            @group(0) @binding(1) var<uniform> u: {ty};
            @compute @workgroup_size(1) fn main() {{ for (var i = 0u; i < 12; i++) {{ out[i] = {value}; }} }}"
        );
        let theirs = exported(&source);
        assert_eq!(layout(&theirs), [(0, 48), (1, size)], "{ty}");
        Check::from(source.as_str()).run_with(|module| import(&theirs).map(|back| *module = back));
    }
}

#[test]
fn nagas_writers_can_lower_an_external_texture() {
    let (_, text) = in_msl(
        "@group(0) @binding(0) var frame: texture_external;
        @fragment fn main() -> @location(0) vec4f { return textureLoad(frame, vec2(0)); }",
    );
    assert!(text.contains("frame_plane1"), "{text}");
}

fn with_video(bindings: [u32; 2], shared: &Shared, lower: bool) -> Output {
    let source = format!(
        "@group(0) @binding({}) var frame: texture_external;
        @group(0) @binding({}) var<uniform> camera: vec4f;
        @fragment fn fs() -> @location(0) vec2u {{ return textureDimensions(frame); }}
        @vertex fn vs() -> @builtin(position) vec4f {{ return camera; }}",
        bindings[0], bindings[1]
    );
    let options = Options::default().with_lower_external_textures(lower);
    let shared = shared.clone().with_entry_point(Some("fs".into()));
    export_with(parse(&source), &shared, &options, &mut Pipeline::new().with_verify(true)).unwrap()
}

#[test]
fn an_external_texture_is_lowered_on_request() {
    let at = |binding| Binding::new(0, binding);
    let kept = with_video([3, 0], &Shared::default(), false);
    assert_eq!((layout(&kept.module), kept.external_textures), (vec![(3, 0)], vec![]));

    let named = vec![Planes { texture: at(3), plane_1: at(7), params: at(8) }];
    let moved = vec![Move { from: at(506), to: at(4) }];
    for (bindings, shared, lower, [plane_1, params]) in [
        ([3, 0], Shared::default(), true, [506, 507]),
        ([3, 506], Shared::default(), true, [507, 508]),
        ([999, 0], Shared::default(), true, [998, 997]),
        ([3, 0], Shared::default().with_external_textures(named), false, [7, 8]),
        ([3, 0], Shared::default().with_remap_bindings(moved), true, [4, 507]),
    ] {
        let output = with_video(bindings, &shared, lower);
        let planes = Planes { texture: at(bindings[0]), plane_1: at(plane_1), params: at(params) };
        assert_eq!(output.external_textures, [planes]);
        let mut expected = [(bindings[0], 0), (plane_1, 0), (params, 288)];
        expected.sort_unstable();
        assert_eq!(layout(&output.module), expected);
    }
}

#[test]
fn a_module_that_is_lowered_for_another_target_is_refused() {
    let source = "@group(0) @binding(0) var<uniform> tint: vec3f;
        @fragment fn main(@location(0) alpha: f32) -> @location(0) vec4f { return vec4(tint, alpha); }";
    let (mut with_variables, mut packed) = (parse(source), parse(source));
    chiaro_shader_io::ShaderIo::default().run(&mut with_variables).unwrap();
    chiaro_packed_vec3::PackedVec3::default().run(&mut packed).unwrap();
    for (module, pass) in [(with_variables, "shader-io"), (packed, "packed-vec3")] {
        let error = try_export(module).unwrap_err();
        assert!(error.message().starts_with(&format!("`naga31::export` cannot follow `{pass}`")));
    }
}
