//! Vertex buffers, indices, and the command that draws them.

use anyhow::Result;
use ash::vk::{self, VertexInputAttributeDescription, VertexInputBindingDescription};
use chiaro_lowering::{Attribute, StepMode, VertexFormat};

use super::Run;
use crate::cases::{Draw, Execution, Geometry};
use crate::harness::vertex_formats::Fetch;

/// Whether lavapipe fetches attributes of this format.
pub fn can_fetch(format: VertexFormat) -> Result<bool> {
    let (gpu, format) = (super::device::gpu(false)?, Fetch::of(format)?.vulkan);
    let found = unsafe { gpu.instance.get_physical_device_format_properties(gpu.physical, format) };
    Ok(found.buffer_features.contains(vk::FormatFeatureFlags::VERTEX_BUFFER))
}

/// The buffers and the attributes of a draw's pipeline.
pub(super) fn descriptions(
    draw: &Draw,
) -> Result<(Vec<VertexInputBindingDescription>, Vec<VertexInputAttributeDescription>)> {
    let (mut buffers, mut attributes) = (Vec::new(), Vec::new());
    for (binding, (layout, _)) in (0..).zip(draw.vertex_buffers()) {
        let input_rate = match layout.step_mode {
            StepMode::Instance => vk::VertexInputRate::INSTANCE,
            _ => vk::VertexInputRate::VERTEX,
        };
        buffers.push(VertexInputBindingDescription { binding, stride: layout.stride, input_rate });
        for Attribute { location, offset, format, .. } in layout.attributes {
            let format = Fetch::of(format)?.vulkan;
            attributes.push(VertexInputAttributeDescription { location, binding, format, offset });
        }
    }
    Ok((buffers, attributes))
}

impl Run {
    /// Records the command that draws.
    pub(super) fn primitives(&mut self, case: &Execution, draw: &Draw) -> Result<()> {
        let (device, commands, [x, y, z]) = (self.device, self.commands, case.workgroups);
        let Geometry::Vertices { draws } = draw.geometry else {
            unsafe { self.gpu.meshes.cmd_draw_mesh_tasks(commands, x, y, z) };
            return Ok(());
        };
        for (binding, (_, bytes)) in (0..).zip(draw.vertex_buffers()) {
            let buffer = self.buffer(&bytes, None)?;
            unsafe { device.cmd_bind_vertex_buffers(commands, binding, &[buffer], &[0]) };
        }
        let Some(input) = &draw.input else {
            let arguments = self.buffer(&draw.indirect_bytes(), None)?;
            unsafe { device.cmd_draw_indirect(commands, arguments, 0, draws, 16) };
            return Ok(());
        };
        let bytes: Vec<_> = input.indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        let (indices, count) = (self.buffer(&bytes, None)?, input.indices.len() as u32);
        let (instances, first) = (draw.instances.len() as u32, draw.instances.start);
        unsafe {
            device.cmd_bind_index_buffer(commands, indices, 0, vk::IndexType::UINT32);
            device.cmd_draw_indexed(commands, count, instances, 0, input.base_vertex as i32, first);
        }
        Ok(())
    }
}
