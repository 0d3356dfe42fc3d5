//! Checks that MSL is valid C++, and that it uses its address spaces correctly.

use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::{adapt_attributes, as_cpp, compile, header_directory};
use crate::tools;

/// The flags for C++. A thread keeps running after a discard, so falling off the end of a function
/// or of a `case` is made an error.
const CPP: &str = "-x c++ -std=c++17 -Werror=return-type -Werror=implicit-fallthrough";
const OPENCL: &str = "-x clcpp -cl-std=clc++2021 -cl-no-stdinc --target=spir64";

/// The ways in which each program is compiled: as C++, and twice as C++ for OpenCL. Each has its
/// flags, and the OpenCL address space that stands in for `constant`. `spaces.h` says why.
const MODES: [(&str, Option<&str>); 3] =
    [(CPP, None), (OPENCL, Some("__global")), (OPENCL, Some("__local"))];

/// Checks MSL with clang. It owns a temporary folder with the header, precompiled for each mode.
pub struct Checker(TempDir);

fn clang(mode: usize) -> Command {
    let ((flags, space), mut command) = (MODES[mode], Command::new("clang++-19"));
    command.args(["-fdeclspec", "-Wno-everything"]).args(flags.split(' '));
    command.args(space.map(|space| format!("-DMETAL_CONSTANT_SPACE={space}")));
    command
}

impl Checker {
    /// Precompiles `metal_stdlib` for each mode. It fails if clang is not installed.
    pub fn new() -> Result<Self> {
        let directory = tempfile::tempdir()?;
        for mode in 0..MODES.len() {
            let mut precompile = clang(mode);
            precompile.args([
                "-S",
                "-Xclang",
                "-emit-pch",
                "-Xclang",
                "-fpch-instantiate-templates",
            ]);
            precompile.arg(header_directory().join("metal_stdlib"));
            tools::succeed(precompile.arg("-o").arg(directory.path().join(mode.to_string())), &[])?;
        }
        Ok(Self(directory))
    }

    /// Checks several programs at once, each in a namespace of its own. A single program gets no
    /// namespace, so that any clash of its names with Metal's is found.
    pub fn check(&self, programs: &[&str]) -> Result<()> {
        for program in programs {
            without_strings(program).lines().try_for_each(names_its_spaces)?;
        }
        for (mode, (_, space)) in MODES.into_iter().enumerate() {
            let adapt =
                |program| space.map_or_else(|| as_cpp(program), |it| as_opencl(program, it));
            let source = match programs {
                [program] => adapt(program),
                _ => (programs.iter().enumerate())
                    .map(|(at, it)| format!("namespace wgsl_{at} {{\n{}}}\n", adapt(it)))
                    .collect(),
            };
            let mut command = clang(mode);
            command.arg("-include-pch").arg(self.0.path().join(mode.to_string()));
            compile(command.args(["-fsyntax-only", "-"]), &source)?;
        }
        Ok(())
    }
}

/// The text with nothing between the quotes of its string literals.
pub fn without_strings(text: &str) -> String {
    let text = text.replace("\\\\", "").replace("\\\"", "");
    text.split('"').step_by(2).collect::<Vec<_>>().join("\"\"")
}

/// Adapts MSL to C++ for OpenCL, with `space` standing in for `constant`. An overload for
/// `constant` is dropped if it would then be the same as the overload for that space.
fn as_opencl(program: &str, space: &str) -> String {
    let twin = if space == "__global" { ") const device {" } else { ") const threadgroup {" };
    let has_twin = program.contains(twin);
    let is_kept = |line: &&str| {
        let is_twin =
            line.contains(") object_data {") || has_twin && line.contains(") const constant {");
        !line.starts_with("#include") && !is_twin
    };
    // OpenCL has no `__local` variable at program scope.
    let is_head = |head: &str| {
        head.split_terminator(' ').all(|word| matches!(word, "const" | "constexpr" | "volatile"))
    };
    let adapt = |line: &str| match line.split_once("constant ").filter(|(head, _)| is_head(head)) {
        Some((head, rest)) => format!("{head}const device {rest}\n"),
        None if line.contains("operator[]") => {
            line.replace("thread {", "thread METAL_PREFERRED {") + "\n"
        }
        // Only a kernel of OpenCL's own may declare a `__local` variable.
        None if let Some(ty) = line.strip_suffix(" wgsl_workgroup;") => {
            format!("{ty}& wgsl_workgroup = *({ty}*)0;\n")
        }
        None => format!("{line}\n"),
    };
    program.lines().filter(is_kept).map(|line| adapt(&adapt_attributes(line))).collect()
}

/// Metal wants an address space on every pointer and reference, where OpenCL would assume a generic one.
/// The space of an entry point's parameter must also suit its attribute.
fn names_its_spaces(line: &str) -> Result<()> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    for (at, _) in line.match_indices(['&', '*']) {
        let (before, after) = line.split_at(at);
        // A `&` or `*` after a space or a bracket is an operator, and not part of a type.
        if !before.ends_with(|c| is_in_word(c) || c == '>') {
            continue;
        }
        let attribute = after.split(',').next().unwrap_or_default();
        let allowed: &[&str] = match attribute.split_once("[[") {
            Some((_, name)) if name.starts_with("buffer(") => &["device", "constant"],
            Some((_, name)) if name.starts_with("threadgroup(") => &["threadgroup"],
            Some((_, name)) if name.starts_with("payload]]") => &["object_data"],
            _ => &["device", "constant", "threadgroup", "thread", "object_data"],
        };
        let ty = last_type(before);
        ensure!(
            ty.split(|c| !is_in_word(c)).any(|word| allowed.contains(&word)),
            "`{}{}` needs one of the address spaces {}",
            ty.trim(),
            &after[..1],
            allowed.join(", ")
        );
    }
    Ok(())
}

/// The type with which a text ends, template arguments included.
fn last_type(text: &str) -> &str {
    let mut depth = 0;
    let start = text.rfind(|c| {
        depth += i32::from(c == '>') - i32::from(c == '<');
        depth < 0 || (depth == 0 && matches!(c, '(' | ',' | '{' | ';'))
    });
    &text[start.map_or(0, |at| at + 1)..]
}

#[test]
fn a_reference_needs_a_space_that_suits_it() {
    for line in [
        "void f(const device wgsl_array<int, 2>& a, thread int& b) { b = a[0] & b * *(&b); }",
        "    const constant S& s [[buffer(0)]], threadgroup W& w [[threadgroup(0)]]) {",
    ] {
        assert!(names_its_spaces(line).is_ok(), "{line}");
    }
    for line in [
        "void f(device int& a, wgsl_array<int, 2>& b) {",
        "    S* s;",
        "    thread S& s [[buffer(0)]],",
        "    device W& w [[threadgroup(0)]]) {",
    ] {
        assert!(names_its_spaces(line).is_err(), "{line}");
    }
}
