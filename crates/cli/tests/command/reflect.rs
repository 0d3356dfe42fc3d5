//! Reflection beside the code, for each entry point, and as tables.

use serde_json::Value;

use crate::builds::DRAW;
use crate::folder::Folder;

fn read(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&folder.read(name).unwrap()).unwrap()
}

fn reflect(folder: &Folder, args: &str) -> Value {
    folder.run(&format!("reflect {args} -o r.json"), 0);
    read(folder, "r.json")
}

#[test]
fn each_result_has_its_own_reflection() {
    let folder = Folder::new();
    folder.write("draw.wgsl", DRAW);
    folder.run("compile a.wgsl -o a.metal --reflect", 0);
    assert_eq!(read(&folder, "a.metal.json"), reflect(&folder, "a.wgsl --to msl"));
    folder.run("compile a.wgsl draw.wgsl --to glsl --to spirv --to ir --reflect --out-dir out", 0);
    for (name, args) in [
        ("a.glsl", "a.wgsl --to glsl"),
        ("draw.spv", "draw.wgsl --to spirv"),
        ("draw.ir", "draw.wgsl"),
        ("draw.fs.glsl", "draw.wgsl --to glsl --entry fs"),
    ] {
        assert_eq!(read(&folder, &format!("out/{name}.json")), reflect(&folder, args), "{name}");
    }
}

#[test]
fn a_stage_has_the_reflection_of_its_pipeline() {
    let (folder, pair) = (Folder::new(), "draw.wgsl --entry vs --entry fs --to glsl");
    folder.write("draw.wgsl", DRAW);
    folder.run(&format!("compile {pair} --reflect --out-dir ."), 0);
    let both = reflect(&folder, pair);
    for (name, stage) in [("draw.vert.glsl.json", "vertex"), ("draw.frag.glsl.json", "fragment")] {
        let json = read(&folder, name);
        assert_eq!(json["pipeline"], both["pipeline"]);
        assert_eq!(json["targets"]["glsl"], both["pipeline"]["targets"]["glsl"][stage]);
        assert_eq!(json["targets"]["glsl"]["stage"], stage);
    }
}

#[test]
fn entry_points_have_their_own_targets_where_they_are_compiled_apart() {
    let folder = Folder::new();
    folder.write("draw.wgsl", DRAW);
    let json = reflect(&folder, "draw.wgsl --to glsl --to msl");
    let alone = reflect(&folder, "draw.wgsl --to glsl --entry fs");
    assert_eq!(json["entryPoints"][1]["targets"], alone["targets"]);
    assert_eq!(json["targets"], reflect(&folder, "draw.wgsl --to msl")["targets"]);
}

const LAYOUTS: &str = "struct 光源 { 色: vec3f, range: f32, direction: vec3f }
struct Scene {
  time: f32, normal: mat3x3f, view: mat4x4f, @size(32) wide: f32, @align(64) far: vec2f,
  sun: 光源, lamps: array<光源, 2>, grid: array<array<vec3f, 2>, 3>, last: u32,
}
struct Cloud { count: atomic<u32>, points: array<vec3f> }
struct Corner { @location(0) uv: vec2f, @location(1) depth: f32 }
@group(0) @binding(0) var<storage> scene: Scene;
@group(0) @binding(1) var<storage, read_write> cloud: Cloud;
@group(0) @binding(2) var<storage> lights: array<光源>;
@group(0) @binding(3) var<uniform> turn: mat2x3f;
@compute @workgroup_size(1) fn main() { _ = lights[0]; }
";

#[test]
fn a_layout_shows_all_padding() {
    let folder = Folder::new();
    folder.write("b.wgsl", LAYOUTS);
    insta::assert_snapshot!(folder.run("reflect b.wgsl --layout", 0));
}

#[test]
fn a_layout_follows_the_options() {
    let folder = Folder::new();
    folder.write("b.wgsl", LAYOUTS);
    let moves = "shared.remap_bindings=[{from={group=0,binding=2},to={group=5,binding=6}}]";
    let text = folder.run(&format!("reflect b.wgsl --layout --entry main --set {moves}"), 0);
    assert!(text.contains("struct 光源") && !text.contains("Scene"), "{text}");
    assert!(text.contains("@group(5) @binding(6) var<storage> lights: size 32n"), "{text}");
    assert!(folder.run("reflect b.wgsl --layout --entry other", 1).contains("`other`"));
    assert!(folder.run("reflect a.wgsl b.wgsl --layout", 2).contains("one file"));
}
