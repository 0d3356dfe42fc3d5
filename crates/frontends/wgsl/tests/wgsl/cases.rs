//! Runs the shaders in the folders beside this file.
//!
//! | Folder | Each case must | Snapshot |
//! |---|---|---|
//! | `refused` | be refused | its errors |
//! | `warned` | compile, with a warning | its warnings |
//! | `accepted` | compile to valid IR, with no warning | |
//! | `ir` | the same, and is a whole `.wgsl` file | its IR |
//!
//! A `.txt` file has one case on each line, and an indented line continues the one before it. A case
//! that starts with `{` is the body of a function. A line that starts with `+` holds declarations
//! that are added to every later case of the file. `//` at the start of a line is a comment.
//! A line that starts with `^` holds the directives of the cases after it.
//! A case that holds `/*wgpu*/` is read in wgpu's dialect.

use chiaro_ir::{Diagnostic, Module};
use chiaro_wgsl_reader::{Dialect, Parsed, ReadOptions, parse_with};

fn parse(source: &str) -> Result<Parsed, Vec<Diagnostic>> {
    let dialect = if source.contains("/*wgpu*/") { Dialect::Wgpu } else { Dialect::WebGpu };
    parse_with(source, &ReadOptions::default().with_dialect(dialect))
}

pub(crate) fn cases(file: &str) -> Vec<String> {
    let (mut cases, mut directives, mut shared) = (Vec::new(), String::new(), String::new());
    for line in file.replace("\n ", "\r ").lines().map(|line| line.replace('\r', "\n")) {
        if let Some(declarations) = line.strip_prefix("+ ") {
            shared += &format!("\n{declarations}");
        } else if let Some(first) = line.strip_prefix("^ ") {
            directives = format!("{first}\n");
        } else if !line.is_empty() && !line.starts_with("//") {
            let head = if line.starts_with('{') { "fn f() " } else { "" };
            cases.push(format!("{directives}{head}{line}{shared}"));
        }
    }
    assert!(!cases.is_empty());
    cases
}

pub(crate) fn render(diagnostics: &[Diagnostic], source: &str) -> String {
    diagnostics.iter().map(|diagnostic| diagnostic.render("a.wgsl", source)).collect()
}

pub(crate) fn errors(source: &str) -> String {
    let Err(errors) = parse(source) else { panic!("this was accepted:\n{source}") };
    render(&errors, source)
}

/// Compiles a valid shader, and returns its IR and its warnings.
pub(crate) fn compile(source: &str) -> (Module, String) {
    let parsed = parse(source).unwrap_or_else(|errors| panic!("{}", render(&errors, source)));
    parsed.module.verify().unwrap_or_else(|error| panic!("{error}\n{source}"));
    (parsed.module, render(&parsed.warnings, source))
}

pub(crate) fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, text);
    });
}

fn refused(name: &str, file: &str) {
    let texts: Vec<_> = cases(file).iter().map(|source| errors(source)).collect();
    snapshot(name, &texts.join("\n"));
}

fn warned(name: &str, file: &str) {
    let texts: Vec<_> = cases(file).iter().map(|source| compile(source).1).collect();
    assert!(texts.iter().all(|text| !text.is_empty()), "{texts:#?}");
    snapshot(name, &texts.join("\n"));
}

fn accepted(_: &str, file: &str) {
    for source in cases(file) {
        assert_eq!(compile(&source).1, "");
    }
}

fn ir(name: &str, source: &str) {
    let (module, warnings) = compile(source);
    let text = module.to_string();
    assert_eq!(warnings, "");
    assert_eq!(Module::parse(&text).unwrap().to_string(), text, "the text must read back");
    snapshot(name, &text);
}

/// Makes a test of each file, which the function named like its folder runs.
macro_rules! files {
    ($($folder:ident $extension:literal: $($file:ident)*;)*) => {$(
        mod $folder {$(
            #[test]
            fn $file() {
                super::$folder(
                    concat!(stringify!($folder), "-", stringify!($file)),
                    include_str!(concat!(stringify!($folder), "/", stringify!($file), $extension)),
                );
            }
        )*}
    )*};
}

files! {
    refused ".txt": aliasing attributes calls constants constructors control declarations dialect entry_points expressions extensions meshes names other_languages recovery statements syntax types uniformity;
    warned ".txt": filters tolerated;
    accepted ".txt": extensions rules uniformity;
    ir ".wgsl": control declarations entry_points expressions extensions memory meshes phases textures;
}
