//! The reader, with `fake-glslang` for its program.

use std::path::Path;

use chiaro_diagnostic::{Diagnostic, Source, SourceLines};
use chiaro_glsl_reader::{Error, Options, dependencies, read};
use chiaro_ir::Stage;

const STRIDED: &str = include_str!("answers/strided.comp");

fn options() -> Options {
    let fake = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fake-glslang");
    Options::default().with_program(fake).with_path("a.comp")
}

fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// Each diagnostic with its file, its line and the text that it marks.
fn shown(diagnostics: &[Diagnostic], source: &Source) -> Vec<String> {
    let show = |diagnostic: &Diagnostic| {
        if diagnostic.span().is_none() {
            return diagnostic.to_string();
        }
        let (file, span) = source.locate(diagnostic.span());
        let name = Path::new(file.name()).file_name().unwrap().display();
        let line = SourceLines::new(source).location(diagnostic.span().start()).line;
        format!("{name}:{line} [{}] {diagnostic}", &file.text()[span.range()])
    };
    diagnostics.iter().map(show).collect()
}

fn refusal(text: &str, options: &Options) -> Error {
    read(text, Stage::Compute, options).unwrap_err()
}

fn errors(text: &str, options: &Options) -> Vec<String> {
    let error = refusal(text, options);
    shown(&error.diagnostics, &error.source)
}

/// What a command prints when the program runs it, after `text`.
fn printed(text: &str, command: &str, options: &Options) -> String {
    let error = refusal(&format!("{text}//! {command}; exit 1\n"), options);
    error.diagnostics[0].notes()[0].clone()
}

#[test]
fn a_shader_comes_with_its_own_name_and_text() {
    // The text is too long for one instruction.
    let text = format!("\u{feff}{}// {}\r\n", STRIDED.replace('\n', "\r\n"), "é".repeat(200_000));
    let parsed = read(&text, Stage::Compute, &options().with_path("-a: \"b\".comp")).unwrap();
    assert_eq!(parsed.spirv.module.entry_points().count(), 1);
    assert_eq!(parsed.warnings, []);
    assert!(parsed.spirv.source.unwrap() == Source::new("-a: \"b\".comp", &text));
}

#[test]
fn the_spirv_reader_refuses_at_a_line_of_glsl() {
    let text = include_str!("answers/level.frag");
    let error = read(text, Stage::Fragment, &options().with_path("a.frag")).unwrap_err();
    let errors = shown(&error.diagnostics, &error.source);
    assert!(errors[0].starts_with("a.frag:6 [level = textureQueryLod("), "{errors:?}");
}

#[test]
fn messages_are_placed_in_their_files() {
    let files = folder(&[("b c.h", b"\r\nint f() { return yy + y; }\r\n")]);
    let text = r#"#version 450
#include "b c.h"
  x = x;
//! echo "WARNING: $folder/0.glsl:3: 'x' : is odd "
//! echo "ERROR: $folder/1.glsl:2: 'y' : undeclared identifier" >&2
//! echo "ERROR: $folder/1.glsl:9: '' :  syntax error" >&2
//! echo "ERROR: $folder/0.glsl:3: 'f' : follows from the error in the other file" >&2
//! echo "ERROR: $folder/1.glsl:2: '' : compilation terminated" >&2
//! echo "ERROR: 3 compilation errors.  No code generated." >&2; exit 2"#;
    assert_eq!(
        errors(text, &options().with_path(files.path().join("a.comp"))),
        [
            "a.comp:3 [x = x;] warning: `x`: is odd",
            "b c.h:2 [y] error: `y`: undeclared identifier",
            "b c.h:2 [int f() { return yy + y; }] error: syntax error",
        ]
    );
}

#[test]
fn a_warning_is_passed_on() {
    let text = format!("{STRIDED}//! echo \"WARNING: $folder/0.glsl:4: '7u' : is lucky\"");
    let parsed = read(&text, Stage::Compute, &options()).unwrap();
    let source = parsed.spirv.source.unwrap();
    assert_eq!(shown(&parsed.warnings, &source), ["a.comp:4 [7u] warning: `7u`: is lucky"]);
    assert_eq!(source.files().len(), 1);
}

#[test]
fn nothing_that_the_program_says_is_lost() {
    let cases = [
        ("echo 'ERROR: 7.glsl:1: odd'; exit 2", "error: 7.glsl:1: odd"),
        ("echo 'ERROR: Linking compute stage: Missing entry point'; exit 3", "Missing entry point"),
        ("echo 'Missing functionality: x'; answer strided", "error: Missing functionality: x"),
        ("printf 'ERROR: No body: \\n    f(\\n'; exit 3", "error: No body: f("),
        ("exit 3", "failed (exit status: 3)"),
        ("true", "wrote no SPIR-V"),
    ];
    for (command, ending) in cases {
        let errors = errors(&format!("//! {command}"), &options());
        assert!(errors.len() == 1 && errors[0].ends_with(ending), "{errors:?}");
    }
    assert_eq!(printed("", "printf 'out \\377\\n'; echo err >&2", &options()), "out \u{fffd}\nerr");
    let parsed = read(&format!("{STRIDED}//! echo hello"), Stage::Compute, &options()).unwrap();
    assert_eq!(parsed.warnings[0].notes(), ["hello"]);
}

#[test]
fn a_damaged_binary_is_an_error() {
    for command in ["answer strided; printf '\\0\\0\\0\\0' >> \"$output\"", "echo > \"$output\""] {
        let error = refusal(&format!("//! {command}"), &options());
        assert!(error.diagnostics[0].is_error() && !error.is_io);
    }
}

#[test]
fn a_missing_program_comes_with_help() {
    let files = folder(&[]);
    let error = refusal(STRIDED, &options().with_program(files.path().join("absent")));
    assert!(error.is_io && error.to_string().ends_with("absent` was not found"), "{error}");
    assert!(error.diagnostics[0].help().unwrap().contains("apt install glslang-tools"));
}

#[test]
fn macros_stay_text() {
    let with_macros = options().with_macro("A", "-o $(b) 'c'").with_macro("EMPTY", "");
    assert_eq!(
        printed("", r#"printf '[%s]' "$@""#, &with_macros),
        "[-V][--target-env][vulkan1.2][-g][-S][comp][-DA=-o $(b) 'c'][-DEMPTY=][-o][result.spv][0.glsl]"
    );
    for (name, value) in [("", "1"), ("A B", "1"), ("1", "1"), ("A", "1\n2"), ("A", "1\\")] {
        let error = refusal(STRIDED, &options().with_macro(name, value));
        assert!(error.to_string().contains(&format!("`{name}`")), "{error}");
    }
}

#[test]
fn the_copies_are_clean_and_keep_their_line_numbers() {
    let files = folder(&[("b.h", b"\xff\xfe#\0p\0r\0a\0g\0m\0a\0 \0o\0n\0c\0e\0\r\0b\0")]);
    let options = options().with_path(files.path().join("a.comp"));
    let text = "\u{feff}// a\r\n#version 450\r\n#line 90\r#include <b.h> c\n#include \"./b.h\"\n";
    let copies =
        printed(text, r#"grep -hv '^//!' "$input" "$folder/1.glsl" | tr '\n' '|'"#, &options);
    assert_eq!(
        copies,
        "// a|#version 450|#extension GL_GOOGLE_include_directive : enable|#line 3||\
         #include \"1.glsl\" c|#include \"1.glsl\"|\
         #ifndef chiaro_open_1|#define chiaro_open_1|#line 1||b||#endif|"
    );
    let copy = printed("#line 90\n__LINE__\n", r#"head -n 1 "$input""#, &options);
    assert_eq!(copy, "#line 90");
}

#[test]
fn an_include_that_leads_nowhere_fails_only_if_it_is_reached() {
    let files = folder(&[("b.h", b"#include \"b.h\""), ("nul.h", b"a\0")]);
    let options = options().with_path(files.path().join("a.comp"));
    let reached = |name: &str| {
        let report = r#"sed -n "s/^#error/ERROR: 0.glsl:1: '#error' :/p" "$folder"/*.glsl"#;
        errors(&format!("\n#include \"{name}\"\n//! {report}"), &options).join("\n")
    };
    assert_eq!(
        reached("0.glsl"),
        "a.comp:2 [#include \"0.glsl\"] error: cannot find the file `0.glsl`"
    );
    assert!(reached("nul.h").ends_with("nul.h`: the text has a NUL character"));
    assert!(reached("b.h").ends_with("b.h` includes itself without end"));
    let text = format!("{STRIDED}#if 0\n#include \"lost.h\"\n#endif");
    assert_eq!(read(&text, Stage::Compute, &options).unwrap().warnings, []);
}

#[test]
fn a_nul_is_refused() {
    assert_eq!(errors("\n\0", &options()), ["a.comp:2 [\0] error: the text has a NUL character"]);
}

#[test]
fn includes_are_sought_from_the_inside_out() {
    let files = folder(&[
        ("src/sub/b.h", b"#include \"c.h\"\n#include \"../sub/b.h\""),
        ("lib/c.h", b""),
        ("lib/d.h", b""),
        ("src/d.h", b""),
    ]);
    let options = options()
        .with_path(files.path().join("src/a.comp"))
        .with_include_folders(vec![files.path().join("lib")]);
    let sought =
        dependencies("#include \"sub\\b.h\"\n#include <d.h>\n// #include \"e.h\"", &options);
    let sought = sought.iter().map(|path| path.strip_prefix(&files).unwrap().to_str().unwrap());
    assert_eq!(
        sought.collect::<Vec<_>>(),
        ["lib/c.h", "lib/d.h", "src/c.h", "src/sub/../sub/b.h", "src/sub/b.h", "src/sub/c.h"]
    );
}
