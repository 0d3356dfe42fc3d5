//! Cases in GLSL and SPIR-V. [`compile::parse`](crate::compile::parse) tells their language by how
//! the source starts.

use std::process::Command;

use anyhow::{Context, Result};

use super::{Buffer, Execution, Shader};
use crate::compile::SPIRV_PREFIX;
use crate::harness::vulkan;
use crate::runner::Runner;
use crate::{root, tools};

fn as_text(spirv: &[u8]) -> String {
    format!("{SPIRV_PREFIX}{}", hex::encode(spirv))
}

/// The SPIR-V binaries of the corpus.
pub(super) fn binaries(runner: &Runner) -> Result<Vec<Shader>> {
    let Some(corpus) = &runner.corpus else { return Ok(Vec::new()) };
    let load = |path: std::path::PathBuf| {
        Ok(Shader {
            id: path.strip_prefix(corpus)?.display().to_string(),
            wgsl: as_text(&std::fs::read(&path)?),
        })
    };
    super::files(&corpus.join("bench/spirv"), ".spv")?.into_iter().map(load).collect()
}

/// Makes two cases of each shader in `tests/glsl`: one of the GLSL, and one of glslang's SPIR-V for
/// it. The README of that folder has the rules.
pub(super) fn executions() -> Result<Vec<Execution>> {
    let mut cases = Vec::new();
    for path in super::files(&root().join("tests/glsl"), ".comp")? {
        let (glsl, id) =
            (std::fs::read_to_string(&path)?, path.strip_prefix(root())?.display().to_string());
        let output = tempfile::NamedTempFile::new()?;
        let mut glslang = Command::new("glslangValidator");
        tools::succeed(
            glslang.args(["--target-env", "vulkan1.1"]).arg(&path).arg("-o").arg(output.path()),
            &[],
        )?;
        let spirv = std::fs::read(output.path())?;

        let buffer = |binding: u32| Buffer {
            binding,
            space: if binding == 2 { "uniform" } else { "storage" }.into(),
            before: (0..256)
                .flat_map(|at| ((1000 * binding + at + 1) as f32).to_le_bytes())
                .collect(),
            ..Buffer::default()
        };
        let buffers = (0..3)
            .filter(|binding| glsl.contains(&format!("binding = {binding}")))
            .map(buffer)
            .collect();
        let mut case =
            Execution { entry: "main".into(), workgroups: [1; 3], buffers, ..Execution::default() };
        let mut memory = vulkan::run(&case, &[(vulkan::words(&spirv), "main".into())])?;
        for buffer in &mut case.buffers {
            buffer.after = memory.remove(&buffer.place()).context("no bytes came back")?;
        }
        cases.push(Execution { id: format!("{id}.spv"), wgsl: as_text(&spirv), ..case.clone() });
        cases.push(Execution { id, wgsl: glsl, ..case });
    }
    Ok(cases)
}
