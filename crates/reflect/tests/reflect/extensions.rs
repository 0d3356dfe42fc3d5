//! What wgpu's dialect adds to a description.

use chiaro_ir::{Extension, Module};
use chiaro_reflect::{Pipeline, pipeline, reflect, task_pipeline};
use chiaro_wgsl_reader::{Dialect, ReadOptions, parse_with};

fn parse(source: &str) -> Module {
    parse_with(source, &ReadOptions::default().with_dialect(Dialect::Wgpu)).unwrap().module
}

#[test]
fn resources_have_their_counts_and_layouts() {
    let module = parse(
        "enable wgpu_binding_array, wgpu_ray_query;
        struct Row { head: u64, cells: array<u32> }
        override count = 2;
        @group(0) @binding(0) var<storage> rows: binding_array<Row, 3>;
        @group(0) @binding(1) var shadows: binding_array<texture_depth_2d>;
        @group(0) @binding(2) var samplers: binding_array<sampler, count>;
        @group(0) @binding(3) var scene: acceleration_structure;
        @group(0) @binding(4) var nearest: texture_storage_2d<r64uint, atomic>;
        @compute @workgroup_size(1) fn main() {
            let depth = textureSampleLevel(shadows[1], samplers[1], vec2(0), 0);
            textureAtomicMax(nearest, vec2(i32(depth)), rows[0].head);
            _ = scene;
        }",
    );
    let entry = reflect(&module).entry_points.remove(0);
    assert_eq!(entry.overrides, ["count"]);
    assert_eq!(entry.texture_sampler_pairs.len(), 1);
    let lines = entry.bindings.iter().map(|it| serde_json::to_string(it).unwrap() + "\n");
    insta::assert_snapshot!(String::from_iter(lines));
}

#[test]
fn an_entry_point_has_only_the_extensions_that_it_reaches() {
    let module = parse(
        "fn wide(x: u32) -> u32 { return u32(u64(x) >> 3); }
        fn vote() -> f32 { return subgroupAdd(1.0); }
        @compute @workgroup_size(1) fn plain() { _ = vote(); }
        @vertex fn place(@builtin(view_index) view: u32) -> @builtin(position) vec4f {
            return vec4(vote() * f32(wide(view)));
        }",
    );
    let used: Vec<_> = reflect(&module).entry_points.into_iter().map(|it| it.extensions).collect();
    assert_eq!(
        used,
        [vec![], vec![Extension::Int64, Extension::ViewIndex, Extension::VertexSubgroups]]
    );
}

const MESHES: &str =
    "enable wgpu_mesh_shader, wgpu_binding_array, wgpu_per_vertex, primitive_index;
    struct Vertex { @builtin(position) position: vec4f, @location(0) shade: f32 }
    struct Line { @builtin(line_indices) ends: vec2u, @per_primitive @location(1) width: f32 }
    struct Mesh {
        @builtin(vertices) vertices: array<Vertex, 4>,
        @builtin(primitives) lines: array<Line, 2>,
        @builtin(vertex_count) vertex_count: u32,
        @builtin(primitive_count) line_count: u32,
    }
    var<workgroup> out: Mesh;
    var<task_payload> payload: vec3f;
    var<task_payload> short: u32;
    @group(0) @binding(0) var few: binding_array<sampler, 2>;
    @group(0) @binding(0) var many: binding_array<sampler, 5>;
    @group(0) @binding(0) var one: sampler;
    @task @payload(payload) @workgroup_size(1)
    fn task() -> @builtin(mesh_task_size) vec3u { _ = many[0]; return vec3(1); }
    @mesh(out) @payload(payload) @workgroup_size(2) fn mesh() {}
    @mesh(out) @payload(short) @workgroup_size(2) fn short_mesh() {}
    @mesh(out) @workgroup_size(2) fn lone_mesh() {}
    @fragment @early_depth_test(force)
    fn paint(@location(0) shade: f32, @per_primitive @location(1) width: f32) { _ = few[0]; }
    @fragment fn single() { _ = one; }
    @fragment fn by_vertex(@location(1) width: f32) {}
    @fragment fn corners(@location(0) @interpolate(per_vertex) shades: array<u32, 3>) {}
    @fragment fn numbered(@builtin(primitive_index) number: u32) {}";

fn join(names: &[&str]) -> Result<Pipeline, String> {
    let module = parse(MESHES);
    let stage = |at: usize| (&module, module.find_entry_point(names[at]).unwrap());
    let joined = match names.len() {
        2 => pipeline(stage(0), stage(1)),
        _ => task_pipeline(stage(0), stage(1), stage(2)),
    };
    joined.map_err(|error| error.message().to_owned())
}

#[test]
fn a_mesh_shader_has_its_payload_and_outputs() {
    let all = reflect(&parse(MESHES)).entry_points;
    assert_eq!(all[4].early_depth_test, Some(chiaro_ir::EarlyDepthTest::Force));
    insta::assert_snapshot!(serde_json::to_string_pretty(&all[1]).unwrap());
}

#[test]
fn three_stages_share_the_largest_array() {
    let joined = join(&["task", "mesh", "paint"]).unwrap();
    assert_eq!((joined.task.as_deref(), &*joined.vertex), (Some("task"), "mesh"));
    let bindings: Vec<_> = joined.bindings.iter().map(|it| (it.visibility, it.count)).collect();
    assert_eq!(bindings, [(8 | 2, Some(5))]);
}

#[test]
fn stages_that_do_not_fit_a_mesh_are_refused() {
    let pipelines: [&[&str]; 8] = [
        &["mesh", "by_vertex"],
        &["mesh", "corners"],
        &["mesh", "numbered"],
        &["task", "short_mesh", "paint"],
        &["task", "lone_mesh", "paint"],
        &["task", "mesh", "single"],
        &["mesh", "mesh", "paint"],
        &["task", "paint", "paint"],
    ];
    insta::assert_snapshot!(pipelines.map(|names| join(names).unwrap_err()).join("\n"));
}
