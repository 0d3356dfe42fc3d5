//! glslang accepts the GLSL of every entry point.

use std::process::Command;

use anyhow::{Result, ensure};
use chiaro_glsl_writer::{Output, Version};

use crate::cases::Shader;
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::{compile, tools};

pub(super) const GLSLANG: Suite = Suite {
    name: "glslang",
    summary: "glslang accepts the GLSL of every entry point",
    quick_sample: 4,
    run: |runner| run(runner, &Shader::valid(runner)?, None),
};

pub(super) const DESKTOP: Suite = Suite {
    name: "glslang-desktop",
    summary: "the same, with GLSL 4.50 chosen",
    quick_sample: 8,
    run: |runner| run(runner, &Shader::valid(runner)?, Some(Version::Desktop450)),
};

pub(super) const ES: Suite = Suite {
    name: "glslang-es",
    summary: "the same, with ES 3.10 chosen; a shader that is refused for needing more counts apart",
    quick_sample: 8,
    run: |runner| run(runner, &Shader::valid(runner)?, Some(Version::Es310)),
};

pub(super) const EXECUTION: Suite = Suite {
    name: "glslang-execution",
    summary: "glslang accepts the GLSL of the execution cases, also of those that llvmpipe cannot run",
    quick_sample: 32,
    run: |runner| run(runner, &Shader::executed(runner)?, None),
};

pub(super) fn run(
    runner: &Runner,
    shaders: &[Shader],
    version: Option<Version>,
) -> Result<Results> {
    tools::require("glslangValidator", &["--version"])?;
    runner.batches(shaders, 200, |shaders| {
        let (mut accepted, mut verdicts) = (Vec::new(), Vec::new());
        for (at, shader) in shaders.iter().enumerate() {
            verdicts.push(Verdict::Pass);
            match outputs(shader, version) {
                Err(error) if error.to_string().contains("but ES 3.10 was chosen") => {
                    verdicts[at] = Verdict::Apart("it needs desktop GLSL".into());
                }
                Err(error) => verdicts[at] = Verdict::Fail(format!("{error:#}")),
                Ok(outputs) => {
                    for output in outputs {
                        let Some(output) = output else {
                            verdicts[at] = Verdict::Apart("GLSL has no `@subgroup_size`".into());
                            continue;
                        };
                        if output.extensions.contains(&"GL_EXT_shader_framebuffer_fetch") {
                            verdicts[at] = Verdict::Apart("glslang lacks framebuffer fetch".into());
                            continue;
                        }
                        accepted.push((at, output));
                    }
                }
            }
        }
        let (owners, outputs): (Vec<_>, Vec<_>) = accepted.into_iter().unzip();
        for (at, refusal) in owners.into_iter().zip(refusals(&outputs)?) {
            if let Some(refusal) = refusal {
                verdicts[at] = Verdict::Fail(refusal);
            }
        }
        Ok(verdicts)
    })
}

/// glslang's first error in each shader.
pub(super) fn refusals(outputs: &[Output]) -> Result<Vec<Option<String>>> {
    // glslang takes this extension only if it is to make SPIR-V 1.4, here for OpenGL.
    let has_meshes = |output: &Output| output.extensions.contains(&"GL_EXT_mesh_shader");
    let (meshes, plain): (Vec<_>, Vec<_>) = outputs.iter().cloned().partition(has_meshes);
    let mut plain = refusals_with(&[], &plain)?.into_iter();
    // With these flags it links its files, so each goes alone.
    let alone = |it| refusals_with(&["-G", "--target-env", "spirv1.4"], std::slice::from_ref(it));
    let mut meshes = meshes.iter().map(alone).collect::<Result<Vec<_>>>()?.into_iter().flatten();
    let next = |output| if has_meshes(output) { meshes.next() } else { plain.next() };
    Ok(outputs.iter().filter_map(next).collect())
}

fn refusals_with(flags: &[&str], outputs: &[Output]) -> Result<Vec<Option<String>>> {
    let mut refusals = vec![None; outputs.len()];
    if outputs.is_empty() {
        return Ok(refusals);
    }
    // glslang writes each file's name on a line, and then that file's messages.
    let (said, mut current) = (glslang(flags, outputs)?, 0);
    let text = String::from_utf8_lossy(&said.stdout);
    for line in text.lines() {
        if let Some(at) = (0..outputs.len()).find(|&at| file_name(at, &outputs[at]) == line) {
            current = at;
        } else if line.starts_with("ERROR") {
            refusals[current].get_or_insert(format!("glslang: {line}"));
        }
    }
    let is_refused = refusals.iter().any(Option::is_some);
    ensure!(said.status.success() != is_refused, "glslang ended with {}: {text}", said.status);
    Ok(refusals)
}

/// Fails unless glslang links the shaders into one program.
pub(super) fn link(outputs: &[Output]) -> Result<()> {
    let said = glslang(&["-l"], outputs)?;
    let text = String::from_utf8_lossy(&said.stdout);
    let first = text.lines().find(|line| line.starts_with("ERROR")).unwrap_or_default();
    ensure!(said.status.success(), "glslang does not link them: {first}\n{text}");
    Ok(())
}

fn glslang(flags: &[&str], outputs: &[Output]) -> Result<std::process::Output> {
    let (directory, mut glslang) = (tempfile::tempdir()?, Command::new("glslangValidator"));
    glslang.current_dir(&directory).args(flags);
    for (at, output) in outputs.iter().enumerate() {
        std::fs::write(directory.path().join(file_name(at, output)), &output.text)?;
        glslang.arg(file_name(at, output));
    }
    tools::output(&mut glslang, &[])
}

fn file_name(at: usize, output: &Output) -> String {
    format!("{at}.{}", crate::harness::glslang::ending(output.stage))
}

/// Compiles each entry point to GLSL. An output is `None` if it is refused because of
/// `@subgroup_size`.
fn outputs(shader: &Shader, version: Option<Version>) -> Result<Vec<Option<Output>>> {
    let module = compile::parse(&shader.wgsl)?;
    let (options, mut outputs) =
        (compile::glsl_options_for(&shader.wgsl).with_version(version), Vec::new());
    for entry in module.entry_points() {
        let shared = shader.options(&module, Some(module.function_name(entry)));
        let has_size =
            module[entry].entry_point.as_ref().is_some_and(|it| it.subgroup_size.is_some());
        match chiaro_glsl_writer::compile(
            module.clone(),
            &shared,
            &options,
            &mut compile::pipeline(),
        ) {
            Err(error) if has_size && error.message().contains("`@subgroup_size`") => {
                outputs.push(None)
            }
            result => {
                outputs.push(Some(result.map_err(|error| compile::describe(&error, &shader.wgsl))?))
            }
        }
    }
    Ok(outputs)
}
