//! `cargo xtask c-library`: checks the header, installs the C library outside the checkout, and uses it
//! there as a C or C++ program would.

mod twin;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::{execute, printed, root};

const HEADER: &str = "crates/c-api/include/chiaro.h";
const WARNINGS: &str = "-Wall -Wextra -Wpedantic -Werror";
const SANITIZER: &str = "-g -fsanitize=address";
/// The KiB of stack that docs/c-library.md promises for the dev profile.
const STACK: &str = "2048";

pub(crate) fn run(args: &[String]) -> Result<()> {
    let header = generate_header()?;
    match args {
        [] => ensure!(
            fs::read_to_string(root().join(HEADER))? == header,
            "{HEADER} is stale: run `cargo xtask c-library --bless`"
        ),
        [flag] if flag == "--bless" => return Ok(fs::write(root().join(HEADER), header)?),
        _ => bail!("usage: cargo xtask c-library [--bless]"),
    }
    execute(cargo().args(["build", "--quiet", "--package", "chiaro-cli"]))?;
    let folder = tempfile::tempdir()?;
    let site = Site::install(folder.path()).context("has `cargo xtask setup` run?")?;
    site.check_exports(&header)?;
    site.check_example()?;
    site.check_manual()?;
    site.check_tests()?;
    twin::compare(&site)?;
    println!("the C library passes");
    Ok(())
}

fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).env("CARGO_TARGET_DIR", root().join("target"));
    cargo
}

fn command_line() -> PathBuf {
    root().join("target/debug/chiaro")
}

/// The generator is outside the workspace, so it is linted here.
fn generate_header() -> Result<String> {
    let run =
        |args: &[&str]| printed(cargo().current_dir(root().join("crates/c-api/header")).args(args));
    run(&["fmt", "--check"])?;
    run(&["clippy", "--locked", "--", "-D", "warnings"])?;
    run(&["run", "--locked"])
}

/// A folder outside the checkout, with the installed library in `prefix`.
struct Site<'a> {
    folder: &'a Path,
    prefix: PathBuf,
}

impl<'a> Site<'a> {
    fn install(folder: &'a Path) -> Result<Self> {
        let site = Self { folder, prefix: folder.join("moved") };
        let mut configure = site.command("cmake");
        configure.arg("-S").arg(root().join("crates/c-api")).args(["-B", "library"]);
        configure.args(["-DCHIARO_CARGO_PROFILE=dev", "-DCMAKE_INSTALL_LIBDIR=lib"]);
        configure.arg(format!("-DCHIARO_CARGO={}", env!("CARGO")));
        printed(configure.arg(format!("-DCHIARO_CARGO_TARGET_DIR={}/target", root().display())))?;
        printed(site.command("cmake").args(["--build", "library"]))?;
        printed(site.command("cmake").args(["--install", "library", "--prefix", "installed"]))?;
        // What is installed may depend neither on its place nor on the build.
        fs::rename(folder.join("installed"), &site.prefix)?;
        fs::remove_dir_all(folder.join("library"))?;
        Ok(site)
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder).env("ASAN_OPTIONS", "detect_leaks=1");
        command.env_remove("LSAN_OPTIONS").env_remove("LD_LIBRARY_PATH");
        command.env("PKG_CONFIG_LIBDIR", self.prefix.join("lib/pkgconfig"));
        command
    }

    /// Builds a program with pkg-config's flags, and returns the command that runs it.
    fn build(&self, source: &Path, flags: &str) -> Result<Command> {
        let is_static = flags.contains("-static");
        let mut query = self.command("pkg-config");
        query.args(["--cflags", "--libs", "chiaro"]).args(is_static.then_some("--static"));
        let is_c = source.extension().is_some_and(|it| it == "c");
        let (compiler, standard) = if is_c { ("gcc", "-std=c11") } else { ("g++", "-std=c++17") };
        let program = self.folder.join(source.file_stem().context("a source has a name")?);
        let flags = format!("{standard} -pthread {WARNINGS} {flags} {}", printed(&mut query)?);
        printed(
            self.command(compiler)
                .arg(source)
                .arg("-o")
                .arg(&program)
                .args(flags.split_whitespace()),
        )?;
        let mut command = self.command(program);
        command.env("LD_LIBRARY_PATH", self.prefix.join("lib"));
        Ok(command)
    }

    fn build_test(&self, name: &str, flags: &str) -> Result<Command> {
        self.build(&root().join(format!("crates/c-api/tests/{name}.c")), flags)
    }

    /// Each library exports the header's functions, and nothing else.
    fn check_exports(&self, header: &str) -> Result<()> {
        let declarations = header.lines().filter(|line| {
            line.starts_with(char::is_alphabetic)
                && !["static", "typedef"].iter().any(|word| line.starts_with(word))
        });
        let declared: BTreeSet<_> = declarations
            .filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next())
            .collect();
        for (library, table) in [("libchiaro.a", "--extern-only"), ("libchiaro.so", "--dynamic")] {
            let mut list = self.command("nm");
            list.args([table, "--defined-only", "--format=just-symbols"]);
            let symbols = printed(list.arg(self.prefix.join("lib").join(library)))?;
            let exported: BTreeSet<_> = symbols.lines().collect();
            let odd: Vec<_> = exported.symmetric_difference(&declared).take(20).collect();
            ensure!(odd.is_empty(), "{library} and the header differ in {odd:?}");
        }
        Ok(())
    }

    /// However the example is linked, it writes what the command line writes.
    fn check_example(&self) -> Result<()> {
        let example = self.folder.join("example");
        fs::create_dir(&example)?;
        let mut copy = self.command("cp");
        copy.current_dir(root().join("examples/c"));
        printed(copy.args(["-R", "CMakeLists.txt", "main.c", "shaders"]).arg(&example))?;
        let mut configure = self.command("cmake");
        configure.args(["-S", "example", "-B", "build"]).env("CMAKE_PREFIX_PATH", &self.prefix);
        printed(configure.env("CC", "gcc").env("CFLAGS", format!("{WARNINGS} {SANITIZER}")))?;
        printed(self.command("cmake").args(["--build", "build"]))?;

        let variants = [("clear.spv", "-DFOG=false"), ("foggy.spv", "-DFOG")];
        for (name, feature) in variants {
            let flags = "--const LIGHTS=4 --entry place --entry shade --set spirv.version=1.5";
            let mut compile = self.command(command_line());
            compile.args(["compile", "example/shaders/scene.wesl", feature, "-o", name]);
            printed(compile.args(flags.split(' ')))?;
        }
        let check = |mut program: Command, is_shared: bool| {
            let path = program.get_program().to_owned();
            let needs = printed(self.command("readelf").arg("--dynamic").arg(&path))?;
            ensure!(needs.contains("[libchiaro.so.0]") == is_shared, "{path:?} needs\n{needs}");
            ensure!(printed(program.current_dir(&example))?.contains("\"requirements\""));
            for (name, _) in variants {
                let is_same = fs::read(example.join(name))? == fs::read(self.folder.join(name))?;
                ensure!(is_same, "{path:?} and the command line differ in {name}");
                fs::remove_file(example.join(name))?;
            }
            Ok(())
        };
        check(self.command(self.folder.join("build/variants")), true)?;
        check(self.command(self.folder.join("build/variants-static")), false)?;
        check(self.build(&example.join("main.c"), SANITIZER)?, true)?;
        check(self.build(&example.join("main.c"), "-static")?, false)
    }

    /// The manual's program in C, and that in C++, print what it says.
    fn check_manual(&self) -> Result<()> {
        let manual = fs::read_to_string(root().join("docs/c-library.md"))?;
        for (language, expected) in [("c", "kernel void"), ("cpp", "sky.wgsl(1,11): ")] {
            let rest = manual.split_once(&format!("```{language}\n")).map(|it| it.1);
            let program =
                rest.and_then(|rest| rest.split_once("```")).context("no such program")?;
            let source = self.folder.join("manual").with_extension(language);
            fs::write(&source, program.0)?;
            let text = printed(&mut self.build(&source, SANITIZER)?)?;
            ensure!(text.contains(expected), "the manual's {language} printed\n{text}");
        }
        Ok(())
    }

    fn check_tests(&self) -> Result<()> {
        let leak = self.build_test("leak", SANITIZER)?.output()?;
        let is_seen = String::from_utf8_lossy(&leak.stderr).contains("detected memory leaks");
        ensure!(is_seen && !leak.status.success(), "the sanitizer has missed a planted leak");
        for name in ["bad_input", "resolvers", "threads"] {
            printed(&mut self.build_test(name, SANITIZER)?)?;
        }
        execute(self.build_test("stack", "")?.arg(STACK))
    }
}
