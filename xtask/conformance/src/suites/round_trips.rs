//! A shader that is written as SPIR-V and read back gives the same bytes.

use anyhow::{Context, Result};
use chiaro_naga::naga31;

use super::{interpreter, spirv};
use crate::cases::Execution;
use crate::harness::{naga, producers, vulkan};
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::{compile, readers, tools};

macro_rules! interpreted {
    ($name:literal, $what:literal, $sample:literal, $cases:expr, $route:expr) => {
        Suite {
            name: $name,
            summary: concat!($what, ", read back and run in the interpreter"),
            quick_sample: $sample,
            run: |runner| in_interpreter(runner, &$cases(runner)?, $route),
        }
    };
}

pub(super) const OURS: Suite = interpreted!(
    "roundtrip-ours",
    "the execution cases as our SPIR-V",
    32,
    Execution::all,
    Route::Ours
);
pub(super) const NAGA: Suite =
    interpreted!("roundtrip-naga", "the same as naga's", 32, Execution::all, Route::Naga);
pub(super) const OPTIMISED: Suite = interpreted!(
    "roundtrip-opt",
    "the same after spirv-opt -O",
    32,
    Execution::all,
    Route::Optimised
);

pub(super) const RANDOM_OURS: Suite = interpreted!(
    "roundtrip-random-ours",
    "the random programs as our SPIR-V",
    20,
    Execution::random,
    Route::Ours
);
pub(super) const RANDOM_NAGA: Suite =
    interpreted!("roundtrip-random-naga", "the same as naga's", 20, Execution::random, Route::Naga);
pub(super) const RANDOM_OPTIMISED: Suite = interpreted!(
    "roundtrip-random-opt",
    "the same after spirv-opt -O",
    20,
    Execution::random,
    Route::Optimised
);

pub(super) const LAVAPIPE: Suite = Suite {
    name: "roundtrip-lavapipe",
    summary: "the execution cases and the scenes as our SPIR-V, read back and run on lavapipe",
    quick_sample: 64,
    run: |runner| on_lavapipe(runner, &Execution::with_scenes(runner)?),
};

pub(super) const EXTENSIONS: Suite = Suite {
    name: "roundtrip-extensions",
    summary: "the same for wgpu's extensions",
    quick_sample: 1,
    run: |runner| on_lavapipe(runner, &Execution::extensions()?),
};

/// Who writes the SPIR-V that is read back.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    Ours,
    /// naga's writer, from our export.
    Naga,
    /// `spirv-opt -O`, from our SPIR-V.
    Optimised,
}

fn in_interpreter(runner: &Runner, cases: &[Execution], route: Route) -> Result<Results> {
    vulkan::require().and(tools::require("spirv-opt", &["--version"]))?;
    runner.each(cases, |case| -> Result<Verdict> {
        let binary = match route {
            Route::Ours => ours(case)?,
            Route::Naga => nagas(case)?,
            Route::Optimised => match producers::optimise(&ours(case)?, &["-O"]) {
                Ok(binary) => binary,
                Err(why) => return Ok(Verdict::Apart(format!("{why:#}"))),
            },
        };
        let verdict = Verdict::from(interpreter::parsed(&read_back(case, &binary)));
        if verdict == Verdict::Pass {
            return Ok(verdict);
        }
        keep(runner, case, &binary)?;
        Ok(if route == Route::Ours { verdict } else { fault_of(case, &binary)?.unwrap_or(verdict) })
    })
}

fn on_lavapipe(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    vulkan::require()?;
    runner.each(cases, |case| -> Result<Verdict> {
        if case.scene.draw.as_ref().is_some_and(|draw| draw.pixel_local.is_some()) {
            return Ok(Verdict::Apart("SPIR-V has no pixel local storage to read back".into()));
        }
        let (output, mut case) = (our_output(case)?, case.clone());
        // Once the binary is read back, the viewport's depths are immediate data like any other.
        case.supply(&output.requirements)?;
        let binary = output.to_bytes();
        keep(runner, &case, &binary)?;
        Ok(spirv::run(&read_back(&case, &binary), false).into())
    })
}

fn ours(case: &Execution) -> Result<Vec<u8>> {
    Ok(our_output(case)?.to_bytes())
}

/// Our SPIR-V of a case. That of a draw has all its stages.
fn our_output(case: &Execution) -> Result<chiaro_spirv_writer::Output> {
    let outputs = case.compile(|module, options, pipeline| {
        let entry_point = options.entry_point.clone().filter(|_| case.scene.draw.is_none());
        let options = options.clone().with_entry_point(entry_point);
        chiaro_spirv_writer::compile(module, &options, &Default::default(), pipeline)
    })?;
    outputs.into_iter().next().context("no entry point")
}

fn nagas(case: &Execution) -> Result<Vec<u8>> {
    let module =
        naga31::export(compile::parse(&case.wgsl)?, &Default::default(), &mut compile::pipeline());
    let module = module.map_err(|error| compile::describe(&error, &case.wgsl))?;
    let (words, _) = naga::spirv(&module, case, 3)?.pop().context("no entry point")?;
    Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
}

/// The case with the binary as its shader, in which the overrides already have their values. The
/// source stays below it, because the harnesses look there for what the shader uses.
fn read_back(case: &Execution, binary: &[u8]) -> Execution {
    let wgsl = readers::spirv_text(binary) + &case.wgsl;
    Execution { wgsl, constants: Default::default(), ..case.clone() }
}

/// Sets a case apart if another program's binary is itself at fault. Either it is invalid, or it
/// gives wrong bytes on lavapipe as it is, and those same bytes when it is read back.
fn fault_of(case: &Execution, binary: &[u8]) -> Result<Option<Verdict>> {
    if spirv::validate_with(&["--target-env", "spv1.3"], binary).is_err() {
        return Ok(Some(Verdict::Apart("spirv-val refuses the binary".into())));
    }
    let memory = vulkan::run(case, &[(vulkan::words(binary), case.entry.clone())])?;
    if case.judge(&memory).is_ok() {
        return Ok(None);
    }
    let mut as_driver = read_back(case, binary);
    for buffer in &mut as_driver.buffers {
        buffer.after = memory.get(&buffer.place()).context("no bytes came back")?.clone();
    }
    Ok(Some(match interpreter::parsed(&as_driver)? {
        Verdict::Pass => {
            Verdict::Apart("the binary itself gives the same wrong bytes on lavapipe".into())
        }
        Verdict::Fail(why) => {
            Verdict::Fail(format!("the binary is wrong on lavapipe, but in another way: {why}"))
        }
        apart => apart,
    }))
}

/// Writes the binary of a case that `--case` chose to `target/SUITE`.
fn keep(runner: &Runner, case: &Execution, binary: &[u8]) -> Result<()> {
    if runner.filter.is_some() {
        let folder = crate::root().join("target").join(runner.name);
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join(case.id.replace('/', "-") + ".spv"), binary)?;
    }
    Ok(())
}
