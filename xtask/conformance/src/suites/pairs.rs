//! A vertex and a fragment shader link and draw together, by each route and with default options.

mod fxc;
mod planted;
mod slots;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chiaro::{Options, Output, Target};
use chiaro_glsl_writer::Version;

pub(super) use self::fxc::FXC;
pub(super) use self::planted::PLANTED;
use super::{glsl, spirv, translations};
use crate::cases::{Execution, Pair, Route};
use crate::harness::dxc::{Dxc, Job};
use crate::harness::{gl, signatures, slang, vulkan};
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::tools;

pub(super) const GLSL: Suite = Suite {
    name: "pairs-glsl",
    summary: "glslang and llvmpipe link each pair of stages, and no slot has two resources",
    quick_sample: 4,
    run: |runner| {
        tools::require("glslangValidator", &["--version"])?;
        gl::Context::new(Version::Es310)?;
        runner.each(&Pair::all(runner)?, |pair| match pair.obstacle() {
            Some(why) => Ok(Verdict::Apart(why.into())),
            None => by_each_route(pair, Target::Glsl, &defaults(), link_glsl),
        })
    },
};

pub(super) const HLSL: Suite = Suite {
    name: "pairs-hlsl",
    summary: "the signatures of each pair of stages match in DXC's listing, and no register has two resources",
    quick_sample: 8,
    run: |runner| {
        let dxc = Dxc::new()?;
        runner.batches(&Pair::all(runner)?, 40, |pairs| link_hlsl(&dxc, pairs, &Route::SOUND))
    },
};

macro_rules! drawn {
    ($name:literal, $how:literal, $target:expr) => {
        Suite {
            name: $name,
            summary: concat!("random pairs of stages draw what Dawn draws, ", $how),
            quick_sample: 5,
            run: |runner| draw_all(runner, $target),
        }
    };
}

pub(super) const DRAW_SPIRV: Suite =
    drawn!("pairs-draw-spirv", "as SPIR-V on lavapipe", Target::Spirv);
pub(super) const DRAW_GLSL: Suite = drawn!("pairs-draw-glsl", "as GLSL on llvmpipe", Target::Glsl);
pub(super) const DRAW_HLSL: Suite =
    drawn!("pairs-draw-hlsl", "as HLSL through Slang", Target::Hlsl);

/// The default options, plus GLSL's promise about the first vertex, which the harness keeps
/// wherever an output asks for it.
fn defaults() -> Options {
    Options::default().with_glsl(crate::compile::glsl_options())
}

/// Compiles a pair by each route, and leaves out a route whose outputs are the same as an earlier
/// one's.
fn distinct_outputs(
    pair: &Pair,
    routes: &[Route],
    target: Target,
    options: &Options,
) -> Result<Vec<(Route, [Output; 2])>> {
    let is_same = |(a, b): (&Output, &Output)| {
        a.to_bytes() == b.to_bytes() && a.requirements() == b.requirements()
    };
    let mut all = Vec::<(_, [_; 2])>::new();
    for &route in routes {
        let outputs = pair.compile(route, target, options).context(route.describe())?;
        if !all.iter().any(|(_, earlier)| earlier.iter().zip(&outputs).all(is_same)) {
            all.push((route, outputs));
        }
    }
    Ok(all)
}

/// Runs `check` on the outputs of each sound route. The pair fails if any route fails, and is
/// otherwise apart if any route is.
fn by_each_route(
    pair: &Pair,
    target: Target,
    options: &Options,
    check: impl Fn(&[Output; 2]) -> Result<Verdict>,
) -> Result<Verdict> {
    let mut worst = Verdict::Pass;
    for (route, outputs) in distinct_outputs(pair, &Route::SOUND, target, options)? {
        match check(&outputs).context(route.describe())? {
            Verdict::Pass => {}
            Verdict::Fail(why) => bail!("{}: {why}", route.describe()),
            apart => worst = apart,
        }
    }
    Ok(worst)
}

macro_rules! of_target {
    ($outputs:expr, $target:ident) => {
        $outputs
            .iter()
            .filter_map(|output| match output {
                Output::$target(output) => Some(output.clone()),
                _ => None,
            })
            .collect::<Vec<_>>()
    };
}

fn link_glsl(both: &[Output; 2]) -> Result<Verdict> {
    let outputs = of_target!(both, Glsl);
    ensure!(outputs[0].version == outputs[1].version, "the stages have different versions");
    slots::are_distinct(both)?;
    both.iter().try_for_each(slots::are_reported)?;
    // glslang does not know framebuffer fetch.
    if !outputs[1].extensions.contains(&"GL_EXT_shader_framebuffer_fetch") {
        glsl::link(&outputs)?;
    }
    let context = gl::Context::new(outputs[0].version)?;
    if let Some(extension) = outputs.iter().find_map(|output| context.missing_extension(output)) {
        return Ok(Verdict::Apart(format!("only glslang links it, as llvmpipe lacks {extension}")));
    }
    context.link(&outputs).context("llvmpipe does not link them")?;
    Ok(Verdict::Pass)
}

fn link_hlsl(dxc: &Dxc, pairs: &[&Pair], routes: &[Route]) -> Result<Vec<Verdict>> {
    link_listed(|jobs| dxc.listings(&jobs), &Options::default(), pairs, routes)
}

/// Checks the HLSL signatures of each pair, in the listings that `list` gives. A compiler is slow
/// to start, so it gets all routes of all pairs at once.
fn link_listed(
    list: impl FnOnce(Vec<Job>) -> Result<Vec<Result<String, String>>>,
    options: &Options,
    pairs: &[&Pair],
    routes: &[Route],
) -> Result<Vec<Verdict>> {
    let compile = |pair: &&Pair| match pair.obstacle() {
        Some(why) => Err(Verdict::Apart(why.into())),
        None if pair.wgsl.contains("@color") => {
            Err(Verdict::Apart("HLSL has no framebuffer fetch".into()))
        }
        None => distinct_outputs(pair, routes, Target::Hlsl, options)
            .map_err(|error| Verdict::Fail(format!("{error:#}"))),
    };
    let compiled: Vec<_> = pairs.iter().map(compile).collect();
    let mut jobs = Vec::new();
    for (pair, routes) in pairs.iter().zip(&compiled) {
        for (_, outputs) in routes.iter().flatten() {
            for (output, name) in outputs.iter().zip(&pair.names) {
                jobs.push(job(output, name)?);
            }
        }
    }
    let mut listings = list(jobs)?.into_iter();
    let mut judge = |routes: Vec<(Route, [Output; 2])>| {
        let own: Vec<_> = listings.by_ref().take(2 * routes.len()).collect();
        let check = |((route, outputs), listings): (&(Route, _), &[_; 2])| {
            match_signatures(outputs, listings).context(route.describe())
        };
        Verdict::from(routes.iter().zip(own.as_chunks().0).try_for_each(check))
    };
    Ok(compiled.into_iter().map(|it| it.map_or_else(|verdict| verdict, &mut judge)).collect())
}

fn job<'o>(output: &'o Output, name: &str) -> Result<Job<'o>> {
    let entry = output.requirements().entry_points.iter().find(|it| it.source_name == name);
    let arguments = entry.context("an entry point is not reported")?.compiler_arguments.clone();
    Ok(Job { text: output.text().unwrap_or_default(), arguments })
}

fn match_signatures(outputs: &[Output; 2], listings: &[Result<String, String>; 2]) -> Result<()> {
    slots::are_distinct(outputs)?;
    let [vertex, fragment] = listings.clone().map(|it| it.map_err(|why| anyhow!(why)));
    signatures::link(&vertex?, &fragment?)
}

fn draw_all(runner: &Runner, target: Target) -> Result<Results> {
    vulkan::require()?;
    match target {
        Target::Glsl => gl::Context::new(Version::Es310).map(drop)?,
        Target::Hlsl => slang::require()?,
        _ => {}
    }
    runner.each(&Execution::pair_draws(runner)?, |case| {
        by_each_route(&Pair::of_draw(case), target, &draw_options(), |it| draw(case, it))
    })
}

fn draw_options() -> Options {
    defaults().with_hlsl(translations::hlsl_options())
}

fn draw(case: &Execution, outputs: &[Output; 2]) -> Result<Verdict> {
    match outputs[0] {
        Output::Glsl(_) => translations::run_glsl(case, &of_target!(outputs, Glsl)),
        Output::Hlsl(_) => translations::run_hlsl(case, &of_target!(outputs, Hlsl)),
        _ => Ok(spirv::run_outputs(case, of_target!(outputs, Spirv)).into()),
    }
}
