//! Shows that the suites for versions, kept overrides, argument buffers and workarounds can fail.

use anyhow::{Context, Result, bail, ensure};
use chiaro_spirv_writer::Version;

use super::arguments::Spread;
use super::planted::replace;
use super::{kept, msl, spirv, versions, workarounds};
use crate::cases::{Execution, Kept, Shader};
use crate::harness::clang::{Checker, Clang};
use crate::harness::spirv_val;
use crate::runner::{Case, Runner, Suite, Verdict};

const MEMORY: &str = "tests/planted/memory.wgsl";
const DISCARD: &str = "tests/scenes/discard-exits.wgsl";
const DEFAULTS: &str = "tests/kept/defaults.wgsl";
const WRONG_BYTES: &str = "the bytes from";

/// A name, a check that plants its fault if asked to, and the text that its error must then contain.
struct Fault(&'static str, fn(&Planter) -> Result<Verdict>, &'static str);

impl Case for Fault {
    fn id(&self) -> &str {
        self.0
    }
}

#[rustfmt::skip]
const FAULTS: &[Fault] = &[
    Fault("tests/planted/1.3-as-1.0", |it| it.relabelled(Version::V1_0), "StorageBuffer"),
    Fault("tests/planted/1.3-as-1.4", |it| it.relabelled(Version::V1_4), "not listed as an interface"),
    Fault("tests/planted/no-demotion", |it| it.no_demotion(), WRONG_BYTES),
    Fault("tests/planted/wrong-spec-id", |it| it.wrong_spec_id(), WRONG_BYTES),
    Fault("tests/planted/wrong-constant-index", |it| it.kept("function_constant(7)", "function_constant(77)"), WRONG_BYTES),
    Fault("tests/planted/wrong-constant-type", |it| it.kept("uint wgsl_given300", "int wgsl_given300"), "SIGILL"),
    Fault("tests/planted/no-function-constant", |it| it.checked(&kept::as_msl(&Kept::read(&shader(DEFAULTS)?)?)?.text, " [[function_constant(7)]]", " = true"), "wgsl_given7_is_defined"),
    Fault("tests/planted/no-gap", |it| it.spread("uint2 unused0", "static uint2 unused0; //"), "SIGSEGV"),
    Fault("tests/planted/no-offset", |it| it.spread("] / 4u", "] / 8u"), "before its offset"),
    Fault("tests/planted/member-in-wrong-space", |it| it.checked(&Spread::new(&case(MEMORY)?).compile()?.text, "device Data_packed* binding", "constant Data_packed* binding"), "clang"),
    Fault("tests/planted/zero-is-not", |it| it.zero_is_not(), WRONG_BYTES),
    Fault("tests/planted/gather-off-centre", |it| it.gather_off_centre(), "the f32 at"),
];

pub(super) const PLANTED: Suite = Suite {
    name: "planted-options",
    summary: "a planted fault is caught in versions, kept overrides, argument buffers and workarounds",
    quick_sample: 1,
    run: |runner| {
        let (clang, checker) = (&Clang::new()?, &Checker::new()?);
        runner.each(FAULTS, |&Fault(_, check, symptom)| {
            let check = |plants| Verdict::from(check(&Planter { runner, clang, checker, plants }));
            let untouched = check(false);
            ensure!(
                untouched == Verdict::Pass,
                "without the fault it is not a pass: {untouched:?}"
            );
            let Verdict::Fail(why) = check(true) else { bail!("the fault is not caught") };
            ensure!(why.contains(symptom), "it is caught for another reason: {why}");
            Ok(())
        })
    },
};

fn shader(file: &str) -> Result<Shader> {
    Ok(Shader { id: file.into(), wgsl: std::fs::read_to_string(crate::root().join(file))? })
}

fn case(file: &str) -> Result<Execution> {
    Execution::interpreted(&shader(file)?)
}

struct Planter<'p> {
    runner: &'p Runner,
    clang: &'p Clang,
    checker: &'p Checker,
    plants: bool,
}

impl Planter<'_> {
    fn edit(&self, text: &str, piece: &str, wrong: &str) -> Result<String> {
        if self.plants { replace(text, piece, wrong) } else { Ok(text.into()) }
    }

    /// Validates two modules together, of which the second claims a version that it is not.
    fn relabelled(&self, version: Version) -> Result<Verdict> {
        let right = versions::stages(&case(MEMORY)?, version)?.remove(0);
        let mut second = right.clone();
        if self.plants {
            second.words = versions::stages(&case(MEMORY)?, Version::V1_3)?.remove(0).words;
            second.words[1] = right.words[1];
        }
        Ok(spirv_val::validate([&right, &second]).into())
    }

    fn no_demotion(&self) -> Result<Verdict> {
        const DEMOTE: u32 = 1 << 16 | 5380;
        let case = case(DISCARD)?;
        let mut outputs = versions::stages(&case, Version::V1_6)?;
        outputs[1].words.retain(|&word| !self.plants || word != DEMOTE);
        Ok(versions::run(&case, outputs).into())
    }

    fn wrong_spec_id(&self) -> Result<Verdict> {
        let case = Kept::read(&shader(DEFAULTS)?)?;
        let mut outputs = kept::as_spirv(&case, Version::V1_3)?;
        outputs[0].requirements.overrides[0].id += 1000 * u16::from(self.plants);
        Ok(kept::on_lavapipe(&case, &outputs).into())
    }

    fn kept(&self, piece: &str, wrong: &str) -> Result<Verdict> {
        let case = Kept::read(&shader(DEFAULTS)?)?;
        let mut output = kept::as_msl(&case)?;
        output.text = self.edit(&output.text, piece, wrong)?;
        kept::through_clang(self.clang, &case, &output)
    }

    fn checked(&self, text: &str, piece: &str, wrong: &str) -> Result<Verdict> {
        Ok(self.checker.check(&[&self.edit(text, piece, wrong)?]).into())
    }

    fn dispatch(
        &self,
        case: &Execution,
        mut output: chiaro_msl_writer::Output,
        edit: [&str; 2],
    ) -> Result<Verdict> {
        output.text = self.edit(&output.text, edit[0], edit[1])?;
        Ok(msl::dispatch(self.clang, &[(case, output)])?.remove(0))
    }

    fn spread(&self, piece: &str, wrong: &str) -> Result<Verdict> {
        let spread = Spread::new(&case(MEMORY)?);
        self.dispatch(&spread.case, spread.compile()?, [piece, wrong])
    }

    fn zero_is_not(&self) -> Result<Verdict> {
        let case = case(MEMORY)?;
        self.dispatch(&case, workarounds::as_msl(&case)?, ["+ opaque_zero", "+ 5u + opaque_zero"])
    }

    /// Moves the gather by a quarter of a texel.
    fn gather_off_centre(&self) -> Result<Verdict> {
        let filter = Some("textureSampleCompareLevel-0-".into());
        let cases = Execution::flat_comparisons(&Runner { filter, ..self.runner.clone() })?;
        let case = cases.first().context("no such scene")?;
        let mut outputs = workarounds::as_spirv(case)?;
        for word in outputs.iter_mut().flat_map(|output| &mut output.words) {
            if self.plants && *word == 0.5f32.to_bits() {
                *word = 0.25f32.to_bits();
            }
        }
        Ok(spirv::run_outputs(case, outputs).into())
    }
}
