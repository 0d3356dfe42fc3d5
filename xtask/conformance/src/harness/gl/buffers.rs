//! Uniform and storage buffers.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result};
use chiaro_glsl_writer::Output;
use chiaro_ir::Binding;
use chiaro_lowering::requirements::{Kind, Role};
use glow::HasContext;

use super::{Context, made, resources};
use crate::cases::Execution;

impl Context {
    /// Binds the buffers that the outputs need. Returns each of the case's own buffers, with its
    /// size.
    pub(super) fn bind_buffers(
        &self,
        case: &Execution,
        outputs: &[Output],
    ) -> Result<BTreeMap<Binding, (glow::Buffer, usize)>> {
        let first_instance = case.scene.draw.as_ref().map_or(0, |draw| draw.instances.start);
        let parameters = [0, 0, 0, 0, first_instance].map(u32::to_le_bytes).concat();
        let mut buffers = BTreeMap::new();
        for data in &case.buffers {
            buffers.insert(data.place(), (self.buffer(&data.before)?, data.before.len()));
        }
        let mut resources = resources(case, outputs);
        // Two stages may need different sizes at one slot, so the larger is bound last.
        resources.sort_by_key(|(_, resource)| resource.min_size);
        for (place, resource) in resources {
            let slot = || resource.slot.context("a buffer has no slot");
            let own = case.buffers.iter().find(|data| Some(data.place()) == place);
            let (target, buffer) = match resource.kind {
                _ if resource.role == Role::BufferSizes => continue,
                Kind::UniformBuffer => {
                    let mut bytes = match resource.role {
                        Role::DrawParameters => parameters.clone(),
                        Role::Immediates => case.scene.immediate.clone(),
                        Role::DepthRange => {
                            case.scene.draw.as_ref().context("no draw")?.viewport.depth_bytes()
                        }
                        _ => own.context("no such buffer")?.before.clone(),
                    };
                    let size = resource.min_size.context("a uniform buffer has no size")?;
                    bytes.resize(size as usize, 0);
                    (glow::UNIFORM_BUFFER, self.buffer(&bytes)?)
                }
                Kind::StorageBuffer | Kind::ReadOnlyStorageBuffer => (
                    glow::SHADER_STORAGE_BUFFER,
                    buffers[&own.context("no such buffer")?.place()].0,
                ),
                _ => continue,
            };
            unsafe { self.gl.bind_buffer_base(target, slot()?, Some(buffer)) };
        }
        outputs.iter().try_for_each(|output| self.bind_sizes(case, output))?;
        Ok(buffers)
    }

    /// Binds the table of buffer sizes of one stage, if it has one.
    fn bind_sizes(&self, case: &Execution, output: &Output) -> Result<()> {
        let (rows, entries) =
            (&output.requirements.buffer_sizes, &output.requirements.entry_points);
        let mut resources = entries.iter().flat_map(|entry| &entry.resources);
        let Some(table) = resources.find(|it| it.role == Role::BufferSizes) else { return Ok(()) };
        let size = |place: &Binding| {
            let data = case.buffers.iter().find(|data| data.place() == *place);
            data.map(|data| data.before.len() as u32).context("no such buffer")
        };
        let mut words = vec![0; rows.len()];
        for (row, place) in rows.iter().enumerate() {
            let elements = case.scene.arrays.get(place);
            words[row] = if elements.is_some() { words.len() as u32 } else { size(place)? };
            for element in elements.into_iter().flatten() {
                words.push(size(element)?);
            }
        }
        let mut bytes: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        bytes.resize(bytes.len().max(table.min_size.unwrap_or(0) as usize), 0);
        let is_uniform = table.kind == Kind::UniformBuffer;
        let target = if is_uniform { glow::UNIFORM_BUFFER } else { glow::SHADER_STORAGE_BUFFER };
        let (slot, buffer) = (table.slot.context("the table has no slot")?, self.buffer(&bytes)?);
        unsafe { self.gl.bind_buffer_base(target, slot, Some(buffer)) };
        Ok(())
    }

    pub(super) fn buffer(&self, bytes: &[u8]) -> Result<glow::Buffer> {
        unsafe {
            let buffer = made(self.gl.create_buffer())?;
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::DYNAMIC_COPY);
            Ok(buffer)
        }
    }
}
