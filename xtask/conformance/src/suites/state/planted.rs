//! Each claim fails without its pass, or with a layout that is not that of the buffers.

use anyhow::{Context, Result, bail, ensure};
use chiaro_glsl_writer::Version;
use chiaro_lowering::{StepMode, VertexBuffer, VertexFormat};

use super::claims;
use super::drivers::Driver;
use crate::cases::Trial;
use crate::harness::clang::Clang;
use crate::runner::{Case, Suite, Verdict};

#[derive(Clone, Copy)]
enum Fault {
    Without(&'static str),
    /// Changes what the compiler is told of the vertex buffers. Without the pass, there would be
    /// nothing but the driver's own fetch to compare.
    Layout(fn(&mut [VertexBuffer])),
}

/// A name, the end of the trial's id, the fault, and words of the failure that it must cause.
#[rustfmt::skip]
const FAULTS: [(&str, &str, Fault, &str); 9] = [
    ("depth", "not-clamped/supplied-apart", Fault::Without("depth-clamp"), "are 6666663f, not 0000403f"),
    ("least-depth", "short/fixed-apart", Fault::Without("depth-clamp"), "are 0000803d, not 0000803e"),
    ("center", "under-sample-shading", Fault::Without("pixel-center"), "not 0000003f"),
    ("perspective", "by_index-xyz", Fault::Without("pixel-center"), "wrong in xyz,"),
    ("mask", "with_mask", Fault::Without("sample-mask"), "the mask is Some(6)"),
    ("bounds", "just-outside", Fault::Without("robustness"), "not from its buffer"),
    ("format", "/snorm8x4-as-f32", Fault::Layout(|all| all[0].attributes[0].format = VertexFormat::Unorm8x4), "location 0 is pulled"),
    ("alignment", "/uint8-as-u32", Fault::Layout(|all| all[0].attributes[3].offset -= 1), "location 3 is pulled"),
    ("step-mode", "/sint32-as-i32", Fault::Layout(|all| all[1].step_mode = StepMode::Vertex), "location 7 is pulled"),
];

struct Planted<'c> {
    id: String,
    trial: Trial,
    driver: Driver<'c>,
    fault: Fault,
    words: &'static str,
}

impl Case for Planted<'_> {
    fn id(&self) -> &str {
        &self.id
    }
}

pub(in crate::suites) const PLANTED: Suite = Suite {
    name: "planted-state",
    summary: "without its pass, or with a wrong vertex layout, a draw of `state` fails",
    quick_sample: 3,
    run: |runner| {
        let (clang, trials, mut cases) = (Clang::new()?, Trial::all()?, Vec::new());
        let drivers = [
            ("spirv", Driver::Lavapipe),
            ("glsl", Driver::Llvmpipe(Version::Desktop450)),
            ("msl", Driver::Clang(&clang)),
        ];
        for (target, driver) in drivers {
            driver.require()?;
            for (name, end, fault, words) in FAULTS {
                let trial = trials.iter().find(|it| it.id().ends_with(end)).context(end)?.clone();
                if driver.is_concerned_with(&trial) {
                    let id = format!("planted/{name}-{target}");
                    cases.push(Planted { id, trial, driver, fault, words });
                }
            }
        }
        runner.each(&cases, is_caught)
    },
};

fn is_caught(&Planted { ref trial, driver, fault, words, .. }: &Planted) -> Result<()> {
    let sound = claims::check(trial, driver, None).context("without the fault")?;
    ensure!(sound == Verdict::Pass, "without the fault: {sound:?}");
    let mut trial = trial.clone();
    let without = match fault {
        Fault::Without(pass) => Some(pass),
        Fault::Layout(change) => {
            change(&mut trial.options.shared.vertex_pulling.buffers);
            None
        }
    };
    let Err(error) = claims::check(&trial, driver, without) else { bail!("the fault is missed") };
    ensure!(format!("{error:#}").contains(words), "it fails for another reason: {error:#}");
    Ok(())
}
