//! Shows that the checks of pairs can fail. Each check must pass stages that were compiled from one
//! file. It must fail them when each was compiled without the other, or when the fragment shader's
//! text is changed.

use anyhow::{Context, Result, bail, ensure};
use chiaro::{Output, Target};

use super::{draw, draw_options, fxc, link_glsl, link_hlsl};
use crate::cases::{Execution, Pair, Route, Shader};
use crate::harness::dxc::Dxc;
use crate::harness::fxc::Fxc;
use crate::runner::{Case, Results, Runner, Suite, Verdict};

pub(in crate::suites) const PLANTED: Suite = Suite {
    name: "planted-pairs",
    summary: "stages that do not fit are caught by the checks of pairs",
    quick_sample: 1,
    run,
};

const FILE: &str = "tests/planted/stages.wgsl";
const WRONG_COLOR: &str = "the f32 at byte";

#[derive(Clone, Copy)]
enum Check {
    LinkGlsl,
    /// Links the GLSL after the first string is replaced by the second in the fragment shader.
    LinkEditedGlsl(&'static str, &'static str),
    LinkHlsl,
    LinkFxc,
    Draw(Target),
}

/// A planted fault: its id, the name of the fragment shader, the check to run, and the text that
/// the check's error must contain.
struct Fault(&'static str, &'static str, Check, &'static str);

#[rustfmt::skip]
const FAULTS: &[Fault] = &[
    Fault("tests/planted/glsl-slots", "own_uniform", Check::LinkGlsl, "share uniform buffer 0"),
    Fault("tests/planted/glsl-versions", "needs_desktop", Check::LinkGlsl, "different versions"),
    Fault("tests/planted/glsl-slot-untold", "own_uniform", Check::LinkEditedGlsl("binding = 1", "binding = 0"), "is reported"),
    Fault("tests/planted/glsl-location", "takes_less", Check::LinkEditedGlsl("location = 1", "location = 5"), "does not link"),
    Fault("tests/planted/glsl-slots-drawn", "own_uniform", Check::Draw(Target::Glsl), WRONG_COLOR),
    Fault("tests/planted/hlsl-signatures", "takes_less", Check::LinkHlsl, "TEXCOORD1 is written to"),
    Fault("tests/planted/hlsl-signatures-drawn", "takes_less", Check::Draw(Target::Hlsl), WRONG_COLOR),
    Fault("tests/planted/fxc-signatures", "takes_less", Check::LinkFxc, "TEXCOORD1 is written to"),
    Fault("tests/planted/fxc-registers", "own_uniform", Check::LinkFxc, "share register b 0"),
];

impl Case for Fault {
    fn id(&self) -> &str {
        self.0
    }
}

fn run(runner: &Runner) -> Result<Results> {
    let file = Shader { id: FILE.into(), wgsl: std::fs::read_to_string(crate::root().join(FILE))? };
    let (dxc, fxc) = (Dxc::new()?, Fxc::new()?);
    runner.each(FAULTS, |&Fault(_, fragment, check, symptom)| {
        let pair = Pair::new(&file, ["vertex", fragment]);
        let untouched = Verdict::from(verdict((&dxc, &fxc), &pair, check, false));
        ensure!(untouched == Verdict::Pass, "without the fault it is not a pass: {untouched:?}");
        let Verdict::Fail(why) = verdict((&dxc, &fxc), &pair, check, true).into() else {
            bail!("the fault is not caught");
        };
        ensure!(why.contains(symptom), "it is caught for another reason: {why}");
        Ok(())
    })
}

fn verdict((dxc, fxc): (&Dxc, &Fxc), pair: &Pair, check: Check, is_wrong: bool) -> Result<Verdict> {
    let route = if is_wrong { Route::Strangers } else { Route::Alone };
    let compile = |route, target| pair.compile(route, target, &draw_options());
    match check {
        Check::LinkGlsl => link_glsl(&compile(route, Target::Glsl)?),
        Check::LinkEditedGlsl(piece, wrong) => {
            let mut outputs = compile(Route::Alone, Target::Glsl)?;
            if let (Output::Glsl(fragment), true) = (&mut outputs[1], is_wrong) {
                fragment.text = fragment.text.replace(piece, wrong);
            }
            link_glsl(&outputs)
        }
        Check::LinkHlsl => link_hlsl(dxc, &[pair], &[route])?.pop().context("no verdict"),
        Check::LinkFxc => fxc::link(fxc, &[pair], &[route])?.pop().context("no verdict"),
        Check::Draw(target) => {
            let cases = Execution::with_results_of_dawn(vec![Execution::of_pair(pair)?])?;
            draw(&cases[0], &compile(route, target)?)
        }
    }
}
