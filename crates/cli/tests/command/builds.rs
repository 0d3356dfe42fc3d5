//! What a Makefile needs of `compile`: names, batches, and results that are fresh or untouched.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::folder::{DOUBLE, Folder};

pub(crate) const DRAW: &str = "@id(7) override shade = 0.5;
@group(1) @binding(0) var<uniform> camera: vec4f;
@group(2) @binding(0) var<uniform> material: vec4f;
@vertex fn vs() -> @builtin(position) vec4f { return camera; }
@fragment fn fs() -> @location(0) vec4f { return material * shade; }
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("draw.wgsl", DRAW);
    folder.write("library.wgsl", "fn f() {}");
    folder
}

fn compute(names: &[&str]) -> String {
    names.iter().map(|name| format!("@compute @workgroup_size(1) fn {name}() {{}}\n")).collect()
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name).unwrap()).unwrap()
}

/// The names in the folder `out`, in order.
fn results(folder: &Folder) -> String {
    let entries = folder.0.path().join("out").read_dir().into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn each_entry_point_gets_a_file_where_the_target_needs_that() {
    let folder = folder();
    let flags = "--to glsl --to amdgpu --to msl --out-dir out";
    folder.run(&format!("compile a.wgsl draw.wgsl library.wgsl {flags}"), 0);
    assert_eq!(
        results(&folder),
        "a.glsl a.ll a.metal draw.fs.glsl draw.fs.ll draw.metal draw.vs.glsl draw.vs.ll \
        library.glsl library.metal"
    );
    let alone = folder.run("compile draw.wgsl --to glsl --entry fs", 0);
    assert_eq!(text(&folder, "out/draw.fs.glsl"), alone);
    assert!(folder.run("compile draw.wgsl -o d.glsl", 1).contains("each with `--out-dir`"));
    assert!(folder.run(&format!("compile library.wgsl {flags}"), 1).contains("no entry point"));
}

#[test]
fn any_target_can_be_split() {
    let folder = folder();
    folder.run("compile a.wgsl draw.wgsl library.wgsl --to msl --per-entry --out-dir out", 0);
    assert_eq!(results(&folder), "a.main.metal draw.fs.metal draw.vs.metal");
    assert!(!text(&folder, "out/draw.vs.metal").contains("material"));
}

#[test]
fn names_never_collide_silently() {
    let folder = folder();
    let compile = |files: &str| format!("compile {files} --to glsl --out-dir out");
    for names in [["main", "Main"], ["caf\u{e9}", "cafe\u{301}"], ["ΑΣ", "ασ"]] {
        folder.write("b.wgsl", compute(&names));
        assert!(folder.run(&compile("b.wgsl"), 2).contains("many file systems cannot tell"));
    }
    folder.write("draw.vs.wgsl", DOUBLE);
    let errors = folder.run(&compile("a.wgsl draw.wgsl draw.vs.wgsl"), 2);
    assert!(errors.contains("`vs` of draw.wgsl and the result for draw.vs.wgsl"), "{errors}");
    assert_eq!(results(&folder), "");
    let remarks = folder.command(&compile("draw.wgsl")).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&remarks).contains("also the name of the result for draw.vs"));

    folder.write("b.wgsl", compute(&["größe", "主"]));
    folder.run(&compile("b.wgsl"), 0);
    assert!(folder.read("out/b.größe.glsl").is_some() && folder.read("out/b.主.glsl").is_some());
    // A result that is there already hides no collision.
    folder.write("b.wgsl", compute(&["größe", "Größe"]));
    folder.run(&compile("b.wgsl"), 2);
}

#[test]
fn an_entry_point_of_spirv_cannot_lead_out_of_the_folder() {
    let folder = folder();
    folder.write("b.wgsl", compute(&["first", "second"]));
    folder.run("compile b.wgsl -o b.spv", 0);
    let mut binary = folder.read("b.spv").unwrap();
    let name = binary.windows(5).position(|bytes| bytes == b"first").unwrap();
    binary[name..name + 5].copy_from_slice(b"/../c");
    folder.write("b.spv", binary);
    assert!(
        folder.run("compile b.spv --to glsl --out-dir out", 1).contains("no file can be named")
    );
}

#[test]
fn no_added_file_overwrites_an_input() {
    let folder = folder();
    folder.write("draw.fs.glsl", "");
    folder.write("a.spv.json", "{}");
    for args in [
        "compile draw.wgsl --to glsl --out-dir . --options draw.fs.glsl",
        "compile a.wgsl -o a.spv --reflect --options a.spv.json",
        "compile a.wgsl -o a.spv --list a.wgsl",
        "reflect a.wgsl -o a.wgsl",
    ] {
        assert!(folder.run(args, 2).contains("would overwrite the input"), "{args}");
    }
    assert_eq!((folder.read("draw.vs.glsl"), folder.read("a.spv")), (None, None));
}

#[test]
fn folders_are_kept_below_a_base() {
    let folder = folder();
    std::fs::create_dir(folder.0.path().join("sky")).unwrap();
    folder.write("sky/a.wgsl", DRAW);
    let compile = "compile a.wgsl sky/a.wgsl --to msl --out-dir out";
    assert!(folder.run(compile, 2).contains("`--base-dir`"));
    folder.run(&format!("{compile} --base-dir ."), 0);
    assert!(text(&folder, "out/a.metal").contains("data"));
    assert!(text(&folder, "out/sky/a.metal").contains("camera"));
    for input in ["a.wgsl", "sky/../a.wgsl"] {
        let errors =
            folder.run(&format!("compile {input} --to msl --out-dir out --base-dir sky"), 2);
        assert!(errors.contains("is not within"), "{errors}");
    }
}

#[test]
fn an_override_applies_to_the_files_that_have_it() {
    let folder = folder();
    folder.write("o.toml", "shared.overrides.gain = 99");
    let compile = "compile a.wgsl draw.wgsl library.wgsl --to glsl --options o.toml --out-dir out";
    let errors = folder.run(&format!("{compile} --override shades=1 --override 8=1"), 1);
    assert!(errors.contains("did you mean `shade`?") && errors.contains("id `8`"), "{errors}");
    assert_eq!(results(&folder), "");
    folder.run(&format!("{compile} --override 7=0.125"), 0);
    assert!(text(&folder, "out/a.glsl").contains("99u"));
    assert!(text(&folder, "out/draw.fs.glsl").contains("0.125"));
    // The file that cannot be read may be the one that has it.
    let errors = folder.run(&format!("{compile} wrong.wgsl --override other=1"), 1);
    assert!(!errors.contains("other"), "{errors}");
}

#[test]
fn an_entry_point_chooses_the_files_that_have_it() {
    let folder = folder();
    let compile = "compile a.wgsl draw.wgsl --to glsl --out-dir out --entry";
    assert!(folder.run(&format!("{compile} mian"), 1).contains("no input has an entry point"));
    folder.run(&format!("{compile} fs"), 0);
    assert_eq!(results(&folder), "draw.glsl");
}

#[test]
fn the_list_is_a_target_for_make() {
    let folder = folder();
    folder.run("compile draw.wgsl --to glsl --out-dir out --list out/l --depfile out/d", 0);
    assert_eq!(text(&folder, "out/l"), "out/draw.vs.glsl\nout/draw.fs.glsl\n");
    assert_eq!(
        text(&folder, "out/d"),
        "out/l: draw.wgsl out/draw.vs.glsl out/draw.fs.glsl
out/draw.vs.glsl: draw.wgsl\nout/draw.fs.glsl: draw.wgsl\ndraw.wgsl:\n"
    );
}

#[test]
fn a_failure_leaves_no_list_and_only_the_results_that_compiled() {
    let folder = folder();
    let open = "override n: u32; @compute @workgroup_size(n) fn open() {}";
    folder.write("b.wgsl", compute(&["fine"]) + open);
    let flags = "--to wgsl --to glsl --to msl --reflect --out-dir out --list out/l --depfile out/d";
    let errors = folder.run(&format!("compile b.wgsl {flags}"), 1);
    assert_eq!(errors.matches("has no value").count(), 1, "{errors}");
    let compiled = results(&folder);
    assert_eq!(compiled, "b.fine.glsl b.fine.glsl.json b.wgsl b.wgsl.json");
    folder.write("a=b.wgsl", DOUBLE);
    assert!(folder.run(&format!("compile a=b.wgsl {flags}"), 2).contains("Make would misread"));
    folder.run("compile a.wgsl --to msl --out-dir out --depfile missing/d", 2);
    assert_eq!(results(&folder), compiled);
}

#[test]
fn flags_that_do_not_go_together_are_wrong_usage() {
    let folder = folder();
    for (flags, message) in [
        ("--reflect", "beside the code"),
        ("--reflect -o -", "beside the code"),
        ("--list l", "names the results"),
        ("--per-entry -o a", "go with `--out-dir`"),
        ("--base-dir . -o a", "go with `--out-dir`"),
        ("--per-entry --entry vs --entry fs --out-dir out", "named for their stages"),
    ] {
        let errors = folder.run(&format!("compile draw.wgsl --to msl {flags}"), 2);
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn watching_follows_entry_points_and_overrides() {
    let folder = folder();
    let flags = "--to glsl --override late=1 --out-dir out --list l --watch";
    let mut command = folder.command(&format!("compile a.wgsl draw.wgsl {flags}"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut builds =
        lines.filter(|line| line.contains("watching")).map(|line| line.contains("compiled"));
    let first = builds.next().unwrap();
    let mut after = |name: &str, text: String| {
        folder.write("saved", text);
        std::fs::rename(folder.0.path().join("saved"), folder.0.path().join(name)).unwrap();
        builds.next().unwrap()
    };
    let second = after("a.wgsl", format!("override late: u32; {DOUBLE}"));
    let written = results(&folder);
    let third = after("draw.wgsl", compute(&["x", "y"]));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([first, second, third], [false, true, true]);
    assert_eq!(written, "a.glsl draw.fs.glsl draw.vs.glsl");
    assert_eq!(text(&folder, "l"), "out/a.glsl\nout/draw.x.glsl\nout/draw.y.glsl\n");
}
