//! Gives the same arguments to the command line and to `twin.c`, which uses the C library, and compares
//! their code, messages and JSON.

use std::fs;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{SANITIZER, Site, command_line, printed};
use crate::root;

const TARGETS: [&str; 6] = ["spirv", "msl", "hlsl", "glsl", "wgsl", "amdgpu"];

/// Arguments, and the targets that refuse them. `SPIRV` stands for a binary made of mesh.wgsl.
const CASES: [(&str, &[&str]); 11] = [
    ("mesh.wgsl --entry=shade", &[]),
    ("mesh.wgsl --entry=place --debug", &[]),
    ("mesh.wgsl --entry=place --entry=shade --options=options.json", &[]),
    ("mesh.wgsl toon.wgsl --entry=place --entry=shade", &[]),
    ("mesh.wgsl toon.wgsl --entry=place --entry=shade --debug", &[]),
    ("mesh.wgsl toon.wgsl --entry=place --entry=stray", &TARGETS),
    ("toon.wgsl --entry=missing", &TARGETS),
    ("wide.wgsl", &TARGETS),
    ("wide.wgsl --dialect=wgpu", &["amdgpu"]),
    ("SPIRV --entry=place", &[]),
    ("SPIRV --entry=missing", &TARGETS),
];

pub(super) fn compare(site: &Site) -> Result<()> {
    let shaders = root().join("crates/c-api/tests/shaders");
    let binary = site.folder.join("mesh.spv");
    let mut compile = site.command(command_line());
    printed(compile.arg("compile").arg(shaders.join("mesh.wgsl")).arg("-o").arg(&binary))?;
    let twin = site.build_test("twin", SANITIZER)?.get_program().to_owned();
    let compare = |case: &str, target: &str, is_refused: bool| {
        let start = |mut command: Command, verb| {
            let args = case.split(' ').map(|it| it.replace("SPIRV", &binary.to_string_lossy()));
            command.current_dir(&shaders).env("LD_LIBRARY_PATH", site.prefix.join("lib"));
            command.arg(verb).arg(format!("--to={target}")).args(args);
            command
        };
        let out = tempfile::tempdir_in(site.folder)?;
        let mut theirs = start(site.command(command_line()), "compile");
        let theirs = theirs.arg("--out-dir").arg(out.path()).output()?;
        let ours = start(site.command(&twin), "compile").output()?;
        let messages = |output: &Output| String::from_utf8_lossy(&output.stderr).into_owned();
        let (said, expected) = (messages(&ours), messages(&theirs));
        ensure!(said == expected, "it says\n{said}\nand not\n{expected}");
        ensure!(ours.status.code() == Some(is_refused.into()), "{}\n{said}", ours.status);
        ensure!(ours.stdout == contents(out.path())?, "the code differs");
        // `reflect` has no `--debug`.
        if is_refused || case.contains("--debug") {
            return Ok(());
        }
        let ours = printed(&mut start(site.command(&twin), "reflect"))?;
        let theirs = printed(&mut start(site.command(command_line()), "reflect"))?;
        let ours = as_reflection(serde_json::from_str(&ours)?, target);
        ensure!(ours == serde_json::from_str::<Value>(&theirs)?, "{ours:#}\nis not\n{theirs}");
        Ok(())
    };
    for (case, refusers) in CASES {
        for target in TARGETS {
            compare(case, target, refusers.contains(&target))
                .with_context(|| format!("the C library differs for `{case} --to={target}`"))?;
        }
    }
    Ok(())
}

/// The files of a folder end to end, with `.vert` before `.frag`.
fn contents(folder: &std::path::Path) -> Result<Vec<u8>> {
    let mut paths = fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort_by_key(|path| {
        path.file_name().is_some_and(|it| it.to_string_lossy().contains(".frag"))
    });
    Ok(paths.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?.concat())
}

/// Joins what the twin prints as `chiaro reflect --to` does.
fn as_reflection([mut reflection, first, fragment]: [Value; 3], target: &str) -> Value {
    if fragment.is_null() {
        reflection["targets"][target] = first;
    } else {
        reflection["pipeline"]["targets"][target] =
            json!({ "vertex": first, "fragment": fragment });
    }
    reflection
}
