//! wgpu's extensions.

use chiaro_glsl_writer::{Options, Slots, Version};
use chiaro_lowering::Options as Shared;

use crate::desktop::version_of;
use crate::{compile, show, show_entry};

fn wgpu(source: &str) -> String {
    format!("// dialect: wgpu\n{source}")
}

fn refusal(source: &str, entry: &str, options: Options) -> String {
    let shared = Shared::default().with_entry_point(Some(entry.into()));
    compile(&wgpu(source), shared, options).unwrap_err().message().into()
}

#[test]
fn cases() {
    macro_rules! cases {
        ($($name:literal)*) => {
            [$(($name, include_str!(concat!("../../../../../tests/extensions/", $name, ".wgsl")))),*]
        };
    }
    let cases = cases! {
        "atomics/f32" "atomics/int64-workgroup" "atomics/texture-64"
        "binding-arrays/same-index-for-all" "features/per-vertex" "features/mesh-shaders" "meshes/culling" "meshes/points"
        "numbers/bitcasts-16" "numbers/bitcasts-64" "numbers/f64-layout" "numbers/int16-layout"
        "stages/subgroup-barrier" "stages/volatile"
    };
    for (name, source) in cases {
        let module = chiaro_testing::parse(source);
        let texts = module.entry_points().map(|entry| {
            let shared =
                Shared::default().with_entry_point(Some(module.function_name(entry).into()));
            show_entry(source, shared, Options::default())
        });
        insta::assert_snapshot!(name.replace('/', "-"), texts.collect::<Vec<_>>().join("\n"), name);
    }
}

#[test]
fn most_need_desktop_glsl_for_the_whole_file() {
    let version = |source: &str| version_of(&wgpu(source));
    let buffer = "@group(0) @binding(0) var<storage, read_write> a";
    for source in [
        "@fragment fn f() { var x = 1li; }",
        "enable wgpu_f64; @fragment fn f() { var x = 1lf; }",
        "enable wgpu_int16; @fragment fn f() { var x = u16(); }",
        &format!("{buffer}: atomic<f32>; @fragment fn f() {{ atomicAdd(&a, 1); }}"),
        &format!(
            "enable atomic_vec2u_min_max; {buffer}: atomic<vec2u>; @fragment fn f() {{ atomicStoreMax(&a, vec2(1)); }}"
        ),
        "enable wgpu_binding_array; @group(0) @binding(0) var t: binding_array<texture_2d<u32>, 2>;
        @fragment fn f() -> @location(0) vec2u { return textureDimensions(t[1]); }",
        "@group(0) @binding(0) var t: texture_storage_2d<r32uint, atomic>;
        @fragment fn f() { textureAtomicOr(t, vec2(0), 1u); }",
        "@fragment fn f(@builtin(barycentric) b: vec3f) {}",
        "@fragment @early_depth_test(unchanged) fn f() -> @builtin(frag_depth) f32 { return 0; }",
    ] {
        assert_eq!(version(source), Version::Desktop450, "{source}");
    }
    for source in [
        "@fragment @early_depth_test(force) fn f() {}",
        &format!("@coherent @volatile {buffer}: u32; @fragment fn f() {{ a = 1; }}"),
    ] {
        assert_eq!(version(source), Version::Es310, "{source}");
    }
}

#[test]
fn an_index_that_may_differ_is_refused() {
    let source = include_str!("../../../../../tests/extensions/binding-arrays/textures.wgsl");
    assert_eq!(
        refusal(source, "main", Options::default()),
        "GLSL has no index into a binding array that may differ between invocations"
    );
}

#[test]
fn a_mesh_declares_its_built_in_outputs_again_and_minds_flat_ones() {
    let source = "enable wgpu_mesh_shader, clip_distances;
        struct V {
            @builtin(position) @invariant p: vec4f,
            @builtin(clip_distances) clip: array<f32, 2>,
            @location(0) @interpolate(flat) x: u32,
        }
        struct P { @builtin(line_indices) ends: vec2u }
        struct Mesh {
            @builtin(vertices) v: array<V, 2>, @builtin(vertex_count) vertices: u32,
            @builtin(primitives) p: array<P, 1>, @builtin(primitive_count) lines: u32,
        }
        var<workgroup> out: Mesh;
        @mesh(out) @workgroup_size(1) fn f() {}";
    assert!(refusal(source, "f", Options::default()).contains("the flat output `x`"));
    insta::assert_snapshot!(show(
        &wgpu(source),
        Options::default().with_first_vertex_convention(true)
    ));
}

#[test]
fn the_vertex_shader_declares_the_views_that_the_host_names() {
    let source = "@vertex fn v() -> @builtin(position) vec4f { return vec4f(); }
        @fragment fn f(@builtin(view_index) view: u32) {}";
    assert_eq!(
        refusal(source, "f", Options::default()),
        "GLSL needs the number of views for `@builtin(view_index)`"
    );
    let declares = |entry: &str| {
        let shared = Shared::default().with_entry_point(Some(entry.into()));
        let output =
            compile(&wgpu(source), shared, Options::default().with_views(Some(3))).unwrap();
        assert_eq!(output.extensions, ["GL_OVR_multiview2"]);
        output.text.contains("layout(num_views = 3) in;")
    };
    assert_eq!([declares("v"), declares("f")], [true, false]);
}

const TWO_STAGES: &str = "enable wgpu_binding_array;
    struct Cell { value: vec4f }
    @group(0) @binding(0) var<uniform> cells: binding_array<Cell, 3>;
    @group(0) @binding(2) var<uniform> lone: Cell;
    @group(1) @binding(0) var textures: binding_array<texture_2d<f32>, 4>;
    @group(1) @binding(1) var samplers: binding_array<sampler, 2>;
    @group(1) @binding(2) var last: texture_2d<f32>;
    @vertex fn v() -> @builtin(position) vec4f {
        return cells[1].value + textureSampleLevel(textures[1], samplers[1], vec2(0), 0);
    }
    @fragment fn f() -> @location(0) vec4f { return lone.value + textureLoad(last, vec2(0), 0); }";

#[test]
fn the_other_stage_keeps_clear_of_all_slots_of_an_array() {
    let shared = Shared::default().with_entry_point(Some("f".into()));
    let output = compile(&wgpu(TWO_STAGES), shared, Options::default()).unwrap();
    assert_eq!((output.resources[0].slot, output.samplers[0].unit), (3, 8));
    assert_eq!(
        refusal(TWO_STAGES, "f", Options::default().with_slots(Slots::Binding)),
        "this and the other stage's resource at @group(0) @binding(0) would share slot 2"
    );
}

#[test]
fn task_and_mesh_shaders_share_their_slots() {
    let source = include_str!("../../../../../tests/extensions/features/mesh-shaders.wgsl")
        .replace("count = 3;", "count = first;")
        .replace("primitive_count = 1;", "primitive_count = second;")
        + "@group(0) @binding(0) var<uniform> first: u32; @group(0) @binding(1) var<uniform> second: u32;";
    let slot = |entry: &str| {
        let shared = Shared::default().with_entry_point(Some(entry.into()));
        compile(&source, shared, Options::default()).unwrap().resources[0].slot
    };
    assert_eq!([slot("task"), slot("main")], [0, 1]);
}

#[test]
fn an_array_must_fit_among_the_slots() {
    let source = |length: &str| {
        format!(
            "enable wgpu_binding_array; struct Cell {{ value: u32 }} override n = 2;
            @group(0) @binding(0) var<storage, read_write> cells: binding_array<Cell, {length}>;
            @group(0) @binding(1) var<storage> lone: Cell;
            @vertex fn v() -> @builtin(position) vec4f {{ return vec4f(); }}
            @fragment fn f() {{ cells[0].value = lone.value; }}"
        )
    };
    let packed = |length| refusal(&source(length), "f", Options::default());
    assert_eq!(packed("5000"), "this needs storage buffer slot 4999");
    assert_eq!(
        packed("n"),
        "an override cannot size a binding array whose storage buffer slots the stages share"
    );
}

#[test]
fn a_flat_output_differs_if_it_comes_from_other_vertices() {
    let differs = |value: &str| {
        let source = format!(
            "enable draw_index;
            struct Out {{ @builtin(position) p: vec4f, @location(0) @interpolate(flat) x: u32 }}
            struct Memory {{ count: atomic<u32>, plain: u32 }}
            @group(0) @binding(0) var<storage, read_write> memory: Memory;
            fn ticket() -> u32 {{ return atomicAdd(&memory.count, 1); }}
            @vertex fn f(@builtin(draw_index) draw: u32) -> Out {{ return Out(vec4f(), {value}); }}"
        );
        let promised = Options::default().with_first_vertex_convention(true);
        let output = compile(&wgpu(&source), Shared::default(), promised).unwrap();
        output.requirements.entry_points[0].first_vertex_convention
    };
    assert!(!differs("draw"));
    assert!(["subgroupExclusiveAdd(1u)", "ticket()", "memory.plain"].into_iter().all(differs));
}
