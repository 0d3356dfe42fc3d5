//! rustc and clippy, with wgpu, `bytemuck` and `half`. The program is the binary `generated` of
//! `xtask/wgpu`, so that wgpu is built once for all checks.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::{root, tools};

/// For each module, the first error or warning of rustc or clippy.
pub fn check(modules: &[&str]) -> Result<Vec<Option<String>>> {
    let folder = tempfile::tempdir()?;
    let mut clippy = cargo("clippy", folder.path(), modules, "")?;
    clippy.args(["--message-format=short", "--", "-D", "warnings"]);
    super::blame(&tools::output(&mut clippy, &[])?, "rs", modules.len())
}

/// Runs a program with a block for each module, in which that module is `shader`. Each block gives a
/// `String` of one line. `gpu` is a `LazyLock<Gpu>` with every feature that the cases need.
pub fn run(cases: &[(&str, &str)]) -> Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    let mut main = String::from(
        "use wgpu::Features as F;
        let features = F::SHADER_F16 | F::PRIMITIVE_INDEX ;
        let gpu = std::sync::LazyLock::new(|| chiaro_wgpu_checks::Gpu::with(features));\n",
    );
    // Each block is a closure, as one function's frame would have room for the values of all.
    for (at, (_, block)) in cases.iter().enumerate() {
        writeln!(main, "println!(\"{{}}\", (|| {{ use case{at} as shader; {block} }})());")?;
    }
    let modules: Vec<_> = cases.iter().map(|case| case.0).collect();
    let printed = tools::succeed(&mut cargo("run", folder.path(), &modules, &main)?, &[])?;
    super::answers(printed, cases.len())
}

fn cargo(verb: &str, folder: &Path, modules: &[&str], main: &str) -> Result<Command> {
    let mut program = format!("#[allow(unused)]\nfn main() {{\n{main}}}\n");
    for (at, path) in super::write_cases(folder, "rs", modules)?.iter().enumerate() {
        writeln!(program, "#[path = {path:?}] mod case{at};")?;
    }
    std::fs::write(folder.join("main.rs"), program)?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root().join("xtask/wgpu")).env("CHIARO_GENERATED", folder.join("main.rs"));
    cargo.env("CARGO_TARGET_DIR", root().join("target/wgpu")).env("CARGO_INCREMENTAL", "0");
    cargo.args([verb, "--quiet", "--features", "generated", "--bin", "generated"]);
    Ok(cargo)
}
