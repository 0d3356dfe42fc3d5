//! Runs GLSL that llvmpipe cannot, as glslang's SPIR-V on lavapipe. It takes compute and mesh
//! shaders whose only resources are buffers.

use std::process::Command;

use anyhow::{Context, Result};
use chiaro_glsl_writer::{Output, ResourceClass};
use chiaro_ir::Stage;

use super::vulkan::{self, Code};
use crate::cases::{Buffer, Execution, Memory};
use crate::tools;

/// Added to the slots of uniform buffers, since Vulkan counts all kinds of buffers together.
const FIRST_UNIFORM: u32 = 100;

/// The ending by which glslang knows the stage of a file.
pub fn ending(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "vert",
        Stage::Fragment => "frag",
        Stage::Compute => "comp",
        Stage::Task => "task",
        Stage::Mesh => "mesh",
    }
}

/// Whether the case's GLSL is also GLSL for Vulkan, which has other textures and vertex inputs.
/// lavapipe also crashes on a `gl_CullPrimitiveEXT` that is not a constant.
pub fn can_run(case: &Execution, outputs: &[Output]) -> bool {
    let fits = |it: &Output| it.stage != Stage::Vertex && !it.text.contains("gl_CullPrimitiveEXT");
    case.scene.textures.is_empty() && outputs.iter().all(fits)
}

/// Runs the stages of a case. They must keep WebGPU's clip space.
pub fn run(case: &Execution, outputs: &[Output]) -> Result<Memory> {
    let mut moved = Execution { buffers: Vec::new(), ..case.clone() };
    let mut places = Vec::new();
    for resource in outputs.iter().flat_map(|output| &output.resources) {
        let is_uniform = resource.class == ResourceClass::UniformBuffer;
        let own = case.buffers.iter().find(|it| it.place() == resource.binding);
        let binding = resource.slot + if is_uniform { FIRST_UNIFORM } else { 0 };
        let buffer = Buffer { group: 0, binding, ..own.context("no such buffer")?.clone() };
        places.push((buffer.place(), resource.binding));
        moved.buffers.push(buffer);
    }
    let code = outputs.iter().map(compile).collect::<Result<Vec<_>>>()?;
    let original = |place| places.iter().find(|it| it.0 == place).map_or(place, |it| it.1);
    let results = vulkan::run(&moved, &code)?.into_iter();
    Ok(case.memory().into_iter().chain(results.map(|(at, bytes)| (original(at), bytes))).collect())
}

fn compile(output: &Output) -> Result<Code> {
    let file = tempfile::NamedTempFile::new()?;
    let mut glslang = Command::new("glslangValidator");
    glslang.args(["--target-env", "vulkan1.2", "--stdin", "-S", ending(output.stage)]);
    glslang.args(["--shift-UBO-binding", &FIRST_UNIFORM.to_string(), "-o"]).arg(file.path());
    tools::succeed(&mut glslang, output.text.as_bytes())?;
    Ok((vulkan::words(&std::fs::read(file.path())?), "main".into()))
}
