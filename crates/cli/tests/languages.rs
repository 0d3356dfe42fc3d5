//! SPIR-V and GLSL on the command line. The GLSL reader's stand-in takes the place of glslang.

mod folder;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use folder::Folder;
use serde_json::{Value, json};

/// A folder with the program `./glslang`, and the shaders that it knows with their binaries.
fn shaders() -> Folder {
    let (folder, tests) = (Folder::new(), Path::new("../frontends/glsl/tests"));
    let link = |from, name| {
        let from = tests.join(from).canonicalize().unwrap();
        std::os::unix::fs::symlink(from, folder.0.path().join(name)).unwrap();
    };
    link("fake-glslang", "glslang");
    link("answers", "answers");
    for entry in tests.join("answers").read_dir().unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    folder
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name).unwrap()).unwrap()
}

/// The standard error of a run that succeeds.
fn remarks(folder: &Folder, args: &str) -> String {
    let output = folder.command(args).output().unwrap();
    let remarks = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{remarks}");
    remarks
}

fn reflect(folder: &Folder, args: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("reflect {args} --glslang ./glslang"), 0)).unwrap()
}

#[test]
fn spirv_and_glsl_come_in_with_their_strides() {
    let folder = shaders();
    folder.run("compile strided.comp --glslang ./glslang -o a.spv", 0);
    folder.run("compile a.spv -o b.wgsl", 0);
    folder.run("run b.wgsl --buffer 0:0=zeros:32 --save 0:0=out.bin", 0);
    assert_eq!(folder.read("out.bin").unwrap().iter().position(|&byte| byte == 7), Some(16));
    folder.write("cut.spv", &folder.read("a.spv").unwrap()[..40]);
    assert!(folder.run("check cut.spv", 1).starts_with("cut.spv: error"));
}

#[test]
fn they_become_standard_wgsl_unless_the_dialect_is_chosen() {
    let folder = shaders();
    assert!(folder.run("compile wide.spv --to wgsl", 1).contains("`--dialect wgpu`"));
    let text = folder.run("compile wide.spv --to wgsl --dialect wgpu", 0);
    assert!(text.contains("d: f64"), "{text}");
    assert!(!folder.run("compile coherent.spv --to wgsl", 0).contains("coherent"));
    assert!(folder.run("compile coherent.spv --to wgsl --dialect wgpu", 0).contains("@coherent"));
    assert!(folder.run("compile coherent.spv --to spvasm", 0).contains("Coherent"));
}

#[test]
fn a_back_end_refuses_at_a_line_of_glsl() {
    let errors = shaders().run("compile wide.comp --glslang ./glslang --to msl", 1);
    assert!(errors.starts_with("wide.comp:4:") && errors.contains("d *= d"), "{errors}");
}

#[test]
fn without_glslang_the_error_says_how_to_install_it() {
    let errors = shaders().run("check strided.comp", 2);
    assert!(errors.contains("`glslangValidator` was not found") && errors.contains("install"));
}

#[test]
fn a_macro_may_have_any_value() {
    let folder = shaders();
    folder.write("a.comp", "//! echo \"$@\"; exit 1");
    let errors =
        folder.run("check a.comp a.wgsl --glslang ./glslang -D A -DB=1.5=x -D C= -D D=false", 1);
    assert!(errors.contains("-DA=1 -DB=1.5=x -DC= -DD=false"), "{errors}");
    folder.write("a.wesl", "");
    assert!(folder.run("check a.comp a.wesl -D B=2", 2).contains("true or false"));
}

#[test]
fn included_files_are_listed_and_never_overwritten() {
    let folder = shaders();
    std::fs::create_dir_all(folder.0.path().join("config/lib")).unwrap();
    folder.write("config/o.toml", "[glsl_in]\ninclude_folders = ['lib']");
    folder.write("config/lib/b.h", "");
    folder.write("a.h", b"// \xa9\n#include <b.h>");
    folder.write("a.comp", text(&folder, "strided.comp") + "#include \"a.h\"");
    let flags = "a.comp --glslang ./glslang --options config/o.toml";
    folder.run(&format!("compile {flags} -o a.spv --depfile a.d"), 0);
    assert!(text(&folder, "a.d").starts_with("a.spv: a.comp a.h config/lib/b.h config/o.toml\n"));
    for command in [
        "compile --to wgsl -o a.h",
        "transform -o config/lib/b.h --pass dead-code --to ir",
        "run --buffer 0:0=zeros:32 --save 0:0=a.h",
    ] {
        assert!(folder.run(&format!("{command} {flags}"), 2).contains("would overwrite the input"));
    }
    let mut piped = folder.command("compile - --from comp --glslang ./glslang --to wgsl -o a.h");
    let input = std::fs::File::open(folder.0.path().join("a.comp")).unwrap();
    assert_eq!(piped.stdin(input).output().unwrap().status.code(), Some(2));
}

#[test]
fn watching_follows_includes_that_do_not_exist_yet() {
    let folder = shaders();
    let fails_without_it = "#include \"a.h\"\n//! test -f \"$folder/1.glsl\"";
    folder.write("a.comp", text(&folder, "strided.comp") + fails_without_it);
    let mut command = folder.command("compile a.comp --glslang ./glslang -o a.spv --watch");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut verdicts = lines.filter(|line| line.contains("watching"));
    let first = verdicts.next().unwrap();
    folder.write("a.h", "");
    let second = verdicts.next().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.contains("failed") && second.contains("compiled"), "{first} {second}");
}

#[test]
fn a_constant_that_sizes_an_array_is_set_like_an_override() {
    let folder = shaders();
    for file in ["sized.spv", "sized.comp --glslang ./glslang"] {
        let run = |flags| folder.run(&format!("run {file} --buffer 0:0=zeros:4{flags}"), 0);
        assert!(run("").contains("10u"));
        assert!(run(" --override 3=16 --override 4=3").contains("48u"));
        for target in ["wgsl", "ir"] {
            let code = folder.run(&format!("compile {file} --to {target} --override 3=16"), 0);
            assert!(code.contains("array<u32, 16>"), "{code}");
        }
    }
    folder.write("o.toml", "[passes.overrides]\nvalues = { 3 = 16 }");
    let code = folder.run("transform sized.spv --pass overrides --options o.toml", 0);
    assert!(code.contains("array<u32, 16>"), "{code}");
    assert!(remarks(&folder, "compile sized.spv --to msl").contains("COUNT"));
    assert_eq!(remarks(&folder, "compile sized.spv --to msl --override 3=16"), "");
    assert!(folder.run("compile sized.spv --to msl --override 9=1", 1).starts_with("sized.spv: "));
    assert!(folder.run("reflect sized.spv --override 3=1 --override 03=2", 1).contains("twice"));
}

#[test]
fn in_a_batch_a_fixed_constant_is_set_where_it_is() {
    let folder = shaders();
    folder.run("compile sized.spv a.wgsl --to wgsl --override 3=16 --out-dir out", 0);
    assert!(text(&folder, "out/sized.wgsl").contains("array<u32, 16>"));
}

#[test]
fn a_moved_sampler_is_reported_and_can_be_placed() {
    let folder = shaders();
    assert!(remarks(&folder, "check shade.spv").contains("501"));
    let at = |binding| json!({ "group": 0, "binding": binding });
    let moved = |texture, sampler| json!([{ "texture": at(texture), "sampler": at(sampler) }]);
    assert_eq!(reflect(&folder, "shade.frag")["movedSamplers"], moved(1, 501));
    let options = json!({
        "spirv_in": { "samplers": [{ "from": at(1), "to": at(9) }] },
        "shared": { "remap_bindings": [{ "from": at(1), "to": at(4) }] },
    });
    folder.write("o.json", options.to_string());
    for file in ["shade.spv", "shade.frag"] {
        assert_eq!(
            reflect(&folder, &format!("{file} --options o.json"))["movedSamplers"],
            moved(4, 9)
        );
    }
    assert!(!remarks(&folder, "check shade.spv --options o.json").contains("501"));
}

#[test]
fn two_stages_make_a_pipeline() {
    let folder = shaders();
    let stages = "place.vert shade.spv --entry main --entry main --override 3=4";
    let json = reflect(&folder, stages);
    assert_eq!(json["pipeline"]["bindings"][2]["layout"]["buffer"]["minBindingSize"], 64);
    assert_eq!(json["movedSamplers"][0]["sampler"]["binding"], 501);
    folder.write("a.vert.spv", folder.read("place.spv").unwrap());
    let flags = "--entry main --entry main --override 3=4 --to wgsl --out-dir out";
    folder.run(&format!("compile a.vert.spv shade.spv {flags}"), 0);
    assert!(text(&folder, "out/a.vert.wgsl").contains(", 4>"));
    assert!(text(&folder, "out/shade.frag.wgsl").contains("@fragment"));
}

#[test]
fn stages_of_one_name_get_results_of_their_own() {
    let folder = shaders();
    folder.write("a.vert", text(&folder, "place.vert"));
    folder.write("a.frag", text(&folder, "shade.frag"));
    let files = "a.vert a.frag strided.comp sized.spv";
    folder.run(&format!("compile {files} --glslang ./glslang --to wgsl --out-dir out"), 0);
    let results = ["a.vert", "a.frag", "strided", "sized"];
    for (name, stage) in results.into_iter().zip(["@vertex", "@fragment", "@compute", "@compute"]) {
        assert!(text(&folder, &format!("out/{name}.wgsl")).contains(stage));
    }
}
