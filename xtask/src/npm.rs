//! `cargo xtask npm-pack`, `playground` and `web`: the npm package and the page that shows it.
//!
//! They need Node and npm. Whatever else they need, they fetch or build.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::{execute, printed, root};

const TARGET: &str = "wasm32-unknown-unknown";

/// Each build's name, in `npm/wasm` and in its profile, and its arguments for cargo.
const BUILDS: [(&str, &[&str]); 2] = [("whole", &[]), ("small", &["--no-default-features"])];

/// Builds the package, and prints the path of its file last.
pub(crate) fn pack() -> Result<()> {
    println!("{}", tarball()?.display());
    Ok(())
}

/// Serves the playground. With `--build`, writes it to `playground/dist` instead.
pub(crate) fn playground(args: &[String]) -> Result<()> {
    let script = match args {
        [] => "dev",
        [flag] if flag == "--build" => "build",
        _ => bail!("usage: cargo xtask playground [--build]"),
    };
    build()?;
    execute(npm().args(["run", script, "--workspace", "playground"]))
}

/// Lints and tests the package and the playground.
pub(crate) fn test(args: &[String]) -> Result<()> {
    let corpus = match args {
        [] => None,
        [flag, folder] if flag == "--corpus" => Some(std::path::absolute(folder)?),
        _ => bail!("usage: cargo xtask web [--corpus FOLDER]"),
    };
    let tarball = tarball()?;
    for (_, args) in BUILDS {
        execute(for_wasm("clippy", args).args(["--", "-D", "warnings"]))?;
    }
    execute(npm().args(["run", "lint"]))?;

    // The package is compared with the command line.
    execute(cargo().args(["build", "--locked", "--package", "chiaro-cli"]))?;
    let native = target_directory()?.join("debug/chiaro");
    let mut tests = npm();
    tests.env("CHIARO_TARBALL", tarball).env("CHIARO_NATIVE", native);
    tests.envs(corpus.map(|folder| ("CHIARO_CORPUS", folder)));
    execute(tests.args(["test", "--workspace", "npm"]))?;
    execute(npm().args(["test", "--workspace", "playground"]))
}

fn tarball() -> Result<PathBuf> {
    build()?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), root().join("npm").join(licence))?;
    }
    let folder = target_directory()?.join("npm");
    fs::create_dir_all(&folder)?;
    let mut pack = npm();
    pack.args(["pack", "--silent", "--workspace", "npm", "--pack-destination"]).arg(&folder);
    Ok(folder.join(printed(&mut pack)?.trim()))
}

/// Fills `npm/wasm` and `npm/dist`.
fn build() -> Result<()> {
    install_packages()?;
    install_target()?;
    for (name, args) in BUILDS {
        let profile = format!("wasm-{name}");
        execute(for_wasm("rustc", args).args(["--profile", &profile, "--crate-type", "cdylib"]))?;
        let built = target_directory()?.join(TARGET).join(profile).join("chiaro_wasm.wasm");
        let mut bindgen = cargo();
        bindgen.args(["run", "--quiet", "--locked", "--package", "chiaro-bindgen"]);
        execute(bindgen.args(["--all-features", "--"]).arg(&built).args(["npm/wasm", name]))?;
    }
    execute(npm().args(["run", "--silent", "build", "--workspace", "npm"]))
}

/// Runs `npm ci`, unless it has run since the lock file was last changed.
fn install_packages() -> Result<()> {
    let changed = |path| fs::metadata(root().join(path)).and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    execute(npm().args(["ci", "--silent"])).context("this task needs Node 20.19 or later, and npm")
}

fn install_target() -> Result<()> {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(root()).args(["--print", "target-libdir", "--target", TARGET]);
    if Path::new(printed(&mut rustc)?.trim()).is_dir() {
        return Ok(());
    }
    execute(Command::new("rustup").current_dir(root()).args(["target", "add", TARGET]))
        .with_context(|| format!("this task needs Rust's standard library for {TARGET}"))
}

fn target_directory() -> Result<PathBuf> {
    let metadata = printed(cargo().args(["metadata", "--no-deps", "--format-version", "1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo names no target directory")?.into())
}

fn for_wasm(verb: &str, args: &[&str]) -> Command {
    let mut cargo = cargo();
    cargo.args([verb, "--locked", "--package", "chiaro-wasm", "--target", TARGET]).args(args);
    // The messages of panics name source files, and must not carry the builder's home into the package.
    if let Some(home) = std::env::home_dir() {
        let flag = serde_json::json!([format!("--remap-path-prefix={}=~", home.display())]);
        cargo.args(["--config", &format!("target.{TARGET}.rustflags={flag}")]);
    }
    cargo
}

fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root());
    cargo
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(root());
    npm
}
