//! `cargo xtask instructions [CORPUS]`: how many machine instructions compiles take, as callgrind counts them.
//!
//! Unlike a time, the count is the same on a busy machine, so it shows gains and losses of a fraction of a percent.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use chiaro::{Options, Shader, Target};
use walkdir::WalkDir;

const SETS: [&str; 2] = ["bench/real", "samples"];

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, target, folder] = &args[..]
        && flag == "--once"
    {
        let target = Target::ALL.iter().find(|it| it.name() == target).context("no such target")?;
        return compile_folder(*target, Path::new(folder));
    }
    let corpus = PathBuf::from(args.first().map_or("../shared/corpus", String::as_str));
    println!("| Target | {} |\n|---|--:|--:|", SETS.join(" | "));
    for &target in Target::ALL {
        let counts = SETS.map(|set| count(target, &corpus.join(set)));
        let [real, samples] = counts;
        println!("| {} | {} | {} |", target.name(), real?, samples?);
    }
    Ok(())
}

/// Runs this program again under callgrind, which counts only inside [`measured`].
fn count(target: Target, folder: &Path) -> Result<u64> {
    let profile = tempfile::NamedTempFile::new()?;
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--quiet", "--toggle-collect=instructions::measured"])
        .arg(format!("--callgrind-out-file={}", profile.path().display()))
        .arg(std::env::current_exe()?)
        .args(["--once", target.name()])
        .arg(folder)
        .output()
        .context("cannot start `valgrind`")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let profile = std::fs::read_to_string(profile.path())?;
    let total = profile.lines().find_map(|line| line.strip_prefix("summary: "));
    let total = total.context("callgrind gave no total")?.parse()?;
    ensure!(total > 0, "callgrind counted nothing for {}", folder.display());
    Ok(total)
}

/// Compiles each shader once, or once for each entry point where the target takes only one.
fn compile_folder(target: Target, folder: &Path) -> Result<()> {
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "wgsl") {
            continue;
        }
        let source = std::fs::read_to_string(&path)?;
        let module = Shader::from_wgsl(&source)?.into_module();
        if target.holds_several_entry_points() {
            measured(&source, target, &Options::default());
            continue;
        }
        for entry in module.entry_points() {
            let options = Options::default().with_entry_point(module.function_name(entry));
            measured(&source, target, &options);
        }
    }
    Ok(())
}

/// A shader that is refused, as for an override with no value, counts up to the refusal.
// It must stay a function, as callgrind finds it by its name.
#[inline(never)]
fn measured(source: &str, target: Target, options: &Options) {
    _ = black_box(chiaro::compile(black_box(source), target, options));
}
