//! Vertex buffers, indices, and the command that draws them.

use anyhow::{Context as _, Result};
use chiaro_lowering::requirements::EntryPoint;
use chiaro_lowering::{Attribute, StepMode, VertexFormat};
use glow::HasContext;

use super::{Context, made};
use crate::cases::{Draw, Geometry, VertexInput};
use crate::harness::vertex_formats::Fetch;

impl Context {
    /// Whether the driver fetches attributes of this format. ES has no `GL_BGRA` among them.
    pub fn can_fetch(&self, format: VertexFormat) -> Result<bool> {
        Ok(Fetch::of(format)?.size != glow::BGRA || !self.gl.version().is_embedded)
    }

    pub(super) fn primitives(&self, draw: &Draw, vertex: &EntryPoint) -> Result<()> {
        let (gl, instances) = (&self.gl, draw.instances.len() as i32);
        let (mode, ty) = (glow::TRIANGLES, glow::UNSIGNED_INT);
        unsafe {
            gl.bind_vertex_array(Some(made(gl.create_vertex_array())?));
            if let Some(input) = &draw.input {
                self.bind_input(input, draw.instances.start)?;
                let (count, base) = (self.bind_indices(&input.indices, vertex)?, input.base_vertex);
                gl.draw_elements_instanced_base_vertex(mode, count, ty, 0, instances, base as i32);
                return Ok(());
            }
            self.buffer(&draw.vertex_bytes())?;
            for location in 0..2 {
                let offset = 16 * location as i32;
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, 4, glow::FLOAT, false, 32, offset);
            }
            let indices: Vec<_> = (draw.first_vertex..draw.vertices.len() as u32).collect();
            let count = self.bind_indices(&indices, vertex)?;
            match draw.geometry {
                Geometry::Vertices { draws: draws @ 2.. } => self.multi_draw(count, draws)?,
                _ => gl.draw_elements_instanced(mode, count, ty, 0, instances),
            }
        }
        Ok(())
    }

    /// Binds an index buffer, and returns its length.
    fn bind_indices(&self, indices: &[u32], vertex: &EntryPoint) -> Result<i32> {
        let mut indices = indices.to_vec();
        // GL takes flat inputs from a triangle's last vertex, and ES has no `glProvokingVertex`
        // to change that. So each triangle is rotated until its first vertex comes last.
        if vertex.first_vertex_convention {
            indices.chunks_mut(3).for_each(|triangle| triangle.rotate_left(1));
        }
        let bytes: Vec<_> = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        unsafe { self.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.buffer(&bytes)?)) };
        Ok(indices.len() as i32)
    }

    fn bind_input(&self, input: &VertexInput, first_instance: u32) -> Result<()> {
        let gl = &self.gl;
        for (slot, (layout, bytes)) in (0..).zip(&input.buffers) {
            // ES has no first instance, so the buffer is bound from that element on.
            let divisor = u32::from(layout.step_mode == StepMode::Instance);
            let (start, stride) = (divisor * first_instance * layout.stride, layout.stride);
            unsafe {
                gl.bind_vertex_buffer(slot, Some(self.buffer(bytes)?), start as i32, stride as i32);
                gl.vertex_binding_divisor(slot, divisor);
                for &Attribute { location, offset, format, .. } in &layout.attributes {
                    let (&Fetch { size, ty, .. }, name) = (Fetch::of(format)?, format.name());
                    if name.contains("int") {
                        gl.vertex_attrib_format_i32(location, size as i32, ty, offset);
                    } else {
                        let is_norm = name.contains("norm");
                        gl.vertex_attrib_format_f32(location, size as i32, ty, is_norm, offset);
                    }
                    gl.vertex_attrib_binding(location, slot);
                    gl.enable_vertex_attrib_array(location);
                }
            }
        }
        Ok(())
    }

    /// Draws the first `count` indices `draws` times, in one command. glow lacks this function.
    fn multi_draw(&self, count: i32, draws: u32) -> Result<()> {
        type MultiDraw = unsafe extern "system" fn(u32, *const i32, u32, *const usize, i32);
        let function = self.egl.get_proc_address("glMultiDrawElements").context("no multi-draw")?;
        let (counts, offsets) = (vec![count; draws as usize], vec![0; draws as usize]);
        unsafe {
            let function = std::mem::transmute::<extern "system" fn(), MultiDraw>(function);
            function(
                glow::TRIANGLES,
                counts.as_ptr(),
                glow::UNSIGNED_INT,
                offsets.as_ptr(),
                draws as i32,
            );
        }
        Ok(())
    }
}
