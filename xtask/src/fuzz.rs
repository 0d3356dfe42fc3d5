//! `cargo xtask fuzz`: checks that the fuzz targets build and start. They are outside the
//! workspace, so nothing else would notice if a change broke them. Real fuzzing needs nightly Rust:
//! see `docs/limits.md`.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::{execute, root, setup};

const TEXTS: &str = "../tests/scenes";
const SPIRV_SEEDS: &str = "../target/spirv-seeds";

pub(crate) fn run() -> Result<()> {
    let (fuzz, target) = (root().join("fuzz"), root().join("target"));
    // With the workspace's versions of the dependencies, its builds of them can be reused.
    fs::copy(root().join("Cargo.lock"), fuzz.join("Cargo.lock"))?;
    let cargo = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(&fuzz).env("CARGO_TARGET_DIR", &target).envs(setup::environment()?);
        execute(command.args(args))
    };
    cargo(&["fmt", "--check"])?;
    cargo(&["clippy", "--all-targets", "--", "-D", "warnings"])?;
    cargo(&["run", "--example", "seeds", "--", "../tests", SPIRV_SEEDS])?;
    for (name, seeds) in [("wgsl", TEXTS), ("wesl", TEXTS), ("ir", TEXTS), ("spirv", SPIRV_SEEDS)] {
        // With `-runs=0`, libFuzzer tries the files of the folder and generates no inputs of its
        // own.
        cargo(&["run", "--bin", name, "--", "-runs=0", "-verbosity=0", seeds])?;
    }
    Ok(())
}
