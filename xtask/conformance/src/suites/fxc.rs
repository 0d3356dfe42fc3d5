//! FXC accepts the HLSL for shader models 5.1 and 5.0, and that HLSL gives the right bytes.

mod runs;

use anyhow::{Result, ensure};
use chiaro_hlsl_writer::{Options, Output, Version};
use rayon::prelude::*;

pub(super) use self::runs::{RUN_5_0, RUN_5_1, RUN_RANDOM, compile_case, run_outputs};
use crate::cases::{Execution, Shader};
use crate::compile;
use crate::harness::dxc::Job;
use crate::harness::fxc::Fxc;
use crate::runner::{Case, Results, Runner, Suite, Verdict};

pub(super) const MODEL_5_0: Version = Version::new(5, 0);
pub(super) const MODEL_5_1: Version = Version::new(5, 1);

pub(super) const VALID_5_1: Suite = Suite {
    name: "fxc-5.1",
    summary: "FXC accepts each entry point as shader model 5.1",
    quick_sample: 32,
    run: |runner| on_the_corpus(runner, MODEL_5_1),
};

pub(super) const VALID_5_0: Suite = Suite {
    name: "fxc-5.0",
    summary: "the same, as shader model 5.0",
    quick_sample: 64,
    run: |runner| on_the_corpus(runner, MODEL_5_0),
};

pub(super) const EXECUTION_5_1: Suite = Suite {
    name: "fxc-execution-5.1",
    summary: "FXC accepts the execution cases as shader model 5.1",
    quick_sample: 256,
    run: |runner| check(runner, &Shader::executed(runner)?, MODEL_5_1, |job| job),
};

pub(super) const EXECUTION_5_0: Suite = Suite {
    name: "fxc-execution-5.0",
    summary: "the same, as shader model 5.0",
    quick_sample: 256,
    run: |runner| check(runner, &Shader::executed(runner)?, MODEL_5_0, |job| job),
};

pub(super) const RANDOM: Suite = Suite {
    name: "fxc-random",
    summary: "FXC accepts 250 random programs",
    quick_sample: 20,
    run: |runner| {
        let cases = random_programs(runner)?.into_iter();
        let shaders = Vec::from_iter(cases.map(|Execution { id, wgsl, .. }| Shader { id, wgsl }));
        check(runner, &shaders, MODEL_5_1, |job| job)
    },
};

pub(super) const BEVY: Suite = Suite {
    name: "fxc-bevy",
    summary: "FXC accepts Bevy's variants as shader model 5.1, with its optimizer off",
    quick_sample: 48,
    run: |runner| {
        let mut shaders = Shader::engines(runner)?;
        shaders.retain(is_bevys);
        check(runner, &shaders, MODEL_5_1, unoptimized)
    },
};

/// The first eighth of the random programs, since each takes FXC or Slang about a second.
fn random_programs(runner: &Runner) -> Result<Vec<Execution>> {
    let count = 250 / runner.sample.max(1) as usize;
    Ok(Execution::random(runner)?.into_iter().take(count).collect())
}

fn is_bevys(shader: &Shader) -> bool {
    shader.id.starts_with("bevy/")
}

/// Even with `-O0`, FXC takes minutes for each of Bevy's shaders that samples shadows.
pub(super) fn unoptimized(mut job: Job) -> Job {
    job.arguments.push("-Od".into());
    job
}

/// The folders of the corpus on which the rate is measured.
const RATED: [&str; 3] = ["tint/", "bench/", "engines/"];

/// The percentage of their entry points within shader model 5 that a whole run must pass.
const LEAST_RATE: usize = 97;

fn on_the_corpus(runner: &Runner, model: Version) -> Result<Results> {
    let mut shaders = Shader::valid(runner)?;
    shaders.extend(Shader::load(crate::root(), &["tests/fxc"])?);
    shaders.extend(Shader::extensions()?);
    shaders.extend(Shader::engines(runner)?.into_iter().filter(|shader| !is_bevys(shader)));
    let results = check(runner, &shaders, model, |job| job)?;
    if let (pass, all @ 1..) = tally(&results) {
        let rate = 100.0 * pass as f64 / all as f64;
        println!("{}: {pass} of {all} in {} pass, {rate:.2}%", runner.name, RATED.join(" "));
        // This is an error, so that no list can excuse it.
        let is_enough = 100 * pass >= LEAST_RATE * all;
        ensure!(is_enough || !runner.is_whole(), "the rate is under {LEAST_RATE}%");
    }
    Ok(results)
}

/// How many of the rated entry points pass, and how many there are that are not apart.
fn tally(results: &Results) -> (usize, usize) {
    let rated = results.iter().filter(|(id, verdict)| {
        RATED.iter().any(|folder| id.starts_with(folder)) && !matches!(verdict, Verdict::Apart(_))
    });
    (rated.clone().filter(|(_, verdict)| *verdict == Verdict::Pass).count(), rated.count())
}

/// One entry point, compiled alone. Its id is its shader's, and then `/NAME`.
struct Entry {
    id: String,
    output: Result<Output, Verdict>,
}

impl Case for Entry {
    fn id(&self) -> &str {
        &self.id
    }
}

fn check(
    runner: &Runner,
    shaders: &[Shader],
    model: Version,
    adapt: fn(Job) -> Job,
) -> Result<Results> {
    let fxc = Fxc::new()?;
    let chosen = shaders.par_iter().filter(|&shader| runner.selects(shader));
    let entries: Vec<_> = chosen.flat_map_iter(|shader| entry_points(shader, model)).collect();
    Runner { sample: 1, filter: None, ..runner.clone() }.batches(&entries, 50, |entries| {
        let outputs = entries.iter().flat_map(|entry| &entry.output);
        let mut refusals =
            fxc.refusals(&Vec::from_iter(outputs.flat_map(jobs).map(adapt)))?.into_iter();
        let verdict = |entry: &&Entry| match &entry.output {
            Ok(output) => match refusals.next() {
                Some(None) => Verdict::Pass,
                Some(Some(why)) => Verdict::Fail(format!("{why}\n{}", output.text)),
                None => Verdict::Fail("FXC gave no answer".into()),
            },
            Err(verdict) => verdict.clone(),
        };
        Ok(entries.iter().map(verdict).collect())
    })
}

fn entry_points(shader: &Shader, model: Version) -> Vec<Entry> {
    let module = match compile::parse(&shader.wgsl) {
        Ok(module) => module,
        Err(error) => {
            let output = Err(Verdict::Fail(format!("{error:#}")));
            return vec![Entry { id: shader.id.clone(), output }];
        }
    };
    let options = Options::default().with_shader_model(Some(model));
    let entry = |function| {
        let name = module.function_name(function);
        let (shared, pipeline) = (shader.options(&module, Some(name)), &mut compile::pipeline());
        let output = chiaro_hlsl_writer::compile(module.clone(), &shared, &options, pipeline);
        let output = output.map_err(|error| refusal(&compile::describe(&error, &shader.wgsl)));
        Entry { id: format!("{}/{name}", shader.id), output }
    };
    module.entry_points().map(entry).collect()
}

/// A refusal counts apart if it has a place, and is for a feature that shader model 5 lacks. One for
/// a limit fails, as another compiler might have kept within that.
fn refusal(error: &anyhow::Error) -> Verdict {
    let error = format!("{error:#}");
    match compile::placed_message(&error) {
        Some(message) if is_beyond_model_5(message) => Verdict::Apart(message.into()),
        Some(message) => Verdict::Fail(format!("refused at a line: {message}\n{error}")),
        None => Verdict::Fail(error),
    }
}

/// Whether a refusal is for a feature that shader model 5 lacks. It has `f64`, though Chiaro does
/// not write that for it.
pub(super) fn is_beyond_model_5(message: &str) -> bool {
    let signs = [" needs shader model 6", "HLSL for shader model 5.", "`@color`"];
    signs.iter().any(|sign| message.contains(sign)) && !message.contains("`f64`")
}

/// Makes a job for each entry point, with the arguments that the output reports.
pub(super) fn jobs(output: &Output) -> impl Iterator<Item = Job<'_>> {
    let entries = output.requirements.entry_points.iter();
    entries.map(|entry| Job { text: &output.text, arguments: entry.compiler_arguments.clone() })
}

#[test]
fn only_a_placed_refusal_of_a_feature_is_left_out_of_the_rate() {
    let results = [
        "3:4: `f16` needs shader model 6.2, but 5.1 was chosen",
        "1:1: `f16` needs shader model 6.2, but 5.1 was chosen",
        "3:4: shader model 5 has room for only 32,768 bytes of workgroup memory",
    ];
    let mut results = Vec::from(results.map(|it| ("tint/a".into(), refusal(&anyhow::anyhow!(it)))));
    results.extend([("bench/b".into(), Verdict::Pass), ("samples/c".into(), Verdict::Pass)]);
    assert_eq!(tally(&results), (1, 3));
}
