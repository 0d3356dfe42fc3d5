//! `chiaro bindings`. What the declarations hold is tested in their own crate.

use crate::folder::Folder;

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name).unwrap()).unwrap()
}

#[test]
fn the_extension_chooses_the_language_and_the_file_the_prefix() {
    let folder = Folder::new();
    for (language, output, part) in [
        ("rust", "b.rs", "pub mod main"),
        ("typescript", "b.ts", "export const main"),
        ("c", "b.h", "#define a_data_BINDING 0u"),
    ] {
        folder.run(&format!("bindings a.wgsl -o {output}"), 0);
        assert_eq!(
            text(&folder, output),
            folder.run(&format!("bindings a.wgsl --to {language}"), 0)
        );
        assert!(text(&folder, output).contains(part));
    }
    assert!(folder.run("bindings a.wgsl --to c --prefix=", 0).contains("#define data_BINDING"));
    assert!(
        folder
            .run("bindings a.wgsl --to c --prefix 2d.*/", 0)
            .contains("#define x2d____data_BINDING")
    );
    assert!(folder.run("bindings a.wgsl --to rust --prefix p", 2).contains("`--to c`"));
    assert!(folder.run("bindings a.wgsl -o b.txt", 2).contains("`--to`"));
}

#[test]
fn a_variant_has_all_of_its_root_and_what_that_reaches() {
    let folder = Folder::new();
    folder.write(
        "main.wesl",
        "/// Only for the host.\nconst batch = constants::BATCH;
        @group(0) @binding(0) var<uniform> light: package::lights::Light;
        @fragment fn main() {}",
    );
    folder.write(
        "lights.wesl",
        "struct Unreached { a: f32 }
        struct Light {\n/// In the fog.\n@if(FOG) density: f32,\n/// How bright.\npower: f32 }",
    );
    folder.run("bindings main.wesl --const BATCH=5u -o b.rs --depfile b.d", 0);
    let rust = text(&folder, "b.rs");
    assert!(rust.contains("/// Only for the host.\n        pub const batch: u32 = 5;"));
    assert!(rust.contains("{\n        /// How bright.\n        pub power: f32,\n    }"));
    assert!(!rust.contains("Unreached") && !rust.contains("fog"));
    assert!(text(&folder, "b.d").starts_with("b.rs: main.wesl lights.wesl\n"));
    assert!(
        folder.run("bindings main.wesl --const BATCH=5u -D FOG --to c", 0).contains("In the fog.")
    );
    assert!(
        folder
            .run("bindings main.wesl --const BATCH=5u --to c -o lights.wesl", 2)
            .contains("lights.wesl")
    );
    assert!(text(&folder, "lights.wesl").contains("Unreached"));
}

#[test]
fn the_options_are_those_of_the_compiled_code() {
    let folder = Folder::new();
    folder.write(
        "b.wgsl",
        "override side = 4; @group(1) @binding(2) var<uniform> used: f32;
        @group(1) @binding(3) var<uniform> other: f32;
        @compute @workgroup_size(side * 2) fn first() { _ = used; }
        @compute @workgroup_size(1) fn second() { _ = other; }",
    );
    folder.write("o.toml", "[shared]\nremap_bindings = [{ from = { group = 1, binding = 2 }, to = { group = 0, binding = 7 } }]");
    let header =
        folder.run("bindings b.wgsl --to c --entry first --override side=3 --options o.toml", 0);
    for part in ["b_used_GROUP 0u", "b_used_BINDING 7u", "b_first_WORKGROUP_SIZE_X 6u"] {
        assert!(header.contains(part), "{header}");
    }
    assert!(
        !header.contains("b_side")
            && !header.contains("b_other_BINDING")
            && !header.contains("second")
    );
    assert!(!folder.run("bindings b.wgsl --to c", 0).contains("b_first_WORKGROUP_SIZE"));
    assert!(folder.run("bindings b.wgsl --to c --override size=3", 1).contains("`size`"));
}

#[test]
fn two_files_make_one_pipeline() {
    let folder = Folder::new();
    let camera = "@group(0) @binding(0) var<uniform> camera: vec4f;";
    folder.write(
        "v.wgsl",
        format!("{camera} @vertex fn main() -> @builtin(position) vec4f {{ return camera; }}"),
    );
    folder.write(
        "f.wgsl",
        format!("{camera} @fragment fn main() -> @location(0) vec4f {{ return camera; }}"),
    );
    folder.write("g.wgsl", "@fragment fn main(@location(0) uv: vec2f) {}");
    let both = folder.run("bindings v.wgsl f.wgsl --entry main --entry main --to typescript", 0);
    assert_eq!(both.matches("visibility: 3").count(), 1);
    let error = folder.run("bindings v.wgsl g.wgsl --entry main --entry main --to rust", 1);
    assert!(error.starts_with("g.wgsl:1:"), "{error}");
    assert!(folder.run("bindings v.wgsl f.wgsl --to rust", 2).contains("`--entry` twice"));
}
