//! WESL and the dialects on the command line.

mod folder;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use folder::Folder;

const MAIN: &str = "import package::maths::scale;
@group(0) @binding(0) var<storage, read_write> out: u32;
@compute @workgroup_size(1) fn main() { out = scale(lib::base); }
";
const MATHS: &str = "// Scaling.
fn scale(x: u32) -> u32 {
  @if(TWICE) return 2 * x + constants::EXTRA;
  @else return x + 1;
}
";
const FLAGS: &str = "--package lib=library";

fn project() -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("library")).unwrap();
    folder.write("main.wesl", MAIN);
    folder.write("maths.wgsl", MATHS);
    folder.write("library/package.wesl", "const base = 10;");
    folder
}

#[test]
fn every_command_takes_wesl() {
    let folder = project();
    let run =
        |more: &str| folder.run(&format!("run main.wesl {FLAGS} --buffer 0:0=zeros:4{more}"), 0);
    assert_eq!(run(""), "out = 11u\n");
    assert_eq!(run(" -D TWICE --const EXTRA=3"), "out = 23u\n");
    assert_eq!(run(" -DTWICE -D TWICE=false"), "out = 11u\n");
    folder.run(&format!("check main.wesl a.wgsl {FLAGS}"), 0);
    assert!(folder.run(&format!("reflect main.wesl {FLAGS}"), 0).contains("\"out\""));
    assert!(
        folder
            .run(&format!("transform main.wesl {FLAGS} --pass dead-code"), 0)
            .contains("fn $scale")
    );
    folder.run(&format!("compile main.wesl {FLAGS} -o linked.wgsl"), 0);
    assert_eq!(folder.run("run linked.wgsl --buffer 0:0=zeros:4", 0), "out = 11u\n");
}

#[test]
fn a_wgsl_file_on_the_command_line_stays_plain() {
    let folder = project();
    assert!(folder.run("check maths.wgsl", 1).contains("use `--from wesl`"));
    folder.run("check maths.wgsl --from wesl", 0);
    let mut child = folder
        .command(&format!("check - --from wesl {FLAGS}"))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(MAIN.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_dialect_is_chosen() {
    let folder = Folder::new();
    folder.write("wide.wgsl", "const a = 1lu;");
    assert!(folder.run("check wide.wgsl", 1).contains("`--dialect wgpu`"));
    folder.run("check wide.wgsl --dialect wgpu", 0);
}

#[test]
fn places_name_the_true_file() {
    let folder = project();
    let compile = |to: &str| folder.run(&format!("compile main.wesl {FLAGS} --debug --to {to}"), 0);
    assert!(
        compile("msl").contains("#line 4 \"maths.wgsl\"")
            && compile("hlsl").contains("#line 3 \"main.wesl\"")
    );
    assert!(compile("glsl").contains("#line 4 1 // \"maths.wgsl\""));
    let assembly = compile("spvasm");
    let file =
        assembly.lines().find_map(|line| line.strip_suffix(" = OpString \"maths.wgsl\"")).unwrap();
    assert!(assembly.contains(&format!("OpLine {} 4 16", file.trim())), "{assembly}");

    folder.write("main.wesl", MAIN.replace("lib::base", "1, 2"));
    let json: serde_json::Value =
        serde_json::from_str(&folder.run("check main.wesl --message-format json", 1)).unwrap();
    assert_eq!((&json["file"], &json["span"]["start"]["line"]), (&"main.wesl".into(), &3.into()));
    let label = &json["labels"][0];
    assert_eq!(
        (&label["file"], &label["span"]["start"]["offset"]),
        (&"maths.wgsl".into(), &15.into())
    );
}

#[test]
fn a_depfile_lists_what_was_read() {
    let folder = project();
    folder.write("wesl.toml", "root = '.'");
    folder.run(
        &format!("compile main.wesl a.wgsl {FLAGS} --to spirv --out-dir out --depfile out.d"),
        0,
    );
    let rules = "out/main.spv: main.wesl wesl.toml library/package.wesl maths.wgsl
out/a.spv: a.wgsl
main.wesl:\nwesl.toml:\nlibrary/package.wesl:\nmaths.wgsl:\na.wgsl:\n";
    assert_eq!(String::from_utf8(folder.read("out.d").unwrap()).unwrap(), rules);
    assert!(folder.run("compile a.wgsl --to msl --depfile out.d", 2).contains("needs `-o`"));
}

#[test]
fn no_result_overwrites_an_imported_file() {
    let folder = project();
    folder.write("library/maths.wesl", "");
    for args in [
        "compile main.wesl -o maths.wgsl",
        "compile library/maths.wesl main.wesl --to wgsl --out-dir .",
        "compile main.wesl -o main.spv --depfile maths.wgsl",
        "transform main.wesl --pass dead-code -o maths.wgsl",
        "run main.wesl --buffer 0:0=zeros:4 --save 0:0=maths.wgsl",
    ] {
        assert!(
            folder
                .run(&format!("{args} {FLAGS}"), 2)
                .contains("would overwrite the input maths.wgsl"),
            "{args}"
        );
    }
    assert_eq!(folder.read("maths.wgsl").unwrap(), MATHS.as_bytes());
}

#[test]
fn wrong_flags_are_wrong_usage() {
    let folder = project();
    for flags in ["-D A=3", "-D a-b", "--const A", "--package lib=nowhere"] {
        folder.run(&format!("check main.wesl {flags}"), 2);
    }
}

#[test]
fn watching_follows_imports() {
    let folder = project();
    let mut command = folder.command(&format!("compile main.wesl {FLAGS} -o main.metal --watch"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut builds =
        lines.filter(|line| line.contains("watching")).map(|line| line.contains("compiled"));
    let mut after = |name: &str, text: &str| {
        folder.write("saved", text);
        std::fs::rename(folder.0.path().join("saved"), folder.0.path().join(name)).unwrap();
        builds.next().unwrap()
    };
    assert!(after("unrelated.wesl", ""));
    let outcomes = [
        after("library/package.wesl", "const base = package::more::base;"),
        after("library/more.wesl", "const base = 1234;"),
        after("maths.wesl", "fn scale(x: u32) -> u32 { return x * 567; }"),
    ];
    child.kill().and_then(|()| child.wait()).unwrap();
    let code = String::from_utf8(folder.read("main.metal").unwrap()).unwrap();
    assert!(
        outcomes == [false, true, true] && code.contains("1234") && code.contains("567"),
        "{outcomes:?}"
    );
}
