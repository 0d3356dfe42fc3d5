//! The outside programs that write SPIR-V, for the reader to take.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::tools;

/// Compiles a GLSL file with glslang, which knows the stage by the file's ending.
pub fn glslang(path: &Path, flags: &[&str]) -> Result<Vec<u8>> {
    written_by(Command::new("glslangValidator").arg("-V").args(flags).arg(path))
}

/// Compiles a Slang or HLSL file with `slangc`.
pub fn slang(path: &Path, flags: &[&str]) -> Result<Vec<u8>> {
    written_by(Command::new("slangc").arg(path).args(["-target", "spirv"]).args(flags))
}

/// Assembles a file of SPIR-V assembly.
pub fn assemble(path: &Path, flags: &[&str]) -> Result<Vec<u8>> {
    written_by(Command::new("spirv-as").args(flags).arg(path))
}

/// Runs `spirv-opt` with these flags, such as `-O`.
pub fn optimise(binary: &[u8], flags: &[&str]) -> Result<Vec<u8>> {
    tools::succeed(Command::new("spirv-opt").args(flags).args(["-", "-o", "-"]), binary)
}

/// Links binaries into one that has the entry points of all.
pub fn link(binaries: &[&[u8]]) -> Result<Vec<u8>> {
    let (directory, mut linker) = (tempfile::tempdir()?, Command::new("spirv-link"));
    for (at, binary) in binaries.iter().enumerate() {
        let path = directory.path().join(format!("{at}.spv"));
        std::fs::write(&path, binary)?;
        linker.arg(path);
    }
    written_by(linker.arg("--use-highest-version"))
}

/// Runs a program that takes its output file after `-o`, and returns that file's bytes.
fn written_by(command: &mut Command) -> Result<Vec<u8>> {
    let directory = tempfile::tempdir()?;
    let path = directory.path().join("out.spv");
    tools::succeed(command.arg("-o").arg(&path), &[])?;
    Ok(std::fs::read(path)?)
}
