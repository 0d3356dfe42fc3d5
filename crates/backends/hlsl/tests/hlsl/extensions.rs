//! wgpu's extensions.

use chiaro_hlsl_writer::{Options, Version};
use chiaro_ir::{Binding, TexelFormat};
use chiaro_lowering::{Move, Options as Shared};
use chiaro_testing::refusal;
use chiaro_testing::shaders::{TASK, mesh};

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
        "atomics/int64-workgroup" "features/draw-index" "features/int64-atomics" "numbers/bitcasts-64"
    };
    for (name, source) in cases {
        insta::assert_snapshot!(name.replace('/', "-"), show(source, Options::default()), name);
    }
}

const ARRAYS: &str = "// dialect: wgpu
    enable wgpu_binding_array;
    @group(0) @binding(0) var four: binding_array<texture_2d<f32>, 4>;
    @group(0) @binding(1) var open: binding_array<texture_2d<f32>>;
    @group(1) @binding(4) var one: texture_2d<f32>;
    @group(1) @binding(2) var<uniform> at: u32;
    @fragment fn f() -> @location(0) vec2u {
        return textureDimensions(four[at]) + textureDimensions(open[at]) + textureDimensions(one);
    }";

/// Options that put the array at this binding of group 0 at a space and register.
fn placing(binding: u32, space: u32, register: u32) -> Options {
    let (from, to) = (Binding::new(0, binding), Binding::new(space, register));
    Options::default().with_binding_arrays(vec![Move { from, to }])
}

#[test]
fn the_registers_of_an_array_can_be_chosen_but_never_overlap() {
    let text = show(ARRAYS, placing(0, 1, 0));
    assert!(text.contains("four[4] : register(t0, space1);"), "{text}");
    assert!(text.contains("// Declared Texture at @group(1) @binding(0)"), "{text}");
    assert!(show(ARRAYS, placing(1, 1, 5)).contains("open[] : register(t5, space1);"));
    let shared = "this binding array and `one` share a register of space 1 in HLSL";
    assert_eq!(refused(ARRAYS, placing(0, 1, 1)), format!("{shared} at `four`"));
    assert_eq!(refused(ARRAYS, placing(1, 1, 0)), format!("{shared} at `open`"));
    for options in [placing(0, 0xffff_fff0, 0), placing(0, 2, u32::MAX - 2)] {
        let expected = "HLSL has no registers for this binding array at `four`";
        assert_eq!(refused(ARRAYS, options), expected);
    }
}

#[test]
fn arrays_raise_the_shader_model_only_if_none_was_chosen() {
    let model = |chosen| {
        let options = Options::default().with_shader_model(chosen);
        compile(ARRAYS, Shared::default(), options).unwrap().shader_model
    };
    assert_eq!(model(None), Version::new(6, 6));
    assert_eq!(model(Some(Version::new(6, 0))), Version::new(6, 0));
}

#[test]
fn a_texel_of_64_bits_is_viewed_as_two_words() {
    let source = include_str!("../../../../../tests/extensions/compiled/every-atomic.wgsl");
    let output = compile(source, Shared::default(), Options::default()).unwrap();
    let formats = output.requirements.entry_points[0].resources.iter().map(|it| it.view_format);
    let pair = Some(TexelFormat::Rg32Uint);
    assert_eq!(Vec::from_iter(formats), [None, None, pair, pair]);
}

#[test]
fn what_direct3d_lacks_is_refused() {
    let triangles = "@builtin(triangle_indices) i: vec3u";
    let sources = [
        mesh("@builtin(point_index) i: u32", 1, 1),
        mesh(triangles, 257, 1),
        mesh(triangles, 3, 129),
        TASK.into(),
        TASK.replace("@builtin(view_index) view", "@builtin(local_invocation_index) view")
            .replace("u32, 1>", "u32, 4094>"),
        mesh(triangles, 3, 1).replace(
            "@mesh(m) @workgroup_size(1) fn f() {}",
            "var<task_payload> p: atomic<u32>;
            @mesh(m) @payload(p) @workgroup_size(1) fn f() { m.vs = atomicLoad(&p); }",
        ),
        "@vertex fn f() -> @builtin(position) vec4f { return quadSwapX(vec4f()); }".into(),
        "enable wgpu_per_vertex;
        struct Out { @builtin(position) p: vec4f, @location(0) x: f32 }
        @vertex fn v() -> Out { return Out(); }
        @fragment fn smoothly(@location(0) x: f32) {}
        @fragment fn by_vertex(@location(0) @interpolate(per_vertex) x: array<f32, 3>) {}"
            .into(),
    ];
    insta::assert_snapshot!(sources.map(|it| refused(&it, Options::default())).join("\n"));
    let old = Options::default().with_shader_model(Some(Version::new(6, 4)));
    assert_eq!(
        refused(&mesh(triangles, 256, 128), old),
        "`@mesh` needs shader model 6.5, but 6.4 was chosen at `f`"
    );
}
