//! Compiles HLSL with DXC: the one on the path, or else the Windows build under Wine.

use std::fmt::Write;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools;

/// One run of DXC, which compiles one entry point.
pub struct Job<'t> {
    /// The HLSL source, which may have other entry points too.
    pub text: &'t str,
    /// DXC's arguments other than the file, such as the entry point and the profile.
    pub arguments: Vec<String>,
}

/// A handle to DXC, which knows whether to run it natively or under Wine.
pub struct Dxc {
    is_native: bool,
}

impl Dxc {
    /// Finds DXC. If there is none on the path, it prepares the one under Wine, and fails if it
    /// cannot.
    pub fn new() -> Result<Self> {
        let is_native = tools::require("dxc", &["--version"]).is_ok();
        if !is_native {
            // The script sets itself up on first use, which is not safe in parallel. So it is run
            // once here, with no jobs.
            with_wine(&[], &[], false)?;
        }
        Ok(Self { is_native })
    }

    /// For each job, DXC's first error if it has one.
    pub fn refusals(&self, jobs: &[Job]) -> Result<Vec<Option<String>>> {
        Ok(self.compile(jobs, false)?.into_iter().map(Result::err).collect())
    }

    /// For each job, returns DXC's listing (which starts with the signatures) or its first error.
    pub fn listings(&self, jobs: &[Job]) -> Result<Vec<Result<String, String>>> {
        self.compile(jobs, true)
    }

    fn compile(&self, jobs: &[Job], lists: bool) -> Result<Vec<Result<String, String>>> {
        let (directory, mut files) = (tempfile::tempdir()?, Vec::new());
        for (at, job) in jobs.iter().enumerate() {
            files.push(directory.path().join(format!("{at}.hlsl")).display().to_string());
            std::fs::write(&files[at], job.text)?;
        }
        let answers = match self.is_native {
            true => files.iter().zip(jobs).map(natively).collect(),
            false => with_wine(&files, jobs, lists)?,
        };
        let describe = |refusal: String, file: &str| {
            let message = refusal.split_once("error: ").map_or(&*refusal, |(_, message)| message);
            format!("DXC: {}", message.replace(file, "shader"))
        };
        let answers = answers.into_iter().zip(&files);
        Ok(answers.map(|(answer, file)| answer.map_err(|it| describe(it, file))).collect())
    }
}

fn natively((file, job): (&String, &Job)) -> Result<String, String> {
    let said = tools::succeed(Command::new("dxc").arg(file).args(&job.arguments), &[]);
    said.map(|it| String::from_utf8_lossy(&it).into_owned()).map_err(|error| error.to_string())
}

fn with_wine(files: &[String], jobs: &[Job], lists: bool) -> Result<Vec<Result<String, String>>> {
    let (mut input, list) = (String::new(), if lists { "\t-list" } else { "" });
    for (file, job) in files.iter().zip(jobs) {
        writeln!(input, "{file}\t{}{list}", job.arguments.join("\t"))?;
    }
    let script = crate::root().join("xtask/conformance/tools/dxc-check");
    let said = tools::output(&mut Command::new(script), input.as_bytes())?;
    let stdout = String::from_utf8_lossy(&said.stdout);
    let answer = |line: &str| {
        let (_, answer) = line.split_once('\t')?;
        let listing = answer.strip_prefix("accept\t").map(|it| it.replace('\t', "\n"));
        Some(listing.ok_or_else(|| answer.to_owned()))
    };
    let answers: Vec<_> = stdout.lines().filter_map(answer).collect();
    ensure!(
        answers.len() == jobs.len() && (said.status.success() || !jobs.is_empty()),
        "dxc-check stopped at job {}: {}",
        answers.len(),
        String::from_utf8_lossy(&said.stderr)
    );
    Ok(answers)
}
