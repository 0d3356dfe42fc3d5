//! The stages of a pair fit each other as FXC compiles them for shader model 5.0.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use chiaro::{Options, Target};
use chiaro_lowering::requirements::Resource;

use super::link_listed;
use crate::cases::{Pair, Route};
use crate::harness::dxc::Job;
use crate::harness::fxc::Fxc;
use crate::runner::{Suite, Verdict};
use crate::suites::fxc::{MODEL_5_0, is_beyond_model_5, unoptimized};

pub(in crate::suites) const FXC: Suite = Suite {
    name: "pairs-fxc",
    summary: "as shader model 5.0, the signatures match in FXC's listing, and the stages agree on each register",
    quick_sample: 32,
    run: |runner| {
        let fxc = Fxc::new()?;
        runner.batches(&Pair::all(runner)?, 20, |pairs| link(&fxc, pairs, &Route::SOUND))
    },
};

pub(super) fn link(fxc: &Fxc, pairs: &[&Pair], routes: &[Route]) -> Result<Vec<Verdict>> {
    let hlsl = chiaro_hlsl_writer::Options::default().with_shader_model(Some(MODEL_5_0));
    let options = Options::default().with_hlsl(hlsl);
    let list = |jobs: Vec<Job>| fxc.listings(&Vec::from_iter(jobs.into_iter().map(unoptimized)));
    let verdicts = pairs.iter().zip(link_listed(list, &options, pairs, routes)?);
    let judge = |(pair, verdict): (&&Pair, Verdict)| match verdict {
        Verdict::Pass => routes.iter().try_for_each(|&it| agree(pair, it, &options)).into(),
        Verdict::Fail(why) if is_beyond_model_5(&why) => Verdict::Apart(why),
        other => other,
    };
    Ok(verdicts.map(judge).collect())
}

/// Fails if a resource has one register in the vertex shader and another in the fragment shader.
fn agree(pair: &Pair, route: Route, options: &Options) -> Result<()> {
    let (outputs, mut registers) = (pair.compile(route, Target::Hlsl, options)?, BTreeMap::new());
    let entries = outputs.iter().flat_map(|output| &output.requirements().entry_points);
    for resource in entries.flat_map(|entry| &entry.resources) {
        let Resource { role, kind, binding, attachment, .. } = resource;
        let name = format!("{role:?} {kind:?} at {binding:?} {attachment:?}");
        let first = *registers.entry(name.clone()).or_insert(resource.slot);
        ensure!(first == resource.slot, "{}, {name} has two registers", route.describe());
    }
    Ok(())
}
