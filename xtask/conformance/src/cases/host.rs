//! The state of a pipeline, and what a host does with it when an output asks for it.

use anyhow::{Context, Result};
use chiaro_ir::Binding;
use chiaro_lowering::requirements::Role;
use chiaro_lowering::{Attribute, Requirements, StepMode, VertexBuffer, VertexFormat};

use super::{Buffer, Draw, Execution};

/// A square viewport in the top left corner of the attachments.
#[derive(Clone, Copy)]
pub struct Viewport {
    /// Its width and height, in pixels.
    pub side: u32,
    /// Its least and greatest depth.
    pub depths: [f32; 2],
}

/// The vertex buffers and indices of a draw.
#[derive(Clone)]
pub struct VertexInput {
    /// The layout and the bytes of each buffer that the driver fetches from.
    pub buffers: Vec<(VertexBuffer, Vec<u8>)>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// What is added to each index.
    pub base_vertex: u32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { side: Draw::SIZE, depths: [0.0, 1.0] }
    }
}

impl Viewport {
    /// The contents of a resource with the role `DepthRange`.
    pub fn depth_bytes(&self) -> Vec<u8> {
        self.depths.map(f32::to_le_bytes).concat()
    }
}

impl Draw {
    /// The layout and the bytes of each buffer that the driver fetches from.
    pub fn vertex_buffers(&self) -> Vec<(VertexBuffer, Vec<u8>)> {
        if let Some(input) = &self.input {
            return input.buffers.clone();
        }
        let attributes = [0, 1].map(|at| Attribute::new(at, 16 * at, VertexFormat::Float32x4));
        vec![(VertexBuffer::new(32, StepMode::Vertex, attributes.into()), self.vertex_bytes())]
    }
}

impl Execution {
    /// Puts the viewport's depths in the immediate data, if an output takes them there. Vertex
    /// buffers that it pulls become storage buffers, and the driver then fetches from none.
    pub fn supply(&mut self, requirements: &Requirements) -> Result<()> {
        let Some(draw) = &mut self.scene.draw else { return Ok(()) };
        let vertex_buffers = draw.vertex_buffers();
        for resource in requirements.entry_points.iter().flat_map(|entry| &entry.resources) {
            if let (Role::DepthRange, Some(offset)) = (resource.role, resource.offset) {
                let (immediate, start) = (&mut self.scene.immediate, offset as usize);
                immediate.resize(immediate.len().max(start + 8), 0);
                immediate[start..start + 8].copy_from_slice(&draw.viewport.depth_bytes());
            } else if resource.role == Role::VertexBuffer {
                let found = resource.index.and_then(|index| vertex_buffers.get(index as usize));
                let before = found.context("no such vertex buffer")?.1.clone();
                let Binding { group, binding } = resource.binding.context("it has no binding")?;
                let space = "storage".into();
                self.buffers.push(Buffer { group, binding, space, before, ..Buffer::default() });
                draw.input.iter_mut().for_each(|input| input.buffers.clear());
            }
        }
        Ok(())
    }
}
