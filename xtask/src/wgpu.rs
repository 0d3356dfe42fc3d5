//! `cargo xtask wgpu`: lints and runs the two crates that depend on wgpu, which the workspace leaves out.

use std::process::Command;

use anyhow::Result;

use crate::{execute, root, setup};

pub(crate) fn run() -> Result<()> {
    // With the same features and the same folder, both crates use one build of wgpu.
    let features = ["--features", "wgpu/wgsl,wgpu/noop"];
    for (folder, verb) in [("xtask/wgpu", "test"), ("examples/wgpu", "run")] {
        let cargo = |verb: &str, args: &[&[&str]]| {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.current_dir(root().join(folder)).envs(setup::environment()?);
            cargo.env("CARGO_TARGET_DIR", root().join("target/wgpu")).env("CARGO_INCREMENTAL", "0");
            execute(cargo.arg(verb).args(args.concat()))
        };
        cargo("fmt", &[&["--check"]])?;
        cargo("clippy", &[&features, &["--all-targets", "--", "-D", "warnings"]])?;
        cargo(verb, &[&features])?;
    }
    Ok(())
}
