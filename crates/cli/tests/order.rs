//! Passes in a wrong order, within one command and from one to the next.

#[expect(dead_code, reason = "other tests use the rest")]
mod folder;

use folder::Folder;

const PIXEL: &str = "enable chromium_experimental_pixel_local;
struct P { a: u32 }
var<pixel_local> p: P;
@group(1) @binding(0) var video: texture_external;
@fragment fn main(@builtin(position) at: vec4f) {
  if at.x > 9 { discard; }
  p.a = u32(textureLoad(video, vec2u(at.xy)).x);
}";

const OPTIONS: &str = r#"
[passes.pixel-local]
attachments = { 0 = 0 }
formats = { 0 = "R32Uint" }
[passes.multiplanar-external-texture]
bindings = [{ texture = { group = 1, binding = 0 }, plane_1 = { group = 1, binding = 1 }, params = { group = 1, binding = 2 } }]
[passes.overrides]
values = { gain = 3 }
"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("p.wgsl", PIXEL);
    folder.write("o.toml", OPTIONS);
    folder
}

#[test]
fn an_order_that_would_lose_work_is_refused_with_both_names() {
    let folder = folder();
    for [first, second] in [
        ["robustness", "pixel-local"],
        ["robustness", "multiplanar-external-texture"],
        ["demote", "pixel-local"],
        ["shader-io", "pixel-local"],
    ] {
        let expected = format!("`{second}` cannot follow `{first}`");
        let transform = |rest: String, status| {
            folder.run(&format!("transform --options o.toml {rest}"), status)
        };
        transform(format!("p.wgsl --pass {second} {first}"), 0);
        assert!(transform(format!("p.wgsl --pass {first} {second}"), 1).contains(&expected));
        transform(format!("p.wgsl --pass {first} -o first.ir"), 0);
        assert!(transform(format!("first.ir --pass {second}"), 1).contains(&expected));
    }
    let twice = folder.run("transform a.wgsl --options o.toml --pass overrides overrides", 1);
    assert!(twice.contains("the pass `overrides` has given them all values already"));
    assert!(
        folder.run("passes", 0).contains("(not after demote, polyfill, robustness, shader-io)")
    );
}

#[test]
fn a_target_names_the_pass_that_it_cannot_follow() {
    let folder = folder();
    folder.write("i.wgsl", "var<immediate> at: vec3f; @fragment fn main() { _ = at.x; }");
    folder.write("i.toml", "passes.std140 = { all_uniforms = true, immediates = true }");
    for (source, pass, target) in [
        ("a.wgsl", "packed-vec3", "hlsl"),
        ("a.wgsl", "packed-vec3", "glsl"),
        ("a.wgsl", "packed-vec3", "amdgpu"),
        ("a.wgsl", "shader-io", "wgsl"),
        ("p.wgsl --options o.toml", "pixel-local", "msl"),
        ("i.wgsl --options i.toml", "std140", "wgsl"),
    ] {
        folder.run(&format!("transform {source} --pass {pass} -o first.ir"), 0);
        let errors = folder.run(&format!("compile first.ir --to {target}"), 1);
        assert!(errors.contains(&format!("`{target}` cannot follow `{pass}`")), "{errors}");
    }
}

#[test]
fn a_built_in_input_is_never_added_twice() {
    let folder = folder();
    folder.write(
        "c.wgsl",
        "@group(0) @binding(0) var<storage, read_write> o: u32;
        var<workgroup> w: array<u32, 4>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { o = w[i]; }",
    );
    let zeroed = folder.run("transform c.wgsl --verify --pass shader-io zero-workgroup", 0);
    assert_eq!(zeroed.matches("@builtin(local_invocation_index)").count(), 1);
    folder.run("transform c.wgsl --pass shader-io -o io.ir", 0);
    let assembly = folder.run("compile io.ir --to spvasm", 0);
    assert_eq!(assembly.matches("BuiltIn LocalInvocationIndex").count(), 1);
}

#[test]
fn every_pass_that_can_run_alone_is_listed() {
    let listed = Folder::new().run("passes", 0);
    let crates = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../transforms")).unwrap();
    let names = crates.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let is_missing =
        |name: &String| !listed.lines().any(|line| line.split(' ').next() == Some(name));
    assert_eq!(names.filter(is_missing).collect::<Vec<_>>(), ["naga-uniform-sizes"]);
}
