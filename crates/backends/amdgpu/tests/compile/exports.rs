//! What each stage exports, and whether the next one finds it there.

use chiaro_amdgpu_writer::{Options, Output, PRIMITIVE_INDEX_PARAMETER};
use chiaro_transform::Pipeline;

const MRTZ: u32 = 8;
const POS0: u32 = 12;
const PARAM0: u32 = 32;

fn compile(source: &str, entry: &str, gpu: &str) -> Output {
    let shared = chiaro_lowering::Options::default().with_entry_point(Some(entry.into()));
    let (options, mut pipeline) =
        (Options::default().with_gpu(gpu.into()), Pipeline::new().with_verify(true));
    chiaro_amdgpu_writer::compile(chiaro_testing::parse(source), &shared, &options, &mut pipeline)
        .unwrap()
}

/// The arguments of each call of an intrinsic, without their types.
fn calls<'o>(output: &'o Output, name: &str) -> Vec<Vec<&'o str>> {
    let start = format!("@llvm.amdgcn.{name}(");
    let calls = output.text.lines().filter(|line| line.contains("call "));
    let lists = calls.filter_map(|line| line.split_once(&start)?.1.strip_suffix(')'));
    lists.map(|list| list.split(", ").map(|arg| arg.split_once(' ').unwrap().1).collect()).collect()
}

/// For each export its target, its mask of channels, `done` and `vm`.
fn exports(output: &Output) -> Vec<(u32, u32, bool, bool)> {
    let parse = |args: Vec<&str>| {
        (args[0].parse().unwrap(), args[1].parse().unwrap(), args[6] == "true", args[7] == "true")
    };
    calls(output, "exp.f32").into_iter().map(parse).collect()
}

#[test]
fn the_face_is_a_float_and_a_lone_colour_is_the_first() {
    let source = "@fragment
        fn main(@builtin(front_facing) front: bool) -> @location(2) vec4f { return vec4(f32(front)); }";
    let output = compile(source, "main", "gfx1030");
    assert!(output.text.contains("fcmp ogt float %front_face, 0x0000000000000000"));
    assert_eq!((exports(&output), output.color_locations), (vec![(0, 15, true, true)], vec![2]));
}

#[test]
fn colours_close_up_in_order_of_location() {
    let source = "enable dual_source_blending;
        struct Gaps { @location(7) a: f32, @builtin(frag_depth) depth: f32, @location(1) b: vec3u, @location(4) c: vec2f }
        struct Both { @location(0) @blend_src(1) a: vec2f, @location(0) @blend_src(0) b: vec2f }
        @fragment fn gaps() -> Gaps { return Gaps(); }
        @fragment fn both() -> Both { return Both(); }";
    let (gaps, both) = (compile(source, "gaps", "gfx900"), compile(source, "both", "gfx900"));
    assert_eq!(
        exports(&gaps),
        [(MRTZ, 1, false, false), (0, 7, false, false), (1, 3, false, false), (2, 1, true, true)]
    );
    assert_eq!(exports(&both), [(0, 3, false, false), (1, 3, true, true)]);
    assert_eq!([gaps.color_locations, both.color_locations], [vec![1, 4, 7], vec![0, 0]]);
}

#[test]
fn llvm_is_told_which_kinds_of_export_a_fragment_shader_has() {
    let source = "struct Both { @location(0) color: f32, @builtin(frag_depth) depth: f32 }
        @fragment fn depth() -> @builtin(frag_depth) f32 { discard; return 0; }
        @fragment fn mask() -> @builtin(sample_mask) u32 { discard; return 0; }
        @fragment fn color() -> @location(1) f32 { discard; return 0; }
        @fragment fn both() -> Both { discard; return Both(); }
        @fragment fn nothing() { discard; }";
    for (entry, color, depth) in
        [("depth", 0, 1), ("mask", 0, 1), ("color", 1, 0), ("both", 1, 1), ("nothing", 1, 0)]
    {
        let wanted = format!(r#""amdgpu-color-export"="{color}" "amdgpu-depth-export"="{depth}""#);
        assert!(compile(source, entry, "gfx1100").text.contains(&wanted), "{entry}");
    }
}

#[test]
fn only_navi_1x_has_the_valid_mask_on_its_first_position() {
    let source = "enable clip_distances;
        struct Out { @builtin(position) p: vec4f, @builtin(clip_distances) clip: array<f32, 1> }
        @vertex fn clipped(@location(0) p: vec4f) -> Out { return Out(p, array(p.x)); }
        @vertex fn plain() -> @builtin(position) vec4f { return vec4(); }";
    for (gpu, vm) in [
        ("gfx900", false),
        ("gfx1010", true),
        ("gfx1011", true),
        ("gfx1012", true),
        ("gfx1030", false),
    ] {
        assert_eq!(
            exports(&compile(source, "clipped", gpu)),
            [(POS0, 15, false, vm), (POS0 + 1, 1, true, false)]
        );
        assert_eq!(exports(&compile(source, "plain", gpu)), [(POS0, 15, true, vm)]);
    }
}

#[test]
fn a_fragment_shader_finds_what_the_vertex_shader_of_its_file_exports() {
    let vertex = "enable primitive_index;
        struct Out { @location(9) uv: vec2f, @builtin(position) p: vec4f, @location(0) unread: f32, @location(3) @interpolate(flat) id: u32 }
        struct In { @builtin(primitive_index) primitive: u32 }
        @vertex fn vs() -> Out { return Out(); }";
    let primitive = PRIMITIVE_INDEX_PARAMETER;
    for (param, value, flat) in [
        ("", "0", vec![3]),
        ("@builtin(primitive_index) primitive: u32", "primitive", vec![3, primitive]),
        ("given: In", "given.primitive", vec![3, primitive]),
    ] {
        let source = format!(
            "{vertex} @fragment fn fs(@location(3) @interpolate(flat) id: u32, @location(9) uv: vec2f, {param})
                -> @location(0) vec2f {{ return uv + f32(id + {value}); }}"
        );
        let [vs, fs] = ["vs", "fs"].map(|entry| compile(&source, entry, "gfx1030"));
        let read = |name, at: usize| {
            calls(&fs, name).iter().map(|args| args[at].parse().unwrap()).collect::<Vec<u32>>()
        };
        assert_eq!([read("interp.p1", 2), read("interp.mov", 2)], [vec![9, 9], flat.clone()]);

        let mut expected = vec![(0, 1), (3, 1), (9, 3)];
        expected.extend(flat.contains(&primitive).then_some((primitive, 1)));
        let written =
            exports(&vs).into_iter().skip(1).map(|(target, mask, ..)| (target - PARAM0, mask));
        assert_eq!(written.collect::<Vec<_>>(), expected);
        assert_eq!(
            [vs.exports_primitive_index, fs.exports_primitive_index],
            [flat.len() == 2, false]
        );
    }
}
