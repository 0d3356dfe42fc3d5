//! How the commands treat files: none is ever lost, and inputs, links and devices stay what they
//! are.
#![cfg(unix)]

mod folder;

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use folder::{DOUBLE, Folder};

const TWO: &str = "@group(0) @binding(0) var<storage, read_write> a: array<u32>;
@group(0) @binding(1) var<storage, read_write> b: u32;
@compute @workgroup_size(1) fn main() { a[0] = 65; b = 66; }";
const RUN_TWO: &str = "run two.wgsl --buffer 0:0=zeros:4 --buffer 0:1=zeros:4";

impl Folder {
    /// Runs a shell script, in which `$0` is the binary. Returns the status and standard error.
    fn shell(&self, script: &str) -> (Option<i32>, String) {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_chiaro")]).current_dir(&self.0);
        let output = shell.output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    fn link(&self, name: &str, target: &str) {
        symlink(target, self.0.path().join(name)).unwrap();
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name).unwrap()).unwrap()
    }
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let folder = Folder::new();
    folder.write("o.toml", "version = 1");
    folder.write("in.bin", [9; 16]);
    folder.link("link.wgsl", "a.wgsl");
    folder.link("here", ".");
    std::fs::hard_link(folder.0.path().join("a.wgsl"), folder.0.path().join("hard.wgsl")).unwrap();
    for args in [
        "compile a.wgsl -o a.wgsl",
        "compile a.wgsl -o link.wgsl",
        "compile link.wgsl -o a.wgsl",
        "compile a.wgsl -o hard.wgsl",
        "compile a.wgsl --to wgsl --out-dir new/..",
        "compile a.wgsl --to wgsl --out-dir new/../here",
        "compile a.wgsl -o new/../link.wgsl",
        "compile a.wgsl --to msl --options o.toml -o o.toml",
        "compile - -o a.wgsl < a.wgsl",
        "compile a.wgsl --to wgsl >> a.wgsl",
        "compile a.wgsl -o a.ll --stats >> a.wgsl",
        "reflect a.wgsl >> a.wgsl",
        "transform a.wgsl --pass overrides --to ir -o a.wgsl",
        "transform a.wgsl --pass overrides --options o.toml -o o.toml",
        "run a.wgsl --buffer 0:0=zeros:16 --save 0:0=a.wgsl",
        "run a.wgsl --buffer 0:0=zeros:16 --options o.toml --save 0:0=o.toml",
        "run a.wgsl --buffer 0:0=zeros:16 --immediate in.bin --save 0:0=in.bin",
        "run a.wgsl --buffer 0:0=in.bin --save 0:0=here/in.bin",
        "run a.wgsl --buffer 0:0=in.bin >> in.bin",
    ] {
        let (status, errors) = folder.shell(&format!("\"$0\" {args}"));
        assert!(
            status == Some(2) && errors.contains("would overwrite the input"),
            "{args}: {errors}"
        );
        assert_eq!(folder.text("a.wgsl"), DOUBLE, "{args}");
        assert_eq!(folder.text("o.toml"), "version = 1", "{args}");
        assert_eq!(folder.read("in.bin").unwrap(), [9; 16], "{args}");
        assert!(!folder.0.path().join("new").exists(), "{args}");
    }
    assert!(folder.run("compile - --to msl --options -", 2).contains("only once"));
}

#[test]
fn two_results_never_share_a_file() {
    let folder = Folder::new();
    folder.write("two.wgsl", TWO);
    folder.link("link.bin", "x.bin");
    for (first, second) in [
        ("x.bin", "x.bin"),
        ("x.bin", "link.bin"),
        ("x.bin", "new/../link.bin"),
        ("x.bin", "X.bin"),
        ("-", "-"),
        ("-", "/dev/stdout"),
    ] {
        let errors = folder.run(&format!("{RUN_TWO} --save 0:0={first} --save 0:1={second}"), 2);
        assert!(errors.contains("would both be written"), "{errors}");
        assert_eq!(folder.read("x.bin"), None);
    }
    assert_eq!(folder.run(&format!("{RUN_TWO} --save 0:0=/dev/null --save 0:1=/dev/null"), 0), "");
}

#[test]
fn a_result_on_standard_output_is_alone_there() {
    let folder = Folder::new();
    folder.write("two.wgsl", TWO);
    for name in ["-", "/dev/stdout"] {
        let output = folder.command(&format!("{RUN_TWO} --save 0:0={name}")).output().unwrap();
        assert_eq!((&output.stdout[..], &output.stderr[..]), (&b"A\0\0\0"[..], &b"b = 66u\n"[..]));
    }
    assert_eq!(
        folder.run("compile a.wgsl --to amdgpu --stats -o -", 0),
        folder.run("compile a.wgsl --to amdgpu", 0)
    );
}

#[test]
fn a_link_stays_and_a_file_keeps_its_permissions() {
    let folder = Folder::new();
    folder.link("link.metal", "built.metal");
    folder.run("compile a.wgsl -o link.metal", 0);
    assert_eq!(folder.text("built.metal"), folder.run("compile a.wgsl --to msl", 0));
    let built = folder.0.path().join("built.metal");
    std::fs::set_permissions(&built, PermissionsExt::from_mode(0o640)).unwrap();
    folder.run("compile a.wgsl -o link.metal", 0);
    assert!(folder.0.path().join("link.metal").is_symlink());
    assert_eq!(built.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    folder.run("compile a.wgsl --to msl -o folder/", 2);
    assert!(!folder.0.path().join("folder").exists());
}

#[test]
fn a_file_that_the_shell_holds_open_is_written_in_place() {
    let folder = Folder::new();
    let code = folder.run("compile a.wgsl --to wgsl", 0);
    for (name, number, redirection) in
        [("/dev/stdout", 1, ">"), ("/dev/stderr", 2, "2>"), ("/dev/fd/3", 3, "3>>")]
    {
        folder.write("log", "");
        let compile = format!("\"$0\" compile a.wgsl --to wgsl -o {name}");
        let script = format!("echo before >&{number}; {compile}; echo after >&{number}");
        folder.shell(&format!("{{ {script}; }} {redirection} log"));
        assert_eq!(folder.text("log"), format!("before\n{code}after\n"), "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_a_signal_ends_leaves_nothing() {
    let folder = Folder::new();
    folder.write("a.metal", "old");
    let count = || folder.0.path().read_dir().unwrap().count();
    let before = count();
    let (status, _) = folder.shell("ulimit -c 0; ulimit -f 0; \"$0\" compile a.wgsl -o a.metal");
    assert_ne!(status, Some(0));
    assert_eq!((folder.text("a.metal").as_str(), count()), ("old", before));
}

#[test]
fn a_file_name_stays_text() {
    let folder = Folder::new();
    let name = "a\x1b[31m\n\"b??\\";
    folder.write(name, DOUBLE);
    for target in ["msl", "hlsl"] {
        let text = folder.run(&format!("compile {name} --to {target} --debug"), 0);
        assert!(text.contains(r#"#line 5 "a\033[31m\012\"b?\?/""#), "{text}");
    }
    assert!(folder.run(&format!("compile {name} --to glsl --debug"), 0).contains("#line 5\n"));

    let shown = r#"a\u{1b}[31m\n"b??\"#;
    let trace = folder.command(&format!("compile {name} --to msl --timings")).output().unwrap();
    assert!(trace.stderr.starts_with(format!("// {shown} to msl\n").as_bytes()));
    assert!(folder.run(&format!("compile {name} --to msl -o {name}"), 2).contains(shown));
    folder.write(name, "wrong");
    assert!(folder.run(&format!("check {name}"), 1).starts_with(&format!("{shown}:1:1: error")));
    let json = folder.run(&format!("check {name} --message-format json"), 1);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["file"], name);
}

#[test]
fn the_extension_of_glsl_chooses_the_stage() {
    let folder = Folder::new();
    let vertex = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
    let fragment = |name| format!("@fragment fn {name}() -> @location(0) f32 {{ return 1; }}");
    folder.write("one.wgsl", vertex);
    let errors = folder.run("compile one.wgsl -o a.frag", 1);
    assert!(errors.starts_with("one.wgsl:1:") && errors.contains("but there is none"), "{errors}");
    assert_eq!(folder.read("a.frag"), None);

    folder.write("two.wgsl", vertex.to_owned() + &fragment("fs"));
    for (name, entry) in [("a.vert", "vs"), ("a.frag", "fs")] {
        folder.run(&format!("compile two.wgsl -o {name}"), 0);
        let expected = folder.run(&format!("compile two.wgsl --to glsl --entry {entry}"), 0);
        assert_eq!(folder.text(name), expected);
    }
    assert!(folder.run("compile two.wgsl --entry vs -o a.frag", 1).contains("`vs` is not one"));
    folder.write("three.wgsl", vertex.to_owned() + &fragment("f") + &fragment("g"));
    let errors = folder.run("compile three.wgsl -o a.frag", 1);
    assert!(errors.starts_with("three.wgsl:1:") && errors.contains("`--entry`: f, g"), "{errors}");
    folder.run("compile three.wgsl --entry g -o a.frag", 0);
}

#[test]
fn assembly_spells_strings_and_numbers_as_the_assembler_reads_them() {
    let folder = Folder::new();
    let source = "enable f16; // \"a\\b\"\n@group(0) @binding(0) var<storage, read_write> o: f16;
@compute @workgroup_size(1) fn मुख्य() {\n\tswitch i32(o) { case -2 { o = -1.5; } default {} }\n}";
    folder.write("b.wgsl", source);
    let text = folder.run("compile b.wgsl --to spvasm --debug", 0);
    assert!(text.contains("\"मुख्य\""), "{text}");
    assert!(text.contains(&source.replace("\"a\\b\"", r#"\"a\\b\""#)), "{text}");
    let has = |op, word| text.lines().any(|line| line.contains(op) && line.contains(word));
    assert!(has("OpConstant", " -1.5") && has("OpSwitch", " -2 "), "{text}");
}

#[test]
fn every_kind_of_line_end_gives_the_same_result() {
    let folder = Folder::new();
    let ir = "// A comment.\nfn $main() @fragment {\n  return\n  discard\n}\n";
    for (name, text) in [("b.wgsl", DOUBLE), ("b.ir", ir)] {
        let results = ["\n", "\r\n", "\r"].map(|end| {
            folder.write(name, text.replace('\n', end));
            folder.run(&format!("compile {name} --to ir"), 0)
        });
        assert!(results[0].contains("$main") && results.iter().all(|it| *it == results[0]));
    }
}

#[test]
fn a_list_is_never_taken_as_a_table() {
    let folder = Folder::new();
    let at = r#"{ "group": 0, "binding": 0 }"#;
    let json = [
        ("[]".to_owned(), "error: "),
        (r#"{ "shared": ["main", {}, false] }"#.into(), "`shared`"),
        (r#"{ "hlsl": { "immediates": [0, 1] } }"#.into(), "`hlsl.immediates`"),
        (r#"{ "passes": { "robustness": [false] } }"#.into(), "`passes.robustness`"),
        (format!(r#"{{ "shared": {{ "remap_bindings": [[{at}, {at}]] }} }}"#), "bindings[0]`"),
    ];
    let toml = [
        (r#"shared = ["main", {}, false]"#, "`shared`"),
        ("shared = []", "`shared`"),
        ("passes = []", "`passes`"),
        ("glsl.first_slots = [1]", "`glsl.first_slots`"),
        ("hlsl.immediates = [0, 1]", "`hlsl.immediates`"),
        ("shared.remap_bindings = [{ from = [0, 0], to = [0, 5] }]", "bindings[0].from`"),
    ];
    let json = json.iter().map(|(text, key)| ("o.json", text.as_str(), *key));
    for (name, text, key) in json.chain(toml.map(|(text, key)| ("o.toml", text, key))) {
        folder.write(name, text);
        let errors = folder.run(&format!("compile a.wgsl --to msl --options {name}"), 1);
        assert!(errors.starts_with(&format!("{name}:1:")), "{errors}");
        assert!(errors.contains(key) && errors.contains("expected a table"), "{errors}");
    }
}

#[test]
fn an_error_in_the_options_has_a_verb_and_a_line() {
    let folder = Folder::new();
    folder.write("o.toml", "# k\nshared.overrides = { k = \"3\" }");
    folder.write("o.json", "{ \"shared\":\n{ \"overrides\": { \"k\": \"3\" } } }");
    for name in ["o.toml", "o.json"] {
        let errors = folder.run(&format!("compile a.wgsl --to msl --options {name}"), 1);
        assert!(errors.starts_with(&format!("{name}:2:")), "{errors}");
        assert!(errors.contains("`shared.overrides.k`: expected a number"), "{errors}");
    }
    folder.write("o.txt", "{}");
    assert!(folder.run("reflect a.wgsl --options o.txt", 1).contains("ends in `.json`"));
}

#[test]
fn every_table_of_the_library_can_be_stored() {
    let folder = Folder::new();
    folder.write("o.json", serde_json::to_string(&chiaro::Options::default()).unwrap());
    folder.write("o.toml", "[passes.pixel-local]\nattachments = { 0 = 1, \"1\" = 2 }");
    for name in ["o.json", "o.toml"] {
        assert_eq!(
            folder.run(&format!("compile a.wgsl --to msl --options {name}"), 0),
            folder.run("compile a.wgsl --to msl", 0)
        );
    }
}
