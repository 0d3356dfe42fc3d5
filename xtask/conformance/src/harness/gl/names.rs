//! The slots of ES 3.00, which the host assigns by name.

use anyhow::{Context as _, Result, ensure};
use chiaro_glsl_writer::Output;
use chiaro_lowering::requirements::Kind;
use glow::HasContext;

use super::Context;

impl Context {
    /// Gives each block and sampler of a linked program its slot. It fails if the driver finds a
    /// block or a uniform that the requirements do not name, or a block larger than they say.
    pub(super) fn assign_slots(&self, program: glow::Program, outputs: &[Output]) -> Result<()> {
        let entries = outputs.iter().flat_map(|output| &output.requirements.entry_points);
        let reported: Vec<_> = entries.flat_map(|entry| &entry.resources).collect();
        let named = |name: &str| {
            let found = reported.iter().find(|it| it.name.as_deref() == Some(name));
            found.with_context(|| format!("`{name}` is not reported"))
        };
        let gl = &self.gl;
        unsafe {
            gl.use_program(Some(program));
            for at in 0..gl.get_program_parameter_i32(program, glow::ACTIVE_UNIFORM_BLOCKS) as u32 {
                let name = gl.get_active_uniform_block_name(program, at);
                let (block, query) = (named(&name)?, glow::UNIFORM_BLOCK_DATA_SIZE);
                let size = gl.get_active_uniform_block_parameter_i32(program, at, query) as u32;
                ensure!(block.min_size >= Some(size), "`{name}` needs {size} bytes");
                gl.uniform_block_binding(program, at, block.slot.context("a block has no slot")?);
            }
            for at in 0..gl.get_active_uniforms(program) {
                let name = gl.get_active_uniform(program, at).context("no such uniform")?.name;
                // The members of blocks have no location.
                let Some(location) = gl.get_uniform_location(program, &name) else { continue };
                let uniform = named(&name)?;
                if uniform.kind != Kind::Uniform {
                    let unit = uniform.slot.context("a sampler has no unit")?;
                    gl.uniform_1_i32(Some(&location), unit as i32);
                }
            }
        }
        Ok(())
    }
}
