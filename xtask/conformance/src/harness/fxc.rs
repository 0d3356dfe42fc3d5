//! Compiles HLSL with FXC, which is Windows' `d3dcompiler_47.dll`, under Wine.

use std::fmt::Write;
use std::process::Command;

use anyhow::{Result, ensure};

use super::dxc::Job;
use crate::tools;

/// A handle to FXC, which has been set up.
pub struct Fxc(());

impl Fxc {
    /// Prepares FXC, and fails if it cannot.
    pub fn new() -> Result<Self> {
        // The script sets itself up on first use, which is not safe in parallel.
        tools::succeed(&mut script(), &[])?;
        Ok(Self(()))
    }

    /// For each job, FXC's error if it has one.
    pub fn refusals(&self, jobs: &[Job]) -> Result<Vec<Option<String>>> {
        Ok(compile(jobs, "")?.into_iter().map(Result::err).collect())
    }

    /// For each job, FXC's listing or its error. The comments in a listing, which have the
    /// signatures, start with `;` as DXC's do.
    pub fn listings(&self, jobs: &[Job]) -> Result<Vec<Result<String, String>>> {
        let as_dxcs = |listing: String| listing.replace("\t//", "\n;").replace('\t', "\n");
        Ok(compile(jobs, "\t-list")?.into_iter().map(|it| it.map(as_dxcs)).collect())
    }
}

fn script() -> Command {
    Command::new(crate::root().join("xtask/conformance/tools/fxc-check"))
}

/// FXC crashes on some shaders, and never finishes others. That fails the job, and the script is
/// started again for the rest. Wine itself dies now and then, so a crash counts only if it repeats.
fn compile(jobs: &[Job], last_argument: &str) -> Result<Vec<Result<String, String>>> {
    let (directory, mut lines) = (tempfile::tempdir()?, Vec::new());
    for (at, job) in jobs.iter().enumerate() {
        let file = directory.path().join(format!("{at}.hlsl"));
        std::fs::write(&file, job.text)?;
        let mut line = file.display().to_string();
        writeln!(line, "\t{}{last_argument}", job.arguments.join("\t"))?;
        lines.push(line);
    }
    let (mut answers, mut last_crash) = (Vec::new(), None);
    while answers.len() < jobs.len() {
        let said = tools::output(&mut script(), lines[answers.len()..].concat().as_bytes())?;
        let stdout = String::from_utf8_lossy(&said.stdout);
        ensure!(said.status.code() != Some(BAD_JOB), "fxc-check cannot run a job: {stdout}");
        answers.extend(stdout.lines().filter_map(answer));
        let is_slow = said.status.code() == Some(TOO_SLOW);
        let is_repeated = last_crash.replace(answers.len()) == Some(answers.len());
        if answers.len() < jobs.len() && (is_slow || is_repeated) {
            answers.push(Err(if is_slow { "FXC does not finish" } else { "FXC crashes" }.into()));
        }
    }
    Ok(answers)
}

/// The script's exit statuses.
const BAD_JOB: i32 = 2;
const TOO_SLOW: i32 = 3;

/// Reads a line of the script's output. Of a refusal it keeps the first error, without its place.
fn answer(line: &str) -> Option<Result<String, String>> {
    let (verdict, messages) = line.split_once('\t')?.1.split_once('\t')?;
    if verdict == "accept" {
        return Some(Ok(messages.into()));
    }
    let error = messages.split_once("error ").map_or(messages, |(_, error)| error);
    let error = error.split(r"C:\hlsl").next().unwrap_or(error);
    let error = if error.trim().is_empty() { "it fails with no error" } else { error.trim() };
    Some(Err(format!("FXC: {error}\n{messages}")))
}

#[test]
fn a_refusal_is_named_by_its_first_error() {
    let line = "a.hlsl\treject\tC:\\hlsl(1,2): warning X1: odd C:\\hlsl(3,4): error X2: bad C:\\hlsl(5,6): error X3: worse";
    assert_eq!(answer(line).unwrap().unwrap_err().lines().next(), Some("FXC: X2: bad"));
    assert_eq!(answer("a.hlsl\taccept\t"), Some(Ok(String::new())));
}
