//! The binary, as a person or a build system uses it.

#[path = "command/bindings.rs"]
mod bindings;
#[path = "command/builds.rs"]
mod builds;
mod folder;
#[path = "command/reflect.rs"]
mod reflect;
#[path = "command/set.rs"]
mod set;

use std::process::Stdio;
use std::time::{Duration, Instant};

use folder::{DOUBLE, Folder};

#[test]
fn a_wrong_shader_gets_its_place_and_leaves_the_output() {
    let folder = Folder::new();
    folder.write("out.spv", "old");
    let errors = folder.run("compile wrong.wgsl -o out.spv", 1);
    assert!(
        errors.starts_with("wrong.wgsl:2:16: error: expected `u32`, found `abstract-float`")
            && errors.contains("let a: u32 = 1.5;")
    );
    assert_eq!(folder.read("out.spv").unwrap(), b"old");
    insta::assert_snapshot!(folder.run("check wrong.wgsl --message-format json", 1));
    assert!(
        folder
            .run("check missing.wgsl wrong.wgsl", 2)
            .contains("missing.wgsl: error: cannot read it")
    );
}

#[test]
fn a_file_may_be_saved_in_any_usual_way() {
    let folder = Folder::new();
    let (expected, marked) = (
        folder.run("compile a.wgsl --to msl", 0),
        format!("\u{feff}{}", DOUBLE.replace('\n', "\r\n")),
    );
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        folder.write("b.wgsl", bytes);
        assert_eq!(folder.run("compile b.wgsl --to msl", 0), expected);
    }
    folder.write("b.wgsl", utf16(DOUBLE, u16::to_le_bytes));
    assert!(folder.run("check b.wgsl", 1).contains("no byte order mark"));
    folder.write("b.wgsl", DOUBLE.chars().map(|c| c as u8).collect::<Vec<u8>>());
    assert!(folder.run("check b.wgsl", 1).contains("line 5 is not valid UTF-8"));
}

#[test]
fn a_build_goes_on_past_a_bad_file_and_never_writes_twice() {
    let folder = Folder::new();
    folder.run("compile wrong.wgsl a.wgsl --to spirv --to msl --out-dir out", 1);
    assert_eq!(folder.read("out/a.spv").unwrap()[..4], [3, 2, 0x23, 7]);
    assert_eq!(folder.0.path().join("out").read_dir().unwrap().count(), 2);
    folder.write("out/a.wgsl", DOUBLE);
    assert!(
        folder
            .run("compile a.wgsl out/a.wgsl --to hlsl --out-dir out", 2)
            .contains("would both be written")
    );
    assert!(
        folder.run("compile a.wgsl --to wgsl --out-dir .", 2).contains("would overwrite the input")
    );
}

#[test]
fn options_come_from_toml_or_json() {
    let folder = Folder::new();
    folder.write("o.toml", "[shared]\nbounds_checks = false\noverrides = { gain = 7 }\n");
    folder.write("o.json", r#"{"shared": {"bounds_checks": false, "overrides": {"gain": 7}}}"#);
    let text = folder.run("compile a.wgsl --to glsl --options o.toml", 0);
    assert!(text.contains("7u") && !text.contains("min("), "{text}");
    assert_eq!(text, folder.run("compile a.wgsl --to glsl --options o.json", 0));
    folder.write("o.toml", "[shared]\nbound_checks = false\n");
    insta::assert_snapshot!(folder.run("compile a.wgsl --to glsl --options o.toml", 1));
    folder.write("o.toml", "version = 2");
    assert!(
        folder.run("compile a.wgsl --to glsl --options o.toml", 1).contains("format version 2")
    );
}

#[test]
fn options_of_format_1_open_whole() {
    let folder = Folder::new();
    folder.write("o.toml", include_str!("options-1.toml"));
    let text = folder.run("compile a.wgsl --to wgsl --options o.toml", 0);
    assert!(text.contains("@group(2) @binding(5)") && text.contains('7'), "{text}");
    assert!(folder.run("transform a.wgsl --pass overrides --options o.toml", 0).contains("9u"));
}

#[test]
fn reflect_tells_what_the_host_must_supply() {
    let json: serde_json::Value =
        serde_json::from_str(&Folder::new().run("reflect a.wgsl --to msl", 0)).unwrap();
    assert_eq!(json["entryPoints"][0]["bindings"][0]["layout"]["buffer"]["minBindingSize"], 16);
    assert_eq!(json["targets"]["msl"]["entryPoints"][0]["name"], "main_1");
}

#[test]
fn stats_show_the_arguments_even_without_llc() {
    let folder = Folder::new();
    let output =
        folder.command("compile a.wgsl --to amdgpu --gpu gfx900 --stats").output().unwrap();
    insta::assert_snapshot!(String::from_utf8_lossy(&output.stdout));
    assert!(folder.run("compile a.wgsl --to msl --stats", 2).contains("go with `--to amdgpu`"));
}

#[test]
fn a_pass_runs_alone() {
    let folder = Folder::new();
    assert!(folder.run("passes", 0).contains("packed-vec3"));
    folder.write("a.ir", folder.run("transform a.wgsl --pass overrides packed-vec3 --verify", 0));
    assert!(folder.run("compile a.ir --to ir", 0).contains("packed_vec3<u32>"));
    assert!(
        folder
            .run("transform a.wgsl --pass overrides robustness --to wgsl", 0)
            .contains("arrayLength")
    );
    assert!(
        folder
            .run("transform a.wgsl --pass packed_vec3", 2)
            .contains("did you mean `packed-vec3`?")
    );
}

#[test]
fn the_pipeline_can_be_watched_at_work() {
    let folder = Folder::new();
    let output = folder
        .command("compile a.wgsl --to spvasm --debug --print-changed --timings")
        .output()
        .unwrap();
    let (assembly, trace) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(
        assembly.contains("OpLine")
            && trace.contains("// a.wgsl after robustness")
            && trace.contains("printer")
    );
    assert!(!trace.contains("after demote"));
    assert!(folder.run("compile a.wgsl --to hlsl --debug", 0).contains("#line 5 \"a.wgsl\""));
    assert!(
        folder
            .run("compile a.wgsl --to msl --print-after robust", 2)
            .contains("did you mean `robustness`?")
    );
}

#[test]
fn watch_compiles_on_save() {
    let folder = Folder::new();
    let mut child =
        folder.command("compile a.wgsl -o a.hlsl --watch").stderr(Stdio::null()).spawn().unwrap();
    let appears = |text: &str| {
        let (start, is_there) = (Instant::now(), || {
            String::from_utf8_lossy(&folder.read("a.hlsl").unwrap_or_default()).contains(text)
        });
        while !is_there() && start.elapsed() < Duration::from_secs(60) {
            std::thread::sleep(Duration::from_millis(20));
        }
        is_there()
    };
    let first = appears("data");
    folder.write("a.wgsl", DOUBLE.replace("data", "renamed"));
    let second = appears("renamed");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first && second);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = folder.command("completions bash").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn a_device_has_a_table_of_its_own() {
    let folder = Folder::new();
    folder.write("d.wgsl", "@fragment fn f(@location(0) @interpolate(flat) n: u32) -> @location(0) u32 { return n / 3; }");
    let msl = |table: &str, status| {
        folder.write("o.toml", format!("[device]\n{table}\n"));
        folder.run("compile d.wgsl --to msl --options o.toml", status)
    };
    assert!(msl("vendor = 0x106b", 0).contains("opaque_zero"));
    assert!(!msl("vendor = 'apple'\nsystem_version = '27.0'", 0).contains("opaque_zero"));
    assert!(
        msl("workarounds = { divison = true }", 1)
            .contains("`device.workarounds` cannot be `divison`")
    );
}

#[test]
fn the_options_of_the_library_keep_their_device_in_json() {
    let device = chiaro::Device::default().with_vendor(Some(chiaro::devices::Vendor::ARM));
    let options = chiaro::Options::default().with_device(device);
    let json = serde_json::to_value(&options).unwrap();
    assert_eq!(json["device"]["vendor"], 0x13b5);
    assert_eq!(serde_json::from_value::<chiaro::Options>(json).unwrap(), options);
}
