//! What the shaders of `tests/bindings` become. The conformance suites give the same texts to rustc,
//! tsc and clang.

use chiaro_bindings::{Bindings, Language, Options};
use chiaro_ir::Module;
use chiaro_wgsl_reader::{Dialect, ReadOptions, parse_with};

fn parse(source: &str) -> Module {
    let options = ReadOptions::default().with_declarations(true).with_dialect(Dialect::Wgpu);
    parse_with(source, &options).unwrap().module
}

fn source(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/bindings");
    std::fs::read_to_string(format!("{folder}/{name}.wgsl")).unwrap()
}

fn write(source: &str, language: Language) -> String {
    Bindings::of(&parse(source)).unwrap().write(language, &Options::default().with_prefix("p"))
}

/// The lines that have any of these parts.
fn lines_with(text: &str, parts: &[&str]) -> String {
    let lines = text.lines().filter(|line| parts.iter().any(|part| line.contains(part)));
    lines.flat_map(|line| [line.trim(), "\n"]).collect()
}

/// TypeScript without the readers and writers at its start.
fn declarations(typescript: &str) -> &str {
    &typescript[typescript.find("/** The shader's constants").unwrap()..]
}

#[test]
fn a_scene_in_each_language() {
    let source = source("scene");
    insta::assert_snapshot!("scene_rust", write(&source, Language::Rust));
    insta::assert_snapshot!(
        "scene_typescript",
        declarations(&write(&source, Language::TypeScript))
    );
    insta::assert_snapshot!("scene_c", write(&source, Language::C));
}

#[test]
fn a_comment_stays_a_comment_on_what_it_is_about() {
    let (source, names) =
        (source("comments"), ["first", "third", "fourth", "last:", "fifth:", "seventh:"]);
    let rust = write(&source, Language::Rust);
    let rust = rust.lines().map(str::trim).collect::<Vec<_>>();
    let documented = |at: &usize| rust[at - 1].starts_with("///") && !rust[*at].starts_with("///");
    let about: Vec<_> = (1..rust.len()).filter(documented).map(|at| rust[at]).collect();
    for name in names {
        assert!(about.iter().any(|line| line.contains(name)), "{name}");
    }
    for name in ["plain:", "bare:", "local"] {
        assert!(!about.iter().any(|line| line.contains(name)), "{name}");
    }
    let end = rust.iter().position(|line| line.starts_with("pub last")).unwrap();
    let start = rust.iter().position(|line| line.starts_with("pub mod constants")).unwrap();
    insta::assert_snapshot!("comments_rust", rust[start..=end].join("\n"));
    for (name, language) in
        [("comments_c", Language::C), ("comments_typescript", Language::TypeScript)]
    {
        let parts = ["Ends a", "Joins", "trigraph", "expect-error", "nested"];
        insta::assert_snapshot!(name, lines_with(&write(&source, language), &parts));
    }
}

#[test]
fn line_endings_change_nothing() {
    let source = source("comments");
    for ending in ["\r\n", "\r", "\u{2028}"] {
        assert_eq!(
            write(&source.replace('\n', ending), Language::Rust),
            write(&source, Language::Rust)
        );
    }
}

#[test]
fn a_name_changes_only_where_it_must() {
    let rust = write(&source("names"), Language::Rust);
    insta::assert_snapshot!(lines_with(
        &rust,
        &["pub struct", "pub mod", "fn new(", "NAME: &str", "Some(f64"]
    ));
}

#[test]
fn constants_and_awkward_layouts() {
    let source = source("data");
    let rust = write(&source, Language::Rust);
    let parts = [
        "left out",
        "packed",
        "pub struct",
        "OFFSET: usize",
        "VertexFormat",
        "array_stride",
        "fn workgroup_size",
    ];
    insta::assert_snapshot!("data_rust", lines_with(&rust, &parts));
    let typescript = write(&source, Language::TypeScript);
    insta::assert_snapshot!(
        "data_typescript",
        declarations(&typescript).split("\n\n").next().unwrap()
    );
    insta::assert_snapshot!("data_c", write(&source, Language::C).split("\n\n").nth(3).unwrap());
}

#[test]
fn a_disputed_group_has_a_layout_for_each_pipeline() {
    let text = write(&source("disputed"), Language::TypeScript);
    let parts = [
        "export const BindGroup",
        "visibility",
        "  name:",
        "A layout",
        "return device.createPipelineLayout",
    ];
    insta::assert_snapshot!(lines_with(&text, &parts));
}

#[test]
fn each_stage_sees_what_it_may_of_a_library() {
    insta::assert_snapshot!(lines_with(
        &write(&source("library"), Language::TypeScript),
        &["visibility"]
    ));
}

#[test]
fn two_files_share_what_they_declare_alike() {
    let shared = "const near = 0.1; struct Camera { view: mat4x4f }
        @group(0) @binding(0) var<uniform> camera: Camera;";
    let vertex = parse(&format!(
        "{shared} struct Own {{ a: f32 }} override scale = 1.0; const side = 1;
        @vertex fn main() -> @builtin(position) vec4f {{ return camera.view[0] * scale; }}"
    ));
    let fragment = parse(&format!(
        "{shared} struct Own {{ b: u32 }} override scale = 2.0; const side = 2;
        @fragment fn main() -> @location(0) vec4f {{ return camera.view[1] * scale; }}"
    ));
    let both = Bindings::of(&vertex).unwrap().and(&fragment).unwrap();
    let text = both.write(Language::TypeScript, &Options::default());
    insta::assert_snapshot!(lines_with(
        &text,
        &["export const", "visibility", "near", "side", "entryPoint:"]
    ));
}

#[test]
fn past_a_limit_there_is_an_error_at_a_place() {
    let entries =
        |count| (0..count).map(|at| format!("@fragment fn f{at}() {{}}\n")).collect::<String>();
    let group = |index| format!("@group({index}) @binding(0) var far: sampler;");
    for (within, past, place) in
        [(entries(256), entries(257), "f256"), (group(255), group(256), "far")]
    {
        assert!(Bindings::of(&parse(&within)).is_ok());
        let error = Bindings::of(&parse(&past)).unwrap_err();
        assert_eq!(&past[error.span().range()], place);
    }
}
