//! `--set`.

use std::path::Path;

use chiaro::OptionsFile;

use crate::folder::Folder;

/// Asserts that a file and some assignments give the same options as `expected` does alone.
#[track_caller]
fn assert_same(file: &str, assignments: &[&str], expected: &str) {
    let path = Path::new(if file.starts_with('{') { "o.json" } else { "o.toml" });
    let pairs: Vec<_> = assignments.iter().map(|it| it.split_once('=').unwrap()).collect();
    let options = <OptionsFile>::from_file(path, file, &pairs).unwrap().options;
    assert_eq!(options, <OptionsFile>::from_toml(expected).unwrap().options);
}

#[test]
fn a_value_is_read_as_its_option_needs() {
    for (key, value) in [
        ("spirv.version", "1.5"),
        ("msl.version", "2.10"),
        ("glsl.version", "300 es"),
        ("glsl.version", "450"),
        ("shared.entry_point", "true"),
        ("shared.entry_point", "inf"),
        ("shared.depth_range", "clamped_by_device"),
        ("device.driver", "2024-01-01"),
        ("device.driver_version", "25.2.1"),
        ("device.system_version", "26"),
        ("device.vendor", "apple"),
    ] {
        let expected = format!("{key} = '{value}'");
        assert_same("", &[&format!("{key}={value}")], &expected);
        assert_same("", &[&expected], &expected);
    }
    for same in [
        "shared.bounds_checks=false",
        "device.vendor=0x106b",
        "msl.sample_mask=0b11",
        "shared.overrides.\"7\"=-1.5e3",
        "shared.pixel_local.attachments.0=2",
        "shared.depth_range={ fixed = [0, 0.5] }",
        "hlsl.fragment_inputs=[0, 2]",
    ] {
        assert_same("", &[same], same);
    }
}

#[test]
fn assignments_win_key_by_key() {
    let toml =
        "shared.overrides = { a = 1, b = 2 }\nhlsl.fragment_inputs = [0]\nspirv.names = false";
    let json = r#"{ "shared": { "overrides": { "a": 1, "b": 2 }, "entry_point": null },
        "hlsl": { "fragment_inputs": [0] }, "spirv": { "names": false } }"#;
    let assignments = [
        "shared.overrides={ b = 3, c = 4 }",
        "shared.overrides.c=5",
        "hlsl.fragment_inputs=[1]",
        "hlsl.immediates.group=6",
        "hlsl.immediates.binding=7",
    ];
    let expected = "shared.overrides = { a = 1, b = 3, c = 5 }\nspirv.names = false
        hlsl = { fragment_inputs = [1], immediates = { group = 6, binding = 7 } }";
    assert_same(toml, &assignments, expected);
    assert_same(json, &assignments, expected);
}

#[test]
fn every_command_with_options_takes_the_flag() {
    let folder = Folder::new();
    folder.write("o.toml", "spirv.version = '1.0'\nshared.overrides.gain = 7");
    let text = folder.run("compile a.wgsl --to spvasm --set spirv.version=1.5 --options o.toml", 0);
    assert!(text.contains("Version: 1.5") && text.contains(" 7"), "{text}");
    let flags = "--set shared.overrides.gain=5 --override gain=9";
    assert!(folder.run(&format!("compile a.wgsl --to wgsl {flags}"), 0).contains("9u"));
    let flags = "--pass overrides --set passes.overrides.values.gain=9";
    assert!(folder.run(&format!("transform a.wgsl {flags}"), 0).contains("9u"));
    for command in ["check", "reflect", "run"] {
        let errors = folder.run(&format!("{command} a.wgsl --set spirv_in.sampler=[]"), 1);
        assert!(errors.contains("did you mean `samplers`?"), "{errors}");
    }
}

#[test]
fn one_choice_replaces_another() {
    let folder = Folder::new();
    folder.write("d.wgsl", "@fragment fn f() -> @builtin(frag_depth) f32 { return 2; }");
    folder.write("o.toml", "passes.depth-clamp.bounds = { immediates = 0 }");
    let flags = "--options o.toml --set passes.depth-clamp.bounds={fixed=[0.25,0.5]}";
    assert!(
        folder
            .run(&format!("transform d.wgsl --pass shader-io depth-clamp {flags}"), 0)
            .contains("0.25")
    );
}

#[test]
fn an_error_names_its_flag() {
    let folder = Folder::new();
    for (flag, message) in [
        ("spirv.verson=1.5", "did you mean `version`?"),
        ("sprv.version=1.5", "did you mean `spirv`?"),
        ("spirv.version=1.9", "cannot be `1.9`"),
        ("spirv={name=true}", "did you mean `names`?"),
        ("spirv.names=1", "integer `1`, expected a boolean"),
        ("spirv.names.more=1", "expected a boolean"),
        ("msl.sample_mask=-1", "integer `-1`, expected u32"),
        ("msl={sample_mask=nan}", "must be finite"),
        ("hlsl.immediates.group=1", "missing field `binding`"),
        ("hlsl.immediates=[0,1]", "expected a table"),
        ("hlsl.fragment_inputs=[0,", "as in TOML"),
        ("device.workarounds.half_tan=true", "did you mean `half_tanh`?"),
        ("spirv..names=true", "is not an option"),
        ("version=2", "format version 2"),
    ] {
        let others = "--set msl.point_size=true";
        let errors = folder.run(&format!("check a.wgsl {others} --set {flag} {others}"), 1);
        assert!(errors.starts_with(&format!("--set {flag}: error")), "{errors}");
        assert!(errors.contains(message), "{errors}");
    }
    assert!(folder.run("check a.wgsl --set spirv.names", 2).contains("a key, `=` and a value"));
}

#[test]
fn only_the_folders_of_the_file_start_at_the_file() {
    let folders = |assignments: &[(&str, &str)]| {
        let text = "glsl_in.include_folders = ['lib']";
        let file = <OptionsFile>::from_file("config/o.toml".as_ref(), text, assignments);
        file.unwrap().glsl_in.include_folders
    };
    assert_eq!(folders(&[("spirv.names", "false")]), [Path::new("config/lib")]);
    assert_eq!(folders(&[("glsl_in.include_folders", "['lib']")]), [Path::new("lib")]);
}
