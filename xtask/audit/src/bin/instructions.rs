//! `cargo xtask instructions [CORPUS]`: how many machine instructions compiles take, as callgrind counts them.
//!
//! Unlike a time, the count is the same on a busy machine, so it shows gains and losses of a fraction of a percent.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use chiaro::{Device, Options, Shader, Target};
use walkdir::WalkDir;

const SETS: [&str; 2] = ["bench/real", "samples"];

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, target, folder, workarounds] = &args[..]
        && flag == "--once"
    {
        let target = Target::ALL.iter().find(|it| it.name() == target).context("no such target")?;
        let device = if workarounds.parse()? { Device::default() } else { Device::flawless() };
        return compile_folder(*target, Path::new(folder), &Options::default().with_device(device));
    }
    let corpus = PathBuf::from(args.first().map_or("../shared/corpus", String::as_str));
    let columns = SETS.map(|set| format!("{set} | of that, for workarounds"));
    println!("| Target | {} |\n|---|--:|--:|--:|--:|", columns.join(" | "));
    for &target in Target::ALL {
        let [real, samples] = SETS.map(|set| cells(target, &corpus.join(set)));
        println!("| {} | {} | {} |", target.name(), real?, samples?);
    }
    Ok(())
}

/// The count with the default options, and how much more that is than with no workarounds.
fn cells(target: Target, folder: &Path) -> Result<String> {
    let (with, without) = (count(target, folder, true)?, count(target, folder, false)?);
    Ok(format!("{with} | {:+.1}%", 100.0 * (with as f64 / without as f64 - 1.0)))
}

/// Runs this program again under callgrind, which counts only inside [`measured`].
fn count(target: Target, folder: &Path, has_workarounds: bool) -> Result<u64> {
    let profile = tempfile::NamedTempFile::new()?;
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--quiet", "--toggle-collect=instructions::measured"])
        .arg(format!("--callgrind-out-file={}", profile.path().display()))
        .arg(std::env::current_exe()?)
        .args(["--once", target.name()])
        .arg(folder)
        .arg(has_workarounds.to_string())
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
fn compile_folder(target: Target, folder: &Path, options: &Options) -> Result<()> {
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "wgsl") {
            continue;
        }
        let source = std::fs::read_to_string(&path)?;
        let module = Shader::from_wgsl(&source)?.into_module();
        if target.holds_several_entry_points() {
            measured(&source, target, options);
            continue;
        }
        for entry in module.entry_points() {
            let options = options.clone().with_entry_point(module.function_name(entry));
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
