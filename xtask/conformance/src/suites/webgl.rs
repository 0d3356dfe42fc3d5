//! GLSL ES 3.00, for WebGL 2. What Chiaro refuses at a place in the shader counts apart.

use anyhow::{Context, Result, anyhow, bail};
use chiaro::{Options, Target};
use chiaro_glsl_writer::{Output, Version};
use chiaro_ir::{Binding, Diagnostic};
use regex_lite::Regex;

use super::{glsl, translations};
use crate::cases::{Buffer, Draw, Execution, Memory, Pair, Route, SamplePair, Shader};
use crate::harness::{gl, vulkan};
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::{compile, tools};

pub(super) const VALID: Suite = Suite {
    name: "webgl-glslang",
    summary: "glslang accepts all the ES 3.00 that is written, and the rest is refused at a place",
    quick_sample: 8,
    run: |runner| valid(runner, &[Shader::valid(runner)?, Shader::engines(runner)?].concat()),
};

pub(super) const RESTAGED: Suite = Suite {
    name: "webgl-restaged",
    summary: "the same for compute shaders that are made fragment shaders, with private memory for storage",
    quick_sample: 16,
    run: |runner| valid(runner, &restaged(runner)?),
};

pub(super) const LINKS: Suite = Suite {
    name: "webgl-links",
    summary: "glslang and llvmpipe link each pair of stages as ES 3.00, and each uniform is reported",
    quick_sample: 8,
    run: |runner| {
        require_linkers()?;
        runner.each(&Pair::all(runner)?, link_by_each_route)
    },
};

pub(super) const RUN: Suite = Suite {
    name: "webgl-run",
    summary: "the scenes that draw give the right pixels as ES 3.00 on llvmpipe",
    quick_sample: 8,
    run: |runner| {
        gl::Context::new(Version::Es300)?;
        let mut cases = Execution::with_scenes(runner)?;
        cases.retain(|case| case.scene.draw.is_some());
        cases.extend(Execution::own_scenes(runner, "tests/webgl")?);
        cases.extend(Execution::pair_draws(runner)?);
        runner.each(&cases, draw_scene)
    },
};

pub(super) const SAMPLES: Suite = Suite {
    name: "webgl-samples",
    summary: "the samples' pairs of stages link as ES 3.00, and draw the pixels of their SPIR-V",
    quick_sample: 4,
    run: |runner| {
        require_linkers()?;
        runner.each(&SamplePair::all(runner)?, draw_sample)
    },
};

/// How far a float may be from the SPIR-V's, in proportion if it is above 1. The two drivers round
/// differently.
const TOLERANCE: f64 = 1e-4;

fn require_linkers() -> Result<()> {
    tools::require("glslangValidator", &["--version"])?;
    gl::Context::new(Version::Es300).map(drop)
}

fn options(source: &str) -> chiaro_glsl_writer::Options {
    compile::glsl_options_for(source).with_version(Some(Version::Es300))
}

/// The verdict on an error of Chiaro's: apart if it says what GLSL or WebGL lacks, at a place. A
/// binary has no places.
fn refused(error: &Diagnostic, is_binary: bool) -> Verdict {
    let message = error.message();
    let names_target = ["GLSL ES 3.00", "GLSL", "WebGL"]
        .iter()
        .any(|target| message.starts_with(&format!("{target} has no ")));
    if names_target && (is_binary || !error.span().is_none()) {
        Verdict::Apart(message.into())
    } else {
        Verdict::Fail(format!("an error that is no refusal at a place: {message}"))
    }
}

/// Most tests of the language are compute shaders, or write to storage. These are the ones that are
/// still valid without either.
fn restaged(runner: &Runner) -> Result<Vec<Shader>> {
    let stage = Regex::new(r"@compute\s+@workgroup_size\(1\)")?;
    let storage = Regex::new(r"(@(group|binding)\(\w+\)\s*){2}var\s*<storage[^>]*>")?;
    let restage = |shader: &Shader| {
        let wgsl = storage
            .replace_all(&stage.replace_all(&shader.wgsl, "@fragment"), "var<private>")
            .into_owned();
        let is_new = wgsl != shader.wgsl && compile::parse(&wgsl).is_ok();
        is_new.then(|| Shader { id: shader.id.clone(), wgsl })
    };
    Ok(Shader::valid(runner)?.iter().filter(|&it| runner.selects(it)).filter_map(restage).collect())
}

fn valid(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    tools::require("glslangValidator", &["--version"])?;
    runner.batches(shaders, 200, |shaders| {
        let (mut owners, mut outputs, mut verdicts) = (Vec::new(), Vec::new(), Vec::new());
        for (at, shader) in shaders.iter().enumerate() {
            verdicts.push(Verdict::from(write(shader, &mut outputs)));
            owners.resize(outputs.len(), at);
        }
        for (at, refusal) in owners.into_iter().zip(glsl::refusals(&outputs)?) {
            refusal.into_iter().for_each(|why| verdicts[at] = Verdict::Fail(why));
        }
        Ok(verdicts)
    })
}

/// Adds the text of each entry point that can be written. The shader passes only if all can.
fn write(shader: &Shader, outputs: &mut Vec<Output>) -> Result<Verdict> {
    let module = compile::parse(&shader.wgsl)?;
    let (own, mut verdict) = (options(&shader.wgsl), Verdict::Pass);
    let names = module.entry_points().map(|entry| Some(module.function_name(entry)));
    for name in names.chain(module.entry_points().next().is_none().then_some(None)) {
        let (shared, pipeline) = (shader.options(&module, name), &mut compile::pipeline());
        match chiaro_glsl_writer::compile(module.clone(), &shared, &own, pipeline) {
            Ok(output) => outputs.push(output),
            Err(error) => match refused(&error, shader.id.ends_with(".spv")) {
                Verdict::Fail(why) => bail!(why),
                apart if verdict == Verdict::Pass => verdict = apart,
                _ => {}
            },
        }
    }
    Ok(verdict)
}

fn link(outputs: &[Output]) -> Result<()> {
    glsl::link(outputs)?;
    gl::Context::new(Version::Es300)?.link(outputs).map(drop).context("llvmpipe")
}

fn as_glsl<'o>(outputs: impl IntoIterator<Item = &'o chiaro::Output>) -> Vec<Output> {
    let own = |output: &chiaro::Output| match output {
        chiaro::Output::Glsl(output) => Some(output.clone()),
        _ => None,
    };
    outputs.into_iter().filter_map(own).collect()
}

/// Compiles a pipeline, or gives the verdict on its refusal.
fn pipeline(stages: &chiaro::Stages) -> Result<Vec<Output>, Verdict> {
    let options = Options::default().with_glsl(options(""));
    let output = stages.compile_with(Target::Glsl, &options, &mut compile::pipeline());
    output
        .map(|it| as_glsl(it.outputs()))
        .map_err(|it| refused(compile::first_error(it.diagnostics()), false))
}

fn link_by_each_route(pair: &Pair) -> Result<Verdict> {
    if let Some(why) = pair.obstacle() {
        return Ok(Verdict::Apart(why.into()));
    }
    let (module, own) = (compile::parse(&pair.wgsl)?, options(&pair.wgsl));
    let file = Shader { id: pair.id.clone(), wgsl: pair.wgsl.clone() };
    for name in &pair.names {
        let (shared, pipeline) = (file.options(&module, Some(name)), &mut compile::pipeline());
        if let Err(error) = chiaro_glsl_writer::compile(module.clone(), &shared, &own, pipeline) {
            return Ok(refused(&error, false));
        }
    }
    let options = Options::default().with_glsl(own);
    for route in Route::SOUND {
        let outputs = pair.compile(route, Target::Glsl, &options);
        outputs.and_then(|it| link(&as_glsl(&it))).context(route.describe())?;
    }
    Ok(Verdict::Pass)
}

fn draw_scene(case: &Execution) -> Result<Verdict> {
    let own = options(&case.wgsl);
    let outputs = case.compile(|module, shared, pipeline| {
        Ok(chiaro_glsl_writer::compile(module, shared, &own, pipeline))
    })?;
    match outputs.into_iter().collect::<Result<Vec<_>, _>>() {
        Ok(outputs) => translations::run_glsl(case, &outputs),
        Err(error) => Ok(refused(&error, false)),
    }
}

fn draw_sample(pair: &SamplePair) -> Result<Verdict> {
    let outputs = match pipeline(&pair.stages(&pair.shaders()?)) {
        Ok(outputs) => outputs,
        Err(verdict) => return Ok(verdict),
    };
    link(&outputs)?;
    if outputs.iter().any(|output| !output.lowered.external_textures.is_empty()) {
        return Ok(Verdict::Apart("it links, but the draws have no external textures".into()));
    }
    let (mut case, shaders) = (pair.draw()?, pair.drawn_shaders()?);
    let stages = pair.stages(&shaders);
    let pixels = reference(&mut case, &stages)?;
    let targets = case.scene.draw.iter().flat_map(|draw| &draw.targets).enumerate();
    let expected = targets.map(|(at, format)| {
        let Binding { group, binding, .. } = Draw::target(at);
        let after = pixels[&Draw::target(at)].clone();
        let exact = Buffer { group, binding, after, ..Buffer::default() };
        if format.scalar().is_float() { roughly(exact) } else { exact }
    });
    case.scene.expected = expected.collect();
    translations::run_glsl(&case, &pipeline(&stages).map_err(|verdict| anyhow!("{verdict:?}"))?)
}

/// The pixels that the SPIR-V draws. If the shader moves the triangles out of view, their positions
/// are made so large that the move no longer matters.
fn reference(case: &mut Execution, stages: &chiaro::Stages) -> Result<Memory> {
    let spirv = stages.compile(Target::Spirv, &Options::default())?;
    let code = spirv.outputs().zip(case.entry_points());
    let code: Vec<_> =
        code.map(|(it, name)| (vulkan::words(&it.to_bytes()), name.into())).collect();
    spirv.outputs().try_for_each(|output| case.supply(output.requirements()))?;
    for scale in [1.0, 256.0] {
        let vertices = case.scene.draw.iter_mut().flat_map(|draw| &mut draw.vertices);
        vertices.for_each(|vertex| vertex[0] = vertex[0].map(|it| it * scale));
        let pixels = vulkan::run(case, &code)?;
        if pixels.get(&Draw::target(0)).is_some_and(|it| it.iter().any(|&byte| byte != 0)) {
            return Ok(pixels);
        }
    }
    bail!("the SPIR-V draws nothing")
}

fn roughly(exact: Buffer) -> Buffer {
    let mut buffer = exact.within(0.0);
    for (_, _, low, high) in &mut buffer.ranges {
        let most = TOLERANCE * low.abs().max(1.0);
        (*low, *high) = (*low - most, *high + most);
    }
    buffer
}
