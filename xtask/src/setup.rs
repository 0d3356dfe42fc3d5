//! `cargo xtask setup`: installs the outside checkers, on Debian or Ubuntu. It skips those that are
//! already installed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::execute;

const DEBIAN: [&str; 14] = [
    "g++",
    "libasan8",
    "cmake",
    "make",
    "pkg-config",
    "clang-19",
    "clang-tidy-19",
    "llvm-19",
    "libvulkan1",
    "mesa-vulkan-drivers",
    "libegl1",
    "libgles2",
    "libgl1-mesa-dri",
    "libspirv-cross-c-shared0",
];
/// The packages that run FXC, and the Windows build of DXC if no `dxc` is on the path.
const WINE: [&str; 2] = ["wine", "wine64"];
/// The browsers that the playground's tests look for. The first is installed if none is on the path.
const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];
/// The packages from conda-forge. Debian's builds will not do: its spirv-val refuses some valid
/// modules, and Dawn refuses its lavapipe.
const CONDA: [&str; 6] = [
    "spirv-tools",
    "glslang",
    "mesa-lavapipe",
    "vulkan-validation-layers",
    "actionlint",
    "shellcheck",
];
const NPM: [&str; 4] = ["webgpu@0.6.2", "typescript@5", "@types/node@20", "oxlint@1"];
/// Slang's makers ship `slangc` in this wheel.
const SLANG: &str = "slangtorch==1.3.22";

/// Where the checkers go: `CHIARO_TOOLS`, or `chiaro` in the user's cache.
pub(crate) fn directory() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let cache = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let directory = variable("CHIARO_TOOLS").or(cache.map(|cache| cache.join("chiaro")));
    Ok(std::path::absolute(directory.context("there is no home directory: set CHIARO_TOOLS")?)?)
}

/// The variables by which a program finds the checkers.
pub(crate) fn environment() -> Result<Vec<(&'static str, OsString)>> {
    let tools = directory()?;
    let ours =
        ["conda/bin", "node_modules/.bin", "slang/slangtorch/bin"].map(|bin| tools.join(bin));
    let path = env::join_paths(ours.into_iter().chain(search_path()))?;
    let lavapipe = fs::read_dir(tools.join("conda/share/vulkan/icd.d"))
        .ok()
        .and_then(|mut files| files.next());
    let driver =
        env::var_os("VK_DRIVER_FILES").or(lavapipe.transpose()?.map(|file| file.path().into()));
    let always = [
        ("PATH", path),
        ("VK_ADD_LAYER_PATH", tools.join("layers").into()),
        ("CHIARO_TOOLS", tools.into()),
    ];
    Ok(always.into_iter().chain(driver.map(|driver| ("VK_DRIVER_FILES", driver))).collect())
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

fn is_on_path(program: &str) -> bool {
    search_path().iter().any(|directory| directory.join(program).is_file())
}

pub(crate) fn run() -> Result<()> {
    let tools = directory()?;
    fs::create_dir_all(&tools)?;
    debian()?;
    once(&tools, "conda", &CONDA, || {
        let verb = if tools.join("conda/conda-meta").exists() { "install" } else { "create" };
        let mut mamba = Command::new("micromamba");
        mamba
            .args([verb, "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(tools.join("conda"));
        execute(mamba.args(CONDA)).context("conda-forge's packages need micromamba")
    })?;
    layer_manifest(&tools)?;
    once(&tools, "npm", &NPM, || {
        execute(Command::new("npm").args(["install", "--silent", "--prefix"]).arg(&tools).args(NPM))
    })?;
    if !is_on_path("slangc") {
        once(&tools, "slang", &[SLANG], || {
            let mut pip = Command::new("python3");
            pip.args([
                "-m",
                "pip",
                "install",
                "--quiet",
                "--no-deps",
                "--upgrade",
                SLANG,
                "--target",
            ]);
            execute(pip.arg(tools.join("slang")))?;
            execute(Command::new("chmod").arg("+x").arg(tools.join("slang/slangtorch/bin/slangc")))
        })?;
    }
    println!("the checkers are in {}", tools.display());
    Ok(())
}

/// Writes a manifest of Vulkan's validation layer that has the full path of its library. The
/// package's own has only the file's name.
fn layer_manifest(tools: &Path) -> Result<()> {
    let (name, library) = ("VkLayer_khronos_validation.json", "libVkLayer_khronos_validation.so");
    let manifest =
        fs::read_to_string(tools.join("conda/share/vulkan/explicit_layer.d").join(name))?;
    let path = tools.join("conda/lib").join(library);
    fs::create_dir_all(tools.join("layers"))?;
    Ok(fs::write(
        tools.join("layers").join(name),
        manifest.replace(library, &path.to_string_lossy()),
    )?)
}

/// Runs `install`, unless a stamp file shows that exactly these packages are already installed.
fn once(
    tools: &Path,
    name: &str,
    packages: &[&str],
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (stamp, packages) = (tools.join(format!("{name}.installed")), packages.join(" "));
    if fs::read_to_string(&stamp).is_ok_and(|installed| installed == packages) {
        return Ok(());
    }
    println!("installing {packages}");
    install()?;
    Ok(fs::write(stamp, packages)?)
}

fn debian() -> Result<()> {
    let output = |program, args: &[&str]| {
        Command::new(program).args(args).output().map(|output| output.stdout)
    };
    let mut missing = Vec::new();
    for &package in DEBIAN.iter().chain(&WINE) {
        let status = output("dpkg-query", &["--show", "--showformat=${db:Status-Status}", package]);
        if !status.context("setup needs Debian or Ubuntu")?.starts_with(b"installed") {
            missing.push(package);
        }
    }
    if env::var_os("CHROMIUM").is_none() && !BROWSERS.into_iter().any(is_on_path) {
        missing.push(BROWSERS[0]);
    }
    if missing.is_empty() {
        return Ok(());
    }
    let is_root = output("id", &["-u"])? == b"0\n";
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        command
    };
    execute(apt().arg("update"))?;
    execute(apt().args(["install", "--no-install-recommends"]).args(missing))
}
