//! `cargo xtask lint`: the linters and type checkers for what is not Rust, and for the one benchmark
//! that stands outside the workspace.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{execute, root, setup};

pub(crate) fn run() -> Result<()> {
    let check = |program: &str, args: &[&str], patterns: &[&str]| {
        let listed =
            Command::new("git").current_dir(root()).arg("ls-files").args(patterns).output()?;
        ensure!(listed.status.success(), "git cannot list the files");
        let mut command = Command::new(program);
        command.current_dir(root()).envs(setup::environment()?).args(args);
        execute(command.args(String::from_utf8(listed.stdout)?.lines()))
            .context("has `cargo xtask setup` run?")
    };
    // `cargo xtask web` checks the package and the playground, whose types need the WebAssembly.
    let scripts = &["*.mjs", "*.ts", ":!npm", ":!playground", ":!eslint.config.mjs"];
    bench_outside_workspace()?;
    check("actionlint", &[], &[".github/workflows"])?;
    check("shellcheck", &[], &[".ci/run", "*.sh", "*/[df]xc-check"])?;
    check("oxlint", &["--deny-warnings"], scripts)?;
    // clang-tidy uses the `compile_flags.txt` of its first file for all files, so C, C++ and the users
    // of the C library are checked separately.
    check("clang-tidy-19", &["--quiet"], &["*.c", ":!crates/c-api", ":!examples/c"])?;
    let config = "--config-file=crates/c-api/tests/.clang-tidy";
    check("clang-tidy-19", &["--quiet", config], &["crates/c-api/*.c", "examples/c/*.c"])?;
    check("clang-tidy-19", &["--quiet"], &["*.cpp"])?;

    let modules = setup::directory()?.join("node_modules");
    let roots = format!("{0}/@types,{0}", modules.display());
    let strict = ["--noEmit", "--strict", "--checkJs", "--skipLibCheck", "--module", "nodenext"];
    check(
        "tsc",
        &[&strict[..], &["--typeRoots", &roots, "--types", "node,@webgpu/types"]].concat(),
        scripts,
    )
}

fn bench_outside_workspace() -> Result<()> {
    let folder = root().join("benches/wesl");
    // With the workspace's versions of the dependencies, its builds of them can be reused.
    std::fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let cargo = |args: &[&str]| {
        execute(
            Command::new(env!("CARGO"))
                .current_dir(&folder)
                .env("CARGO_TARGET_DIR", root().join("target"))
                .args(args),
        )
    };
    cargo(&["fmt", "--check"])?;
    cargo(&["clippy", "--ignore-rust-version", "--", "-D", "warnings"])
}
