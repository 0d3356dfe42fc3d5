//! What a shader takes of the GPU, as LLVM's own tools report it.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use crate::Output;

/// The resources of the code that `opt -O2` and `llc` make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Scalar registers, which a wave shares.
    pub sgprs: u32,
    /// Vector registers, of which each invocation has its own.
    pub vgprs: u32,
    /// The bytes of memory that each invocation needs for what does not fit its registers.
    pub scratch: u32,
    /// Workgroup memory, in bytes.
    pub lds: u32,
    /// How many waves fit on one SIMD.
    pub occupancy: u32,
}

impl Output {
    /// Runs `llc-19`, or else `llc`, from the path. `None` if there is neither.
    ///
    /// `opt` runs first where it is found. Without it variables stay in scratch, and the figures
    /// are too high.
    pub fn statistics(&self) -> io::Result<Option<Statistics>> {
        for suffix in ["-19", ""] {
            let optimized = pipe(&format!("opt{suffix}"), &["-O2", "-S"], &self.text)?;
            if let Some(assembly) =
                pipe(&format!("llc{suffix}"), &[], optimized.as_ref().unwrap_or(&self.text))?
            {
                return Statistics::read(&assembly)
                    .map(Some)
                    .ok_or_else(|| io::Error::other("llc reported no register counts"));
            }
        }
        Ok(None)
    }
}

/// What a program makes of its input. `None` if there is no such program.
fn pipe(program: &str, args: &[&str], input: &str) -> io::Result<Option<String>> {
    let child = Command::new(program)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child = match child {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        child => child?,
    };
    let stdin = child.stdin.take();
    let output = std::thread::scope(|scope| {
        // An error in writing can be ignored, as a program that stops reading also fails.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    match output.status.success() {
        true => Ok(Some(String::from_utf8_lossy(&output.stdout).into_owned())),
        false => Err(io::Error::other(format!(
            "`{program}` failed on IR that is written for LLVM 19: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        ))),
    }
}

impl Statistics {
    fn read(assembly: &str) -> Option<Self> {
        let field = |name: &str| {
            let (_, rest) = assembly.rsplit_once(&format!("{name}: "))?;
            rest.split_whitespace().next()?.parse().ok()
        };
        Some(Self {
            sgprs: field("NumSgprs")?,
            vgprs: field("NumVgprs")?,
            scratch: field("ScratchSize")?,
            lds: field("LDSByteSize")?,
            occupancy: field("Occupancy")?,
        })
    }
}

impl std::fmt::Display for Statistics {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "SGPRs      {}\nVGPRs      {}", self.sgprs, self.vgprs)?;
        writeln!(f, "scratch    {} bytes\nLDS        {} bytes", self.scratch, self.lds)?;
        writeln!(f, "occupancy  {} waves", self.occupancy)
    }
}

#[test]
fn llc_comments_are_read() {
    let assembly = "; NumSgprs: 14\n; NumVgprs: 5\n; ScratchSize: 0\n; LDSByteSize: 256 bytes/workgroup\n; Occupancy: 16\n";
    assert_eq!(
        Statistics::read(assembly),
        Some(Statistics { sgprs: 14, vgprs: 5, scratch: 0, lds: 256, occupancy: 16 })
    );
    assert_eq!(Statistics::read("; NumSgprs: 14\n"), None);
}

#[test]
fn statistics_are_displayed_as_a_table() {
    let statistics = Statistics { sgprs: 14, vgprs: 5, scratch: 8, lds: 256, occupancy: 16 };
    let table = "SGPRs      14\nVGPRs      5\nscratch    8 bytes\nLDS        256 bytes\noccupancy  16 waves\n";
    assert_eq!(statistics.to_string(), table);
}

#[test]
fn a_missing_program_is_no_error() {
    assert!(matches!(pipe("chiaro-no-such-program", &[], ""), Ok(None)));
}
