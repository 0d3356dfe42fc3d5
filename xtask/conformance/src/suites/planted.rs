//! Shows that the checkers can fail. Each must pass Chiaro's output as it is, and fail it once a
//! fault is planted in it.

use anyhow::{Context, Result, bail, ensure};

use super::{fxc, glsl, hlsl, msl, translations};
use crate::cases::{Execution, Shader};
use crate::harness::clang::{Checker, Clang};
use crate::harness::dxc::Dxc;
use crate::harness::fxc::Fxc;
use crate::runner::{Case, Results, Runner, Suite, Verdict};

const MEMORY: &str = "tests/planted/memory.wgsl";
const BALLOT: &str = "tests/planted/ballot.wgsl";
const FOR_FXC: &str = "tests/planted/fxc.wgsl";
const DISCARD: &str = "tests/scenes/discard-exits.wgsl";
const WRONG_BYTES: &str = "the bytes from";

/// A planted fault: its name, the shader's file, a piece of the output, the text that replaces the
/// piece, and the text that the checker's error must contain. A space in the piece matches any run
/// of blank space.
type Fault = [&'static str; 5];

#[rustfmt::skip]
const INVALID_MSL: &[Fault] = &[
    ["device-for-constant", MEMORY, "(const constant uint4& source", "(const device uint4& source", "no matching function"],
    ["constant-for-device", MEMORY, "(const device uint4& source", "(const constant uint4& source", "no matching function"],
    ["threadgroup-for-constant", MEMORY, "(const constant uint4& source", "(const threadgroup uint4& source", "no matching function"],
    ["thread-for-threadgroup", MEMORY, "(threadgroup uint& place", "(thread uint& place", "no matching function"],
    ["device-for-thread", MEMORY, "(thread uint& place", "(device uint& place", "no matching function"],
    ["no-space", MEMORY, "(thread uint& place", "(uint& place", "address spaces"],
    ["buffer-in-thread", MEMORY, "device Data_packed& data", "thread Data_packed& data", "address spaces"],
    ["atomic-in-thread", MEMORY, "atomic_fetch_add_explicit(&data.count", "atomic_uint own; atomic_fetch_add_explicit(&own", "no matching function"],
    ["matrix-times-assign", MEMORY, "turn = turn * turn", "turn *= turn", "no viable overloaded '*='"],
    ["float-remainder", MEMORY, "float2(1.0f, 2.0f),", "float2(1.0f, 2.0f) % 2.0f,", "Metal has no `%`"],
    ["discard-drops-return", DISCARD, "return lot + 1u;", "", "does not return a value"],
    ["discard-drops-break", DISCARD, "discard_fragment(); break; } default", "discard_fragment(); } default", "fall-through"],
];

#[rustfmt::skip]
const WRONG_MSL: &[Fault] = &[
    ["constant", MEMORY, "place += 7u", "place += 8u", WRONG_BYTES],
    ["unpacked", MEMORY, "data.corner = packed_float3(", "(device float3&)data.corner = (", WRONG_BYTES],
    ["workgroup-not-zeroed", MEMORY, "common_word = 0u;", "", WRONG_BYTES],
    ["division-by-zero", MEMORY, "max(common_word - 5u, 1u)", "(common_word - 5u)", "SIGILL"],
    ["ballot-top-bits", BALLOT, " & ballot_mask", "", WRONG_BYTES],
    ["discard-drops-loop-exit", DISCARD, "discard_fragment(); break; } if (left", "discard_fragment(); } if (left", "SIGVTALRM"],
    ["no-discard", DISCARD, "discard_fragment(); return", "return", WRONG_BYTES],
];

#[rustfmt::skip]
const INVALID_GLSL: &[Fault] = &[
    ["conversion", MEMORY, "place += 7u", "place += 7.0", "glslang: ERROR"],
    ["write-to-read-only", MEMORY, "return fixed_1.value.y", "return fixed_1.value.y++", "glslang: ERROR"],
    ["discard-drops-return", DISCARD, "return lot + 1u;", "", "does not return a value"],
];

#[rustfmt::skip]
const WRONG_GLSL: &[Fault] = &[
    ["constant", MEMORY, "place += 7u", "place += 8u", WRONG_BYTES],
    ["by-value", MEMORY, "inout uint place", "uint place", WRONG_BYTES],
    ["layout", MEMORY, "std430) buffer", "std140) buffer", WRONG_BYTES],
    ["low-precision", MEMORY, "wgsl_bit_count(total | 112u)", "uint(bitCount(total | 112u))", WRONG_BYTES],
    ["no-discard", DISCARD, "discard; return", "return", WRONG_BYTES],
];

#[rustfmt::skip]
const INVALID_HLSL: &[Fault] = &[
    ["defined-twice", MEMORY, "void to_workgroup() {", "void to_workgroup() {} void to_workgroup() {", "redefinition"],
    ["write-to-read-only", MEMORY, "data.Store(36u", "fixed.Store(36u", "no member named 'Store'"],
    ["too-deep", MEMORY, "numthreads(1, 1, 1)", "numthreads(1, 1, 128)", "Thread Group Z size"],
];

#[rustfmt::skip]
const WRONG_HLSL: &[Fault] = &[
    ["constant", MEMORY, "place += 7u", "place += 8u", WRONG_BYTES],
    ["offset", MEMORY, "fixed.Load(4u)", "fixed.Load(8u)", WRONG_BYTES],
    ["product-by-component", MEMORY, "mul(turn, turn)", "turn * turn", WRONG_BYTES],
    ["no-discard", DISCARD, "discard; return", "return", WRONG_BYTES],
    ["refused", MEMORY, "mul(turn, turn)", "multiply(turn, turn)", "Slang cannot take it"],
];

#[rustfmt::skip]
const INVALID_FOR_FXC: &[Fault] = &[
    ["continue-in-switch", FOR_FXC, "continued = true; break;", "continue;", "X3708"],
    ["store-into-vector", FOR_FXC, "seen = wgsl_select(", "seen[steps.Load(0u) & 3u] = 1u; seen = wgsl_select(", "X35"],
    ["space", FOR_FXC, "register(u0)", "register(u0, space0)", "X3721"],
];

#[rustfmt::skip]
const WRONG_FOR_FXC: &[Fault] = &[
    ["lost-continue", FOR_FXC, "continued = true;", "", WRONG_BYTES],
    ["unreported-register", FOR_FXC, "register(t0)", "register(t1)", "unreported"],
];

macro_rules! planted {
    ($name:literal, $checker:literal, $run:expr) => {
        Suite {
            name: $name,
            summary: concat!("a planted fault is caught by ", $checker),
            quick_sample: 1,
            run: $run,
        }
    };
}

pub(super) const MSL_VALID: Suite = planted!("planted-msl-clang", "clang", |runner| {
    let checker = Checker::new()?;
    plant(runner, INVALID_MSL, |case, edit| {
        Ok(checker.check(&[&edit(&msl::last_stage(case, None)?.text)?]).into())
    })
});

pub(super) const MSL_RUN: Suite = planted!("planted-msl-run", "a run through clang", |runner| {
    let clang = Clang::new()?;
    plant(runner, WRONG_MSL, |case, edit| {
        let mut output = msl::last_stage(case, None)?;
        output.text = edit(&output.text)?;
        match case.scene.draw {
            Some(_) => Ok(msl::draw(&clang, case, &output).into()),
            None => Ok(msl::dispatch(&clang, &[(case, output)])?.remove(0)),
        }
    })
});

pub(super) const GLSL_VALID: Suite = planted!("planted-glslang", "glslang", |runner| {
    plant(runner, INVALID_GLSL, |case, edit| {
        let refusals = glsl::refusals(&edited_glsl(case, edit)?)?;
        Ok(refusals.into_iter().flatten().next().map_or(Verdict::Pass, Verdict::Fail))
    })
});

pub(super) const GLSL_RUN: Suite = planted!("planted-glsl-run", "a run on llvmpipe", |runner| {
    plant(runner, WRONG_GLSL, |case, edit| {
        Ok(translations::run_glsl(case, &edited_glsl(case, edit)?).into())
    })
});

pub(super) const HLSL_VALID: Suite = planted!("planted-dxc", "DXC", |runner| {
    let dxc = Dxc::new()?;
    plant(runner, INVALID_HLSL, |case, edit| {
        let outputs = edited_hlsl(case, edit)?;
        let jobs: Vec<_> = outputs.iter().flat_map(|it| hlsl::jobs(it, "2021")).collect();
        Ok(dxc.refusals(&jobs)?.into_iter().flatten().next().map_or(Verdict::Pass, Verdict::Fail))
    })
});

pub(super) const HLSL_RUN: Suite = planted!("planted-hlsl-run", "a run through Slang", |runner| {
    plant(runner, WRONG_HLSL, |case, edit| {
        Ok(translations::run_hlsl(case, &edited_hlsl(case, edit)?).into())
    })
});

pub(super) const FXC_VALID: Suite = planted!("planted-fxc", "FXC", |runner| {
    let checker = Fxc::new()?;
    plant(runner, INVALID_FOR_FXC, |case, edit| {
        let outputs = with_edit(fxc::compile_case(case, fxc::MODEL_5_0)?, edit)?;
        let refusals = checker.refusals(&Vec::from_iter(outputs.iter().flat_map(fxc::jobs)))?;
        Ok(refusals.into_iter().flatten().next().map_or(Verdict::Pass, Verdict::Fail))
    })
});

pub(super) const FXC_RUN: Suite =
    planted!("planted-fxc-run", "a run of shader model 5.0 through Slang", |runner| {
        plant(runner, WRONG_FOR_FXC, |case, edit| {
            let outputs = with_edit(fxc::compile_case(case, fxc::MODEL_5_0)?, edit)?;
            Ok(fxc::run_outputs(case, outputs).into())
        })
    });

/// Makes the text that the checker sees from the text that Chiaro wrote.
type Edit<'e> = &'e dyn Fn(&str) -> Result<String>;

fn edited_glsl(case: &Execution, edit: Edit) -> Result<Vec<chiaro_glsl_writer::Output>> {
    let mut outputs = translations::as_glsl(case)?;
    let last = outputs.last_mut().context("no entry point")?;
    last.text = edit(&last.text)?;
    Ok(outputs)
}

fn edited_hlsl(case: &Execution, edit: Edit) -> Result<Vec<chiaro_hlsl_writer::Output>> {
    with_edit(translations::as_hlsl(case)?, edit)
}

fn with_edit(
    mut outputs: Vec<chiaro_hlsl_writer::Output>,
    edit: Edit,
) -> Result<Vec<chiaro_hlsl_writer::Output>> {
    let last = outputs.last_mut().context("no entry point")?;
    last.text = edit(&last.text)?;
    Ok(outputs)
}

struct Planted(String, Fault);

impl Case for Planted {
    fn id(&self) -> &str {
        &self.0
    }
}

fn plant(
    runner: &Runner,
    faults: &[Fault],
    check: impl Fn(&Execution, Edit) -> Result<Verdict> + Sync,
) -> Result<Results> {
    let name = |fault: &Fault| Planted(format!("tests/planted/{}", fault[0]), *fault);
    let cases: Vec<_> = faults.iter().map(name).collect();
    runner.each(&cases, |&Planted(_, [_, file, piece, wrong, symptom])| {
        let wgsl = std::fs::read_to_string(crate::root().join(file))?;
        let case = Execution::interpreted(&Shader { id: file.into(), wgsl })?;
        let untouched = check(&case, &|text| Ok(text.into()))?;
        ensure!(untouched == Verdict::Pass, "without the fault it is not a pass: {untouched:?}");
        match check(&case, &|text| replace(text, piece, wrong))? {
            Verdict::Pass => bail!("the fault is not caught"),
            Verdict::Fail(why) | Verdict::Apart(why) => {
                ensure!(why.contains(symptom), "it is caught for another reason: {why}");
                Ok(())
            }
        }
    })
}

/// Replaces the first occurrence of `piece`, in which a space matches any run of blank space.
pub(super) fn replace(text: &str, piece: &str, new: &str) -> Result<String> {
    let rest_after = |start: usize| {
        let mut words = piece.split(' ');
        let rest = text[start..].strip_prefix(words.next()?)?;
        words.try_fold(rest, |rest, word| {
            rest.strip_prefix([' ', '\n'])?.trim_start().strip_prefix(word)
        })
    };
    let found = text.char_indices().find_map(|(start, _)| Some((start, rest_after(start)?)));
    let (start, rest) = found.with_context(|| format!("the output has no `{piece}`\n{text}"))?;
    Ok([&text[..start], new, rest].concat())
}
