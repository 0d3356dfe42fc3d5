//! The checkers accept the outputs that no driver here takes.

use anyhow::{Context, Result};
use chiaro::{Output, Target};

use super::drivers::stages;
use crate::cases::{Build, Trial};
use crate::harness::clang::Checker;
use crate::harness::dxc::{Dxc, Job};
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::suites::{amdgpu, msl};
use crate::tools;

pub(in crate::suites) const DXC: Suite = Suite {
    name: "state-dxc",
    summary: "DXC accepts the HLSL of those draws",
    quick_sample: 12,
    run: |runner| {
        let dxc = Dxc::new()?;
        check(runner, Target::Hlsl, |outputs| {
            let mut jobs = Vec::new();
            for output in outputs {
                let text = output.text().context("no text")?;
                let entries = output.requirements().entry_points.iter();
                jobs.extend(
                    entries.map(|it| Job { text, arguments: it.compiler_arguments.clone() }),
                );
            }
            let refusal = dxc.refusals(&jobs)?.into_iter().flatten().next();
            refusal.map_or(Ok(()), |why| Err(anyhow::Error::msg(why)))
        })
    },
};

pub(in crate::suites) const CLANG: Suite = Suite {
    name: "state-clang",
    summary: "clang accepts their MSL, with its address spaces",
    quick_sample: 12,
    run: |runner| {
        let checker = Checker::new()?;
        check(runner, Target::Msl, |outputs| {
            checker.check(&outputs.iter().filter_map(Output::text).collect::<Vec<_>>())
        })
    },
};

pub(in crate::suites) const AMDGPU: Suite = Suite {
    name: "state-llc",
    summary: "llc makes gfx1030 code of them",
    quick_sample: 12,
    run: |runner| {
        tools::require("llc-19", &["--version"])?;
        check(runner, Target::Amdgpu, |outputs| {
            let own = outputs.iter().filter_map(|output| match output {
                Output::Amdgpu(output) => Some(output),
                _ => None,
            });
            amdgpu::llc_together("gfx1030", own)
        })
    },
};

fn check(
    runner: &Runner,
    target: Target,
    accepts: impl Fn(&[Output]) -> Result<()> + Sync,
) -> Result<Results> {
    let mut trials = Trial::all()?;
    trials.retain(|trial| trial.build == Build::Apart);
    runner.batches(&trials, 50, |trials| {
        Ok(msl::bisect(trials, &|trials| {
            let outputs = trials.iter().map(|trial| stages(trial, target, None));
            accepts(outputs.collect::<Result<Vec<_>>>()?.as_flattened())?;
            Ok(vec![Verdict::Pass; trials.len()])
        }))
    })
}
