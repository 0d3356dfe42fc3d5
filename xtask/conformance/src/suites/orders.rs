//! Random orders of passes, with each target's output given to its checker.

use anyhow::{Context, Result, bail};

use super::{glsl, hlsl, spirv};
use crate::harness::clang::Checker;
use crate::harness::dxc::Dxc;
use crate::orders::{self, Outcome};
use crate::runner::{Case, Suite, Verdict};
use crate::tools;

const SEEDS: u64 = 1000;

pub(super) const ORDERS: Suite = Suite {
    name: "pass-orders",
    summary: "1,000 random orders of passes are refused, or keep the bytes and compile to valid code",
    quick_sample: 10,
    run: |runner| {
        tools::require("spirv-val", &["--version"])?;
        let (dxc, metal) = (Dxc::new()?, Checker::new()?);
        let seeds: Vec<_> = (0..SEEDS).map(|seed| Seed(format!("seed/{seed}"), seed)).collect();
        runner.batches(&seeds, 50, |seeds| {
            let outcomes: Vec<_> = seeds.iter().map(|seed| orders::run(seed.1)).collect();
            let texts = outcomes.iter().flatten().flat_map(|it| &it.hlsl);
            let jobs: Vec<_> = texts.flat_map(|it| hlsl::jobs(it, "2021")).collect();
            let mut refusals = dxc.refusals(&jobs)?.into_iter();
            let texts = outcomes.iter().flatten().flat_map(|it| &it.msl);
            // clang is slow to start, so it sees each text alone only if one of them is wrong.
            let all_at_once = metal.check(&texts.map(|it| &*it.text).collect::<Vec<_>>());
            let metal = all_at_once.is_err().then_some(&metal);
            let verdict = |outcome: Result<Outcome>| {
                let outcome = outcome?;
                match outcome.hlsl.as_ref().and_then(|_| refusals.next()?) {
                    Some(refusal) => bail!("{refusal}"),
                    None => validate(outcome, metal),
                }
            };
            Ok(outcomes.into_iter().map(verdict).map(Verdict::from).collect())
        })
    },
};

struct Seed(String, u64);

impl Case for Seed {
    fn id(&self) -> &str {
        &self.0
    }
}

fn validate(outcome: Outcome, metal: Option<&Checker>) -> Result<()> {
    if let Some(output) = &outcome.spirv {
        let is_later = output.requirements.version.as_deref() == Some("1.4");
        let environment = if is_later { "vulkan1.1spv1.4" } else { "vulkan1.1" };
        spirv::validate_with(&["--target-env", environment], &output.to_bytes())?;
    }
    if let (Some(metal), Some(output)) = (metal, &outcome.msl) {
        metal.check(&[&output.text]).context("Metal")?;
    }
    // glslang lacks framebuffer fetch.
    let glsl =
        outcome.glsl.filter(|it| !it.extensions.contains(&"GL_EXT_shader_framebuffer_fetch"));
    match glsl::refusals(glsl.as_slice())?.pop().flatten() {
        Some(refusal) => bail!("{refusal}"),
        None => Ok(()),
    }
}
