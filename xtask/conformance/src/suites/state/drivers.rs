//! Compiles a trial, and draws it as a host would.

use anyhow::{Context, Result, anyhow, bail};
use chiaro::{Output, Shader, Stages, Target};
use chiaro_glsl_writer::Version;
use chiaro_interpreter::Slots;
use chiaro_ir::{BuiltinValue, Literal, Slot};

use crate::cases::{Build, Claim, Memory, Trial};
use crate::compile;
use crate::harness::clang::{Clang, Fragment};
use crate::harness::{gl, vulkan};
use crate::suites::spirv;

/// What runs the output.
#[derive(Clone, Copy)]
pub(super) enum Driver<'c> {
    Lavapipe,
    Llvmpipe(Version),
    Clang(&'c Clang),
}

/// Compiles the vertex and the fragment shader, and leaves out the pass `without`.
pub(super) fn stages(
    trial: &Trial,
    target: Target,
    without: Option<&'static str>,
) -> Result<[Output; 2]> {
    let (case, options) = (&trial.case, &trial.options);
    let explain = |error: chiaro::Error| {
        compile::describe(compile::first_error(error.diagnostics()), &case.wgsl)
    };
    let pipeline = || without.into_iter().fold(compile::pipeline(), |all, pass| all.without(pass));
    let shader = Shader::from_module(compile::parse(&case.wgsl)?).map_err(explain)?;
    let (vertex, fragment) = (trial.draw().vertex_entry.as_str(), case.entry.as_str());
    let with = |options| shader.compile_with(target, &options, &mut pipeline()).map_err(explain);
    Ok(match trial.build {
        Build::Whole => with(options.clone()).map(|both| [both.clone(), both])?,
        Build::Apart => {
            let alone = |name| with(options.clone().with_entry_point(name));
            [alone(vertex)?, alone(fragment)?]
        }
        Build::Pipeline => {
            let stages = Stages::new((&shader, vertex), (&shader, fragment));
            let both = stages.compile_with(target, options, &mut pipeline()).map_err(explain)?;
            [both.vertex().clone(), both.fragment().clone()]
        }
    })
}

impl Driver<'_> {
    /// Fails unless it can be opened. lavapipe also does the fetches that MSL is compared with.
    pub(super) fn require(self) -> Result<()> {
        match self {
            Self::Lavapipe | Self::Clang(_) => vulkan::require(),
            Self::Llvmpipe(version) => gl::Context::new(version).map(drop),
        }
    }

    /// Whether Chiaro puts the trial's state into this driver's shaders, and can build them that way.
    pub(super) fn is_concerned_with(self, trial: &Trial) -> bool {
        let is_mask = matches!(trial.claim, Claim::Mask(_));
        let is_position = matches!(trial.claim, Claim::Centers | Claim::PositionsOfPixels(_));
        match self {
            Self::Lavapipe => !is_mask,
            Self::Llvmpipe(_) if trial.build == Build::Whole => false,
            Self::Llvmpipe(Version::Es300) => trial.claim == Claim::Depths,
            Self::Llvmpipe(_) => !is_mask,
            Self::Clang(_) => !is_position && trial.build == Build::Apart,
        }
    }

    /// The driver whose own fetches are the reference.
    pub(super) fn fetcher(self) -> Self {
        if let Self::Clang(_) = self { Self::Lavapipe } else { self }
    }

    /// Says why the driver cannot take a trial, or has nothing to compare it with.
    pub(super) fn obstacle(self, trial: &Trial) -> Result<Option<String>> {
        let format =
            if let Claim::AsFetched(format, _) = trial.claim { Some(format) } else { None };
        let can_fetch = if let Self::Llvmpipe(version) = self {
            let outputs = match glsl(trial, version, None) {
                Err(error) if error.to_string().contains("but ES 3.10 was chosen") => {
                    return Ok(compile::placed_message(&error.to_string()).map(String::from));
                }
                outputs => outputs?,
            };
            let context = gl::Context::new(version)?;
            if let Some(extension) = outputs.iter().find_map(|it| context.missing_extension(it)) {
                return Ok(Some(format!("llvmpipe lacks {extension}")));
            }
            format.map_or(Ok(true), |format| context.can_fetch(format))?
        } else {
            format.map_or(Ok(true), vulkan::can_fetch)?
        };
        Ok((!can_fetch).then(|| "the driver cannot fetch this format".into()))
    }

    /// Draws, and returns the buffers and attachments.
    pub(super) fn draw(self, trial: &Trial, without: Option<&'static str>) -> Result<Memory> {
        let mut case = trial.case.clone();
        match self {
            Self::Lavapipe => {
                let outputs = stages(trial, Target::Spirv, without)?;
                let mut code = Vec::new();
                for (output, name) in outputs.iter().zip(trial.case.entry_points()) {
                    spirv::validate(&output.to_bytes())?;
                    case.supply(output.requirements())?;
                    code.push((output.words().context("no SPIR-V")?.to_vec(), name.to_owned()));
                }
                vulkan::run(&case, &code)
            }
            Self::Llvmpipe(version) => {
                let outputs = glsl(trial, version, without)?;
                outputs.iter().try_for_each(|output| case.supply(&output.requirements))?;
                gl::Context::new(version)?.run(&case, &outputs)
            }
            Self::Clang(clang) => {
                let ([vertex, fragment], draw) = (msl(trial, without)?, trial.draw());
                let Some(input) = &draw.input else {
                    return Fragment::new(&fragment)?.draw(clang, &case);
                };
                case.supply(&vertex.requirements)?;
                let mut calls = Vec::new();
                for instance in draw.instances.clone() {
                    let indices = input.indices.iter().map(|index| index + input.base_vertex);
                    calls.extend(indices.map(|index| vertex_inputs(index, instance)));
                }
                Ok(Fragment::new(&vertex)?.call(clang, &case, &calls)?.1)
            }
        }
    }

    /// The `sample_mask` that the fragment function gives, if it gives one.
    pub(super) fn mask(self, trial: &Trial, without: Option<&'static str>) -> Result<Option<u32>> {
        let Self::Clang(clang) = self else { bail!("only MSL applies the sample mask") };
        let [_, fragment] = msl(trial, without)?;
        let (mut results, _) =
            Fragment::new(&fragment)?.call(clang, &trial.case, &[Slots::new()])?;
        let outputs = results.pop().flatten().context("the fragment is discarded")?;
        Ok(outputs.get(&Slot::Builtin(BuiltinValue::SampleMask)).map(|it| it[0].to_bits() as u32))
    }
}

fn vertex_inputs(index: u32, instance: u32) -> Slots {
    let both = [(BuiltinValue::VertexIndex, index), (BuiltinValue::InstanceIndex, instance)];
    both.map(|(builtin, number)| (Slot::Builtin(builtin), vec![Literal::U32(number)])).into()
}

fn glsl(
    trial: &Trial,
    version: Version,
    without: Option<&'static str>,
) -> Result<[chiaro_glsl_writer::Output; 2]> {
    let mut trial = trial.clone();
    trial.options.glsl = compile::glsl_options().with_version(Some(version));
    match stages(&trial, Target::Glsl, without)? {
        [Output::Glsl(vertex), Output::Glsl(fragment)] => Ok([vertex, fragment]),
        _ => Err(anyhow!("no GLSL")),
    }
}

fn msl(trial: &Trial, without: Option<&'static str>) -> Result<[chiaro_msl_writer::Output; 2]> {
    match stages(trial, Target::Msl, without)? {
        [Output::Msl(vertex), Output::Msl(fragment)] => Ok([vertex, fragment]),
        _ => Err(anyhow!("no MSL")),
    }
}
