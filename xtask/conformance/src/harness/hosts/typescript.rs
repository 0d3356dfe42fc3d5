//! tsc, with `@webgpu/types`, and Node.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

use crate::tools;

/// `--strict`, and what the stricter templates of projects add.
const FLAGS: &str = "--strict --noUnusedLocals --noUnusedParameters --noUncheckedIndexedAccess \
    --exactOptionalPropertyTypes --erasableSyntaxOnly --isolatedModules --declaration --skipLibCheck \
    --target es2020 --module nodenext --types @webgpu/types";

/// For each module, the first error of tsc.
pub fn check(modules: &[&str]) -> Result<Vec<Option<String>>> {
    let folder = tempfile::tempdir()?;
    let files = super::write_cases(folder.path(), "mts", modules)?;
    super::blame(&tsc(&files)?, "mts", modules.len())
}

/// Turns the modules into JavaScript in `folder`, and returns the path of each.
pub fn build(folder: &Path, modules: &[&str]) -> Result<Vec<PathBuf>> {
    let files = super::write_cases(folder, "mts", modules)?;
    let output = tsc(&files)?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    Ok(files.iter().map(|file| file.with_extension("mjs")).collect())
}

/// Runs a program with a function body for each module, in which that module is `shader`. Each body
/// returns a string of one line, and is checked by tsc too.
pub fn run(cases: &[(&str, &str)]) -> Result<Vec<String>> {
    let mut main = String::new();
    for (at, (_, body)) in cases.iter().enumerate() {
        writeln!(main, "import * as case{at} from \"./case{at}.mjs\";")?;
        writeln!(
            main,
            "console.log(((shader: typeof case{at}): string => {{ {body} }})(case{at}));"
        )?;
    }
    let folder = tempfile::tempdir()?;
    let modules: Vec<_> = cases.iter().map(|case| case.0).chain([&*main]).collect();
    let main = build(folder.path(), &modules)?.pop().context("no module")?;
    super::answers(tools::succeed(Command::new("node").arg(main), &[])?, cases.len())
}

fn tsc(files: &[PathBuf]) -> Result<Output> {
    let tools = std::env::var_os("CHIARO_TOOLS").context("start this with `cargo xtask`")?;
    let mut tsc = Command::new("tsc");
    tsc.args(FLAGS.split(' ')).arg("--typeRoots").arg(Path::new(&tools).join("node_modules"));
    tools::output(tsc.args(files), &[])
}
