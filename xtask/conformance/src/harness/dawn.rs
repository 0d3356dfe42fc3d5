//! Dawn, Chrome's WebGPU, from its npm package. It is slow to start, so it takes batches.

use std::process::Command;

use anyhow::{Result, anyhow, ensure};
use chiaro_ir::Binding;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cases::{Execution, Memory};
use crate::tools;

/// The start of the error that a job gets if Dawn crashed on it.
pub const CRASH: &str = "Dawn crashed";

/// Fails unless Dawn starts, accepts a valid shader and refuses an invalid one.
pub fn require() -> Result<()> {
    let answers = check(&["fn good() {}", "fn bad("])?;
    ensure!(
        answers[0].is_ok() && answers[1].is_err(),
        "Dawn does not work; run `cargo xtask setup`: {answers:?}"
    );
    Ok(())
}

/// For each shader, Dawn's first error at shader creation.
pub fn check(sources: &[&str]) -> Result<Vec<Result<(), String>>> {
    ask("check", sources)
}

/// Has Dawn create a pipeline for each entry point of each shader, and returns each shader's error
/// if it has one. A shader is a JSON object with the keys `wgsl` and `reflection`.
pub fn create_pipelines(shaders: &[serde_json::Value]) -> Result<Vec<Result<(), String>>> {
    ask("reflect", shaders)
}

/// Has Dawn create one pipeline from each job's bindings. A job is a JSON object with the keys `path`,
/// which names a module of JavaScript, and `plans`.
pub fn use_bindings(jobs: &[serde_json::Value]) -> Result<Vec<Result<(), String>>> {
    ask("bindings", jobs)
}

/// Runs each case on lavapipe.
pub fn run(cases: &[Execution]) -> Result<Vec<Result<Memory>>> {
    let decode = |outputs: Vec<(Binding, String)>| {
        outputs.into_iter().map(|(at, text)| Ok((at, hex::decode(text)?))).collect()
    };
    Ok(ask("run", cases)?
        .into_iter()
        .map(|answer| decode(answer.map_err(|error| anyhow!(error))?))
        .collect())
}

fn ask<A: DeserializeOwned>(mode: &str, jobs: &[impl Serialize]) -> Result<Vec<Result<A, String>>> {
    let mut answers = Vec::new();
    while answers.len() < jobs.len() {
        let mut node = Command::new("node");
        node.arg(crate::root().join("xtask/conformance/tools/dawn.mjs")).arg(mode);
        let output = tools::output(&mut node, &serde_json::to_vec(&jobs[answers.len()..])?)?;
        for line in
            String::from_utf8_lossy(&output.stdout).lines().filter(|line| line.starts_with('{'))
        {
            answers.push(serde_json::from_str(line)?);
        }
        if answers.len() < jobs.len() {
            let said = String::from_utf8_lossy(&output.stderr);
            ensure!(
                output.status.code().is_none(),
                "Dawn stopped; has `cargo xtask setup` run? {said}"
            );
            answers.push(Err(format!("{CRASH} ({}): {said}", output.status)));
        }
    }
    Ok(answers)
}
