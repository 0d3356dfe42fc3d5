//! The execution cases under the checks of `chiaro run`.

use anyhow::Result;
use chiaro_diagnostic::Diagnostic;
use chiaro_interpreter::{Check, Options, Program};

use crate::cases::Execution;
use crate::compile::{self, describe};
use crate::harness::interpreter::{self, resources};
use crate::harness::vulkan::SUBGROUP_SIZE;
use crate::runner::{Suite, Verdict};

pub(super) const RACES: Suite = Suite {
    name: "races",
    summary: "no execution case gets a false warning of a data race",
    quick_sample: 8,
    run: |runner| runner.each(&Execution::all(runner)?, check),
};

/// Few cases of the corpus share memory between invocations, and these shaders are built on it.
pub(super) const ENGINES: Suite = Suite {
    name: "races-engines",
    summary: "nor do the compute shaders of Vello and ggml, at real work; not in --quick",
    quick_sample: 2,
    run: |runner| {
        // A step needs those before it, and the first few take a minute, so there is no sample.
        let Some(corpus) = runner.corpus.as_ref().filter(|_| runner.sample <= 1) else {
            return Ok(Vec::new());
        };
        let interpret = |case: &Execution| {
            interpreter::run(
                case,
                &compile::parse(&case.wgsl)?,
                Some(&case.entry),
                Options::default(),
            )
        };
        runner.each(&Execution::workloads(corpus, usize::MAX, interpret)?, check)
    },
};

/// The races that are in the shaders themselves: the case, the memory, and why it is one.
const TRUE_RACES: [(&str, &str, &str); 2] = [
    (
        "engines/vello/tile_alloc.wgsl",
        "`sh_tile_count[",
        "a true race: only `storageBarrier` stands between a write of workgroup memory and a read",
    ),
    (
        "engines/vello/coarse.wgsl",
        "`tiles[",
        "a true race: only `workgroupBarrier` stands between a read of a storage buffer and a write",
    ),
];

fn check(case: &Execution) -> Result<Verdict> {
    let module = compile::parse(&case.wgsl)?;
    let mut options = Options::default().with_subgroup_size(SUBGROUP_SIZE);
    options.overrides = case.constants.clone();
    let failed = |error| describe(&error, &case.wgsl);
    let program = Program::new(&module, Some(&case.entry), &options).map_err(failed)?;
    let mut resources = resources(case);
    let report = program.debug(&mut resources, case.workgroups, &[Check::Races], |_| {});
    report.outcome.map_err(failed)?;
    let textures =
        resources.textures.into_iter().map(|(at, mut it)| (at, it.levels.swap_remove(0)));
    case.judge(&resources.buffers.into_iter().chain(textures).collect())?;
    let reason = |warning: &Diagnostic| {
        let is_it =
            |race: &&(&str, &str, _)| race.0 == case.id && warning.message().contains(race.1);
        TRUE_RACES.iter().find(is_it).map(|race| race.2).ok_or_else(|| failed(warning.clone()))
    };
    let mut reasons = report.warnings.iter().map(reason).collect::<Result<Vec<_>>>()?;
    reasons.dedup();
    Ok(if reasons.is_empty() { Verdict::Pass } else { Verdict::Apart(reasons.join("; ")) })
}
