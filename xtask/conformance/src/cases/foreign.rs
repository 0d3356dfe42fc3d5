//! The corpus's shaders in SPIR-V and GLSL, and the cases of `tests/glsl`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Buffer, Execution, Shader};
use crate::harness::{producers, vulkan};
use crate::runner::Runner;
use crate::{readers, root};

impl Shader {
    /// Loads every SPIR-V binary and every GLSL shader of the corpus.
    pub fn foreign(runner: &Runner) -> Result<Vec<Self>> {
        let mut shaders = [binaries(runner, "spirv")?, binaries(runner, "bench/spirv")?].concat();
        let Some(corpus) = &runner.corpus else { return Ok(shaders) };
        for ending in [".vert", ".frag", ".comp"] {
            for path in super::files(&corpus.join("glsl"), ending)? {
                shaders.push(Self { id: id(corpus, &path)?, wgsl: readers::glsl_text(&path) });
            }
        }
        Ok(shaders)
    }
}

fn id(base: &Path, path: &Path) -> Result<String> {
    Ok(path.strip_prefix(base)?.display().to_string())
}

/// The SPIR-V binaries in a folder of the corpus.
pub fn binaries(runner: &Runner, folder: &str) -> Result<Vec<Shader>> {
    let Some(corpus) = &runner.corpus else { return Ok(Vec::new()) };
    let load = |path: PathBuf| {
        Ok(Shader { id: id(corpus, &path)?, wgsl: readers::spirv_text(&std::fs::read(&path)?) })
    };
    super::files(&corpus.join(folder), ".spv")?.into_iter().map(load).collect()
}

/// Makes two cases of each shader in `tests/glsl`: one of the GLSL, and one of glslang's SPIR-V for
/// it. The README of that folder has the rules.
pub(super) fn executions() -> Result<Vec<Execution>> {
    let mut cases = Vec::new();
    for path in super::files(&root().join("tests/glsl"), ".comp")? {
        let (glsl, id) = (std::fs::read_to_string(&path)?, id(root(), &path)?);
        let spirv = producers::glslang(&path, &["--target-env", "vulkan1.1"])?;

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
        let wgsl = readers::spirv_text(&spirv);
        cases.push(Execution { id: format!("{id}.spv"), wgsl, ..case.clone() });
        cases.push(Execution { id, wgsl: readers::glsl_text(&path), ..case });
    }
    Ok(cases)
}
