//! `--entry` given twice, and options that all commands must follow alike.

mod folder;

use folder::Folder;
use serde_json::{Value, json};

const VERTEX: &str = "@group(0) @binding(0) var<uniform> camera: vec4f;
@vertex fn vs() -> @builtin(position) vec4f { return camera; }
";
const FRAGMENT: &str = "@group(1) @binding(0) var<uniform> material: vec4f;
@fragment fn fs() -> @location(0) vec4f { return material; }
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("v.wgsl", VERTEX);
    folder.write("f.wgsl", FRAGMENT);
    folder.write("both.wgsl", [VERTEX, FRAGMENT].concat());
    folder
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name).unwrap()).unwrap()
}

#[test]
fn each_stage_gets_a_file_unless_one_holds_both() {
    let folder = folder();
    folder.run(
        "compile v.wgsl f.wgsl --entry vs --entry fs --to glsl --to msl --debug --out-dir two",
        0,
    );
    assert!(text(&folder, "two/v.vert.glsl").contains("binding = 0"));
    assert!(text(&folder, "two/f.frag.glsl").contains("binding = 1"));
    assert!(text(&folder, "two/f.frag.metal").contains("#line 2 \"f.wgsl\""));
    folder.run("compile both.wgsl --entry vs --entry fs --to glsl --to hlsl --out-dir one", 0);
    assert_eq!(folder.read("one/both.frag.glsl").unwrap()[..15], *b"#version 310 es");
    let whole = folder.run("compile both.wgsl --entry vs --entry fs --to hlsl", 0);
    assert_eq!(whole, text(&folder, "one/both.hlsl"));
    assert!(whole.contains(" vs(") && whole.contains(" fs("));
}

#[test]
fn a_wrong_pipeline_is_refused_in_the_right_file() {
    let folder = folder();
    folder.write("f.wgsl", "\n\n@fragment fn fs(@location(3) uv: vec2f) {}");
    let errors =
        folder.run("compile v.wgsl f.wgsl --entry vs --entry fs --to msl --out-dir out", 1);
    assert!(
        errors
            .starts_with("f.wgsl:3:30: error: the vertex shader `vs` has no output at location 3")
    );
    assert_eq!(folder.read("out/v.vert.metal"), None);
    assert!(
        folder.run("reflect both.wgsl --entry fs --entry vs", 1).contains("not a vertex shader")
    );
    for (args, message) in [
        ("compile both.wgsl --entry vs --entry fs --to glsl", "needs `--out-dir`"),
        ("compile both.wgsl --entry vs --entry fs --entry fs --to msl", "once, or twice"),
        (
            "compile v.wgsl f.wgsl a.wgsl --entry vs --entry fs --to msl --out-dir out",
            "one file or two",
        ),
        ("compile both.wgsl --entry vs --entry fs --to wgsl --out-dir .", "would overwrite"),
        ("reflect v.wgsl f.wgsl", "`--entry` twice"),
        ("run a.wgsl --entry main --entry main", "one `--entry`"),
    ] {
        assert!(folder.run(args, 2).contains(message), "{args}");
    }
}

#[test]
fn the_reflection_of_a_pipeline_has_one_layout() {
    let output = folder().run("reflect v.wgsl f.wgsl --entry vs --entry fs --to glsl", 0);
    let pipeline = &serde_json::from_str::<Value>(&output).unwrap()["pipeline"];
    assert_eq!(
        pipeline["bindings"][1],
        json!({
            "name": "material", "group": 1, "binding": 0, "visibility": 2,
            "isArray": false, "count": null,
            "layout": { "buffer": { "type": "uniform", "minBindingSize": 16 } }
        })
    );
    let requirements = &pipeline["targets"]["glsl"]["fragment"]["requirements"];
    assert_eq!(
        requirements["entryPoints"][0]["resources"],
        json!([{
            "role": "declared", "binding": { "group": 1, "binding": 0 }, "attachment": null,
            "kind": "uniformBuffer", "space": null, "slot": 1, "name": null, "minSize": 16, "viewFormat": null
        }])
    );
}

#[test]
fn every_command_follows_remapped_bindings() {
    let folder = folder();
    folder.write(
        "o.toml",
        "shared.remap_bindings = [{ from = { group = 0, binding = 0 }, to = { group = 0, binding = 5 } }]",
    );
    let run = |command: &str| folder.run(&format!("{command} a.wgsl --options o.toml"), 0);
    assert!(run("compile --to spvasm").contains("Binding 5"));
    assert!(run("compile --to ir").contains("@binding(0, 5)"));
    assert!(run("run --buffer 0:5=zeros:32").starts_with("data = "));
    let reflection = run("reflect --to spirv --to msl");
    assert!(reflection.contains("\"binding\": 5") && !reflection.contains("\"binding\": 0"));
}
