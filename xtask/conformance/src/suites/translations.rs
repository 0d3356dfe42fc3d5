//! The text back ends' output computes the right bytes: WGSL in Dawn, GLSL on llvmpipe, HLSL through Slang.

use anyhow::{Context, Result};
use chiaro_glsl_writer::Version;
use chiaro_ir::{Access, Binding, Extension, TextureClass};
use chiaro_lowering::Move;
use chiaro_lowering::requirements::{Resource, Role};
use chiaro_non_uniform_indices::NonUniformIndices;
use chiaro_robustness::Robustness;

use crate::cases::{Buffer, Execution, Shader};
use crate::compile;
use crate::harness::{dawn, gl, slang, vulkan};
use crate::runner::{Results, Runner, Suite, Verdict};

pub(super) const WGSL_VALID: Suite = Suite {
    name: "wgsl-valid",
    summary: "Dawn and Chiaro accept the WGSL of every valid shader, plain and minified",
    quick_sample: 8,
    run: wgsl_is_valid,
};

pub(super) const WGSL: Suite = Suite {
    name: "wgsl-run",
    summary: "the execution cases in Dawn, as Chiaro's WGSL and minified by turns",
    quick_sample: 64,
    run: |runner| {
        let mut cases = Execution::with_scenes(runner)?;
        cases.retain(|it| !it.wgsl.contains("chromium_") && !it.wgsl.contains("texture_external"));
        in_dawn(runner, &cases)
    },
};

pub(super) const GLSL: Suite = Suite {
    name: "glsl-run",
    summary: "the execution cases, as GLSL on llvmpipe",
    quick_sample: 32,
    run: |runner| on_llvmpipe(runner, &Execution::with_scenes(runner)?),
};

pub(super) const GLSL_FETCH: Suite = Suite {
    name: "glsl-fetch",
    summary: "llvmpipe compiles the GLSL with framebuffer fetch, which glslang does not know",
    quick_sample: 1,
    run: |runner| {
        gl::Context::new(Version::Es310)?;
        let mut shaders = Shader::valid(runner)?;
        shaders.retain(|shader| !shader.is_standard());
        runner.each(&shaders, glsl_compiles)
    },
};

pub(super) const HLSL: Suite = Suite {
    name: "hlsl-run",
    summary: "the execution cases, as HLSL through Slang on lavapipe",
    quick_sample: 128,
    run: |runner| through_slang(runner, &Execution::with_scenes(runner)?),
};

pub(super) fn on_llvmpipe(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    gl::Context::new(Version::Es310)?;
    runner.each(cases, glsl)
}

pub(super) fn through_slang(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    slang::require().and(vulkan::require())?;
    runner.each(cases, hlsl)
}

/// As [`write_wgsl`], with the line that keeps the text in the dialect of its source.
pub(super) fn rewritten(source: &str, minify: bool) -> Result<String> {
    let dialect = if compile::is_in_wgpu_dialect(source) { compile::WGPU_DIALECT } else { "" };
    Ok(format!("{}\n{dialect}\n", write_wgsl(source, minify)?))
}

fn write_wgsl(source: &str, minify: bool) -> Result<String> {
    let options = chiaro_wgsl_writer::Options::default().with_minify(minify);
    let output = chiaro_wgsl_writer::compile(
        compile::parse(source)?,
        &Default::default(),
        &options,
        &mut compile::pipeline(),
    );
    Ok(output.map_err(|error| compile::describe(&error, source))?.text)
}

fn wgsl_is_valid(runner: &Runner) -> Result<Results> {
    dawn::require()?;
    runner.batches(&Shader::valid(runner)?, 500, |batch| {
        let texts: Vec<_> = batch
            .iter()
            .map(|shader| [false, true].map(|minify| write_wgsl(&shader.wgsl, minify)))
            .collect();
        let answers = dawn::check(
            &texts
                .iter()
                .flatten()
                .map(|text| text.as_deref().unwrap_or_default())
                .collect::<Vec<_>>(),
        )?;
        let verdicts =
            batch.iter().zip(texts).zip(answers.chunks(2)).map(|((shader, texts), answers)| {
                for (text, answer) in texts.into_iter().zip(answers) {
                    let text = text?;
                    compile::parse(&text).context("Chiaro cannot read it back")?;
                    if let (Err(why), true) = (answer, shader.is_standard()) {
                        anyhow::bail!("Dawn refuses: {why}\n{text}");
                    }
                }
                Ok(if shader.is_standard() {
                    Verdict::Pass
                } else {
                    Verdict::Apart("Dawn lacks the extension".into())
                })
            });
        Ok(verdicts.map(Verdict::from).collect())
    })
}

pub(super) fn in_dawn(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    dawn::require()?;
    runner.batches(cases, 50, |batch| {
        let translated: Vec<_> = batch.iter().map(|&case| as_wgsl(case)).collect();
        let mut results =
            dawn::run(&translated.iter().flatten().cloned().collect::<Vec<_>>())?.into_iter();
        let verdicts = translated.into_iter().map(|case| {
            let case = case?;
            let memory = results.next().context("no answer")?;
            memory
                .and_then(|memory| case.judge(&memory))
                .map_err(|error| anyhow::anyhow!("{error:#}\n{}", case.wgsl))
        });
        Ok(verdicts.map(Verdict::from).collect())
    })
}

/// Returns the case with its source rewritten by Chiaro, and minified for half of the cases. The
/// overrides stay in it, and Dawn gives them their values.
fn as_wgsl(case: &Execution) -> Result<Execution> {
    let minifies = case.id.bytes().map(u32::from).sum::<u32>() % 2 == 0;
    Ok(Execution { wgsl: write_wgsl(&case.wgsl, minifies)?, ..case.clone() })
}

fn glsl(case: &Execution) -> Result<Verdict> {
    run_glsl(case, &as_glsl(case)?)
}

pub(super) fn as_glsl(case: &Execution) -> Result<Vec<chiaro_glsl_writer::Output>> {
    let options = compile::glsl_options_for(&case.wgsl);
    case.compile(|module, shared, pipeline| {
        chiaro_glsl_writer::compile(module, shared, &options, pipeline)
    })
}

pub(super) fn run_glsl(
    case: &Execution,
    outputs: &[chiaro_glsl_writer::Output],
) -> Result<Verdict> {
    let context = gl::Context::new(outputs[0].version)?;
    if let Some(extension) = outputs.iter().find_map(|output| context.missing_extension(output)) {
        return Ok(Verdict::Apart(format!("llvmpipe lacks {extension}")));
    }
    let texts = || outputs.iter().map(|output| output.text.as_str()).collect::<String>();
    case.judge(&context.run(case, outputs)?)
        .map_err(|error| anyhow::anyhow!("{error:#}\n{}", texts()))?;
    Ok(Verdict::Pass)
}

fn glsl_compiles(shader: &Shader) -> Result<Verdict> {
    let module = compile::parse(&shader.wgsl)?;
    let mut verdict = Verdict::Pass;
    for entry in module.entry_points() {
        let options = shader.options(&module, Some(module.function_name(entry)));
        let output = chiaro_glsl_writer::compile(
            module.clone(),
            &options,
            &compile::glsl_options(),
            &mut compile::pipeline(),
        );
        let output = output.map_err(|error| compile::describe(&error, &shader.wgsl))?;
        let context = gl::Context::new(output.version)?;
        match context.missing_extension(&output) {
            Some(extension) => verdict = Verdict::Apart(format!("llvmpipe lacks {extension}")),
            None => context.compile(&output).map(drop)?,
        }
    }
    Ok(verdict)
}

fn hlsl(case: &Execution) -> Result<Verdict> {
    if case.wgsl.contains("framebuffer_fetch") {
        return Ok(Verdict::Apart("HLSL has no framebuffer fetch".into()));
    }
    run_hlsl(case, &as_hlsl(case)?)
}

/// The default HLSL options, except that the added buffers are in a register space whose number is
/// low enough for a Vulkan descriptor set.
pub(super) fn hlsl_options() -> chiaro_hlsl_writer::Options {
    chiaro_hlsl_writer::Options::default()
        .with_draw_parameters(Some(Binding::new(7, 0)))
        .with_immediates(Some(Binding::new(7, 1)))
}

pub(super) fn as_hlsl(case: &Execution) -> Result<Vec<chiaro_hlsl_writer::Output>> {
    as_hlsl_with(case, hlsl_options())
}

pub(super) fn as_hlsl_with(
    case: &Execution,
    options: chiaro_hlsl_writer::Options,
) -> Result<Vec<chiaro_hlsl_writer::Output>> {
    // The spaces of binding arrays must be low too.
    let arrays = case.scene.arrays.keys().zip(2..);
    let arrays = arrays.map(|(&from, space)| Move { from, to: Binding::new(space, 0) });
    let options = options.with_binding_arrays(arrays.collect());
    case.compile(|mut module, shared, pipeline| {
        let mut shared = shared.clone();
        if module.extensions().iter().any(|used| used.0 == Extension::StorageBufferArrays) {
            // lavapipe ignores the mark on an index in `arrayLength`. So each length is taken one
            // buffer at a time, once the bounds checks have added theirs.
            chiaro_lowering::select(&mut module, &shared, pipeline)?;
            pipeline.run(&Robustness::default().with_textures(false), &mut module)?;
            pipeline.run(&NonUniformIndices::default().with_serial_lengths(true), &mut module)?;
            shared.bounds_checks = false;
        }
        chiaro_hlsl_writer::compile(module, &shared, &options, pipeline)
    })
}

pub(super) fn run_hlsl(
    case: &Execution,
    outputs: &[chiaro_hlsl_writer::Output],
) -> Result<Verdict> {
    if case.scene.draw.is_some() && outputs.iter().any(|output| output.uses_f16) {
        return Ok(Verdict::Apart("lavapipe has no 16-bit inputs and outputs".into()));
    }
    if outputs.iter().any(|output| output.text.contains("SV_CullPrimitive")) {
        return Ok(Verdict::Apart(
            "lavapipe aborts on the store of `cull_primitive` that Slang writes".into(),
        ));
    }
    let (mut code, mut resources) = (Vec::new(), Vec::new());
    for (output, name) in outputs.iter().zip(case.entry_points()) {
        let entry = output.requirements.entry_points.iter().find(|it| it.source_name == name);
        let entry = entry.context("an entry point is not reported")?;
        resources.extend(&entry.resources);
        let words = slang::compile(&output.text, &entry.name, entry.stage)?.and_then(|words| {
            let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            super::spirv::validate_with(
                &["--target-env", "vulkan1.3", "--scalar-block-layout"],
                &bytes,
            )
            .map(|()| words)
            .map_err(|error| error.to_string())
        });
        match words {
            Ok(words) => code.push((words, "main".to_owned())),
            Err(why) => return Ok(Verdict::Apart(format!("Slang cannot take it: {why}"))),
        }
    }
    if resources.iter().any(|it| it.role == Role::MultiDrawParameters) {
        return Ok(Verdict::Apart(
            "Vulkan cannot change a constant between the draws of one command".into(),
        ));
    }
    let last = outputs.last().context("no entry point")?;
    let mut case = last
        .lowered
        .pixel_local
        .as_ref()
        .map_or(case.clone(), |pass| case.with_pixel_local_images(pass.group));
    // In HLSL, a storage texture that is only read is a sampled one.
    for texture in &mut case.scene.textures {
        if let TextureClass::Storage { format, access: Access::Read } = texture.ty.class {
            texture.ty.class = TextureClass::Sampled(format.scalar());
            case.scene.expected.retain(|buffer| buffer.place() != texture.place);
        }
    }
    let arrays = std::mem::take(&mut case.scene.arrays);
    let moved = |it: &&Resource| Some((it.place()?, arrays.get(&it.binding?)?.clone()));
    case.scene.arrays = resources.iter().filter_map(moved).collect();
    let starts =
        case.scene.draw.as_ref().map_or([0; 2], |draw| [draw.first_vertex, draw.instances.start]);
    let counts = case.workgroups.into_iter().chain(starts).flat_map(u32::to_le_bytes).collect();
    let added = [(Role::DrawParameters, counts), (Role::Immediates, case.scene.immediate.clone())];
    for (role, before) in added {
        let place = resources.iter().find(|it| it.role == role).and_then(|it| it.place());
        case.buffers.extend(place.map(|Binding { group, binding, .. }| Buffer {
            group,
            binding,
            space: "uniform".into(),
            before,
            ..Buffer::default()
        }));
    }
    case.judge(&vulkan::run(&case, &code)?)
        .map_err(|error| anyhow::anyhow!("{error:#}\n{}", last.text))?;
    Ok(Verdict::Pass)
}
