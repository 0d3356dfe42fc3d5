//! Checks and runs MSL with clang, against the `metal_stdlib` in `tools/metal`.

mod buffers;
mod checker;
mod fragment;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use chiaro_msl_writer::{EntryPoint, Output};
use tempfile::TempDir;

use self::buffers::{buffers, read_back};
pub use self::checker::{Checker, without_strings};
pub use self::fragment::Fragment;
use crate::cases::{Execution, Memory};
use crate::tools;

/// clang's flags. The sanitizers trap on what Metal leaves undefined, so that a missing guard
/// cannot pass by luck.
const FLAGS: &str = "-std=c++17 -fdeclspec -O0 -w -Xclang -ffloat16-excess-precision=none -ffp-contract=off \
    -fsanitize=signed-integer-overflow,shift,integer-divide-by-zero,float-cast-overflow -fsanitize-trap=all";

/// Builds MSL into programs for the CPU. It owns a temporary folder with the precompiled header and
/// the object file of the runner.
pub struct Clang(TempDir);

/// A program in a temporary folder, made of some kernels and the runner.
pub struct Executable(TempDir);

fn header_directory() -> PathBuf {
    crate::root().join("xtask/conformance/tools/metal")
}

fn clang() -> Command {
    let mut command = Command::new("clang++-19");
    command.args(FLAGS.split(' ')).arg("-I").arg(header_directory());
    command
}

impl Clang {
    /// Precompiles the header and compiles the runner, once for all the programs that use them.
    pub fn new() -> Result<Self> {
        let (this, sources) = (Self(tempfile::tempdir()?), header_directory());
        let mut precompile = clang();
        precompile
            .args(["-x", "c++-header", "-fpch-instantiate-templates"])
            .arg(sources.join("invocation.h"));
        tools::succeed(precompile.arg("-o").arg(this.file("metal.pch")), &[])?;
        tools::succeed(
            clang().arg("-c").arg(sources.join("runner.cpp")).arg("-o").arg(this.file("runner.o")),
            &[],
        )?;
        Ok(this)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Builds one executable from several programs. Each is a pair of MSL and the C++ that calls
    /// it, which must define `void wgsl_start(const wgsl_invocation& wgsl)`.
    pub fn link(&self, programs: &[(&str, &str)]) -> Result<Executable> {
        let (mut source, mut table) = (String::new(), String::new());
        for (at, (program, start)) in programs.iter().enumerate() {
            writeln!(source, "namespace wgsl_{at} {{\n{}{start}}}", as_cpp(program))?;
            write!(table, "wgsl_{at}::wgsl_start, ")?;
        }
        writeln!(source, "const wgsl_kernel wgsl_kernels[] = {{{table}}};")?;
        let executable = Executable(tempfile::tempdir()?);
        let mut command = clang();
        command
            .arg("-include-pch")
            .arg(self.file("metal.pch"))
            .args(["-x", "c++", "-", "-x", "none"]);
        compile(command.arg(self.file("runner.o")).arg("-o").arg(executable.path()), &source)?;
        Ok(executable)
    }
}

/// Runs clang on a source, which it must accept.
fn compile(command: &mut Command, source: &str) -> Result<()> {
    let said = tools::output(command.arg("-ferror-limit=1"), source.as_bytes())?;
    let text = String::from_utf8_lossy(&said.stderr);
    let first = text.lines().find_map(|line| Some(line.split_once("error: ")?.1));
    ensure!(said.status.success(), "clang: {}\n{text}", first.unwrap_or_default());
    Ok(())
}

/// Adapts MSL to plain C++, where the address spaces are empty macros. The overloads of
/// `operator[]` would collide, so only that for `thread` is kept.
fn as_cpp(program: &str) -> String {
    let is_kept = |line: &&str| {
        !line.starts_with("#include") && (!line.contains("operator[]") || line.contains("thread {"))
    };
    let lines = program.lines().filter(is_kept);
    lines.map(|line| adapt_attributes(line) + "\n").collect()
}

/// Renames the attribute `threadgroup`, which is also a macro. Declares a function constant as
/// `constants.h` does, since clang would ignore its attribute.
fn adapt_attributes(line: &str) -> String {
    let constant = line.split_once(" [[function_constant(").and_then(|(declarator, rest)| {
        let ((ty, name), index) = (declarator.rsplit_once(' ')?, rest.strip_suffix(")]];")?);
        Some(format!("METAL_FUNCTION_CONSTANT({}, {name}, {index})", ty.strip_prefix("constant ")?))
    });
    constant.unwrap_or_else(|| line.replace("[[threadgroup(", "[[threadgroup_memory("))
}

/// The type, name and first attribute of each parameter or member between `start` and `end`.
fn declarations<'t>(
    text: &'t str,
    start: &str,
    end: &str,
) -> impl Iterator<Item = [&'t str; 3]> + use<'t> {
    let list = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    list.unwrap_or_default().0.lines().filter_map(|line| {
        let (declarator, attributes) = line.split_once(" [[")?;
        let (ty, name) = declarator.trim().rsplit_once(' ')?;
        Some([ty, name, attributes.split_once("]]")?.0])
    })
}

fn parameters<'t>(
    text: &'t str,
    entry: &EntryPoint,
) -> impl Iterator<Item = [&'t str; 3]> + use<'t> {
    declarations(text, &format!(" {}(", entry.name), ") {\n")
}

/// Writes the C++ that calls the first entry point, which must be a kernel. The attribute of each
/// parameter decides its argument.
pub fn kernel_start(output: &Output) -> String {
    let entry = &output.entry_points[0];
    let argument = |[_, _, attribute]: [&str; 3]| {
        format!("wgsl.{}", attribute.replace("threadgroup(", "threadgroup_memory("))
    };
    let arguments: Vec<_> = parameters(&output.text, entry).map(argument).collect();
    format!(
        "void wgsl_start(const wgsl_invocation& wgsl) {{ {}({}); }}\n",
        entry.name,
        arguments.join(", ")
    )
}

impl Executable {
    fn path(&self) -> PathBuf {
        Path::join(self.0.path(), "kernels")
    }

    /// Runs the kernel at `index` on buffers given by slot, and returns their bytes afterwards.
    /// `shape` holds the three workgroup counts, the three workgroup sizes, and the bytes of
    /// threadgroup memory.
    pub fn run(
        &self,
        index: usize,
        shape: [u32; 7],
        buffers: &[(u32, Vec<u8>)],
    ) -> Result<Vec<Vec<u8>>> {
        let mut input: Vec<u8> =
            shape.into_iter().chain([buffers.len() as u32]).flat_map(u32::to_le_bytes).collect();
        for (slot, bytes) in buffers {
            input.extend([*slot, bytes.len() as u32].into_iter().flat_map(u32::to_le_bytes));
            input.extend(bytes);
        }
        let said = tools::output(Command::new(self.path()).arg(index.to_string()), &input)?;
        ensure!(said.status.success(), "the kernel stopped with {}", said.status);
        let mut bytes = said.stdout.into_iter();
        Ok(buffers.iter().map(|(_, before)| bytes.by_ref().take(before.len()).collect()).collect())
    }

    /// Binds a case's buffers where `output` says, and runs its dispatch.
    pub fn dispatch(&self, index: usize, case: &Execution, output: &Output) -> Result<Memory> {
        let (entry, mut memory) = (&output.entry_points[0], case.memory());
        let buffers = buffers(case, output, &memory)?;
        let ([x, y, z], [width, height, depth]) =
            (case.workgroups, entry.workgroup_size.context("no kernel")?);
        let after =
            self.run(index, [x, y, z, width, height, depth, entry.threadgroup_bytes], &buffers)?;
        read_back(case, output, after, &mut memory)?;
        Ok(memory)
    }
}
