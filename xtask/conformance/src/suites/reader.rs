//! The corpus's SPIR-V and GLSL give valid output on every target, or are refused for a named
//! cause. Enough of the binaries must come through to SPIR-V and to WGSL.

use anyhow::{Result, ensure};

use super::{outputs, spirv};
use crate::cases::Shader;
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::{readers, tools};

macro_rules! accepted_by {
    ($name:literal, $checker:literal, $sample:literal, $least:expr, $check:expr) => {
        Suite {
            name: $name,
            summary: concat!($checker, " accepts the output for the corpus's SPIR-V and GLSL"),
            quick_sample: $sample,
            run: |runner| run(runner, $least, $check),
        }
    };
}

pub(super) const SPIRV: Suite =
    accepted_by!("reader-spirv", "spirv-val", 1, Some(92), outputs::spirv);
pub(super) const WGSL: Suite = accepted_by!("reader-wgsl", "Dawn", 1, Some(85), outputs::wgsl);
pub(super) const MSL: Suite = accepted_by!("reader-msl", "clang", 8, None, outputs::msl);
pub(super) const HLSL: Suite = accepted_by!("reader-hlsl", "DXC", 8, None, outputs::hlsl);
pub(super) const GLSL: Suite = accepted_by!("reader-glsl", "glslang", 8, None, outputs::glsl);

/// The folder of the corpus on which the least rates are measured.
const BINARIES: &str = "spirv/";

/// The folders for which a rate is printed.
const FOLDERS: [&str; 4] = [BINARIES, "spirv/vulkan-examples/", "spirv/tint/", "glsl/"];

type Check = fn(&Runner, &[Shader]) -> Result<Results>;

/// `least` is the percentage of the binaries that a whole run must pass. A run that falls short is
/// an error, so that no list can excuse it.
fn run(runner: &Runner, least: Option<usize>, check: Check) -> Result<Results> {
    tools::require("spirv-val", &["--version"])?;
    let shaders = Shader::foreign(runner)?;
    let mut results = check(runner, &shaders)?;
    for (id, verdict) in &mut results {
        if let Verdict::Apart(why) = verdict
            && why.starts_with("invalid SPIR-V")
            && shaders.iter().any(|shader| shader.id == *id && is_valid(shader))
        {
            *verdict = Verdict::Fail(format!("a valid binary is refused as {why}"));
        }
    }
    for folder in FOLDERS {
        if let (pass, all @ 1..) = tally(&results, folder) {
            let rate = 100.0 * pass as f64 / all as f64;
            println!("{}: {pass} of {all} in {folder} pass, {rate:.1}%", runner.name);
        }
    }
    if let Some(least) = least.filter(|_| runner.is_whole()) {
        reaches(&results, least)?;
    }
    Ok(results)
}

/// What glslang makes of a GLSL shader is taken to be valid.
fn is_valid(shader: &Shader) -> bool {
    let flags = ["--target-env", "vulkan1.3", "--scalar-block-layout"];
    readers::binary(&shader.wgsl).is_none_or(|it| spirv::validate_with(&flags, &it).is_ok())
}

fn reaches(results: &Results, least: usize) -> Result<()> {
    let (pass, all) = tally(results, BINARIES);
    ensure!(
        all > 0 && 100 * pass >= least * all,
        "only {pass} of {all} binaries pass, under {least}%; `--case {BINARIES}` shows the rest"
    );
    Ok(())
}

/// How many cases in a folder pass, and how many there are.
fn tally(results: &Results, folder: &str) -> (usize, usize) {
    let within = || results.iter().filter(|(id, _)| id.starts_with(folder));
    (within().filter(|(_, verdict)| *verdict == Verdict::Pass).count(), within().count())
}

#[test]
fn a_refusal_counts_against_the_rate() {
    let results = [
        ("spirv/a", Verdict::Pass),
        ("spirv/b", Verdict::Apart("why".into())),
        ("glsl/c", Verdict::Pass),
    ];
    let results = results.map(|(id, verdict)| (id.to_owned(), verdict)).into();
    assert!(reaches(&results, 50).is_ok());
    assert!(reaches(&results, 51).is_err());
}
