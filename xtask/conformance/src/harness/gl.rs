//! Runs GLSL on llvmpipe, through EGL with no surface.
#![allow(unsafe_code)]
// Safety: a `Context` is current on its thread for as long as it lives, and its GL objects are
// destroyed with it.

mod buffers;
mod names;
mod textures;
mod vertices;

use std::sync::OnceLock;

use anyhow::{Context as _, Result, anyhow, ensure};
use chiaro_glsl_writer::{Output, Version};
use chiaro_ir::{Binding, Stage, TexelFormat};
use chiaro_lowering::requirements::{EntryPoint, Kind, Resource, Role};
use glow::HasContext;
use khronos_egl as egl;

use crate::cases::{Draw, Execution, Memory, Viewport};

type Egl = egl::DynamicInstance<egl::EGL1_5>;

const PLATFORM_SURFACELESS: u32 = 0x31dd;

/// An OpenGL context. Each shader or run gets a fresh one.
pub struct Context {
    gl: glow::Context,
    egl: &'static Egl,
    display: egl::Display,
    handle: egl::Context,
}

impl Context {
    /// Creates an ES 3.0, an ES 3.1 or a desktop 4.5 context to suit `version`, and makes it current on this
    /// thread.
    pub fn new(version: Version) -> Result<Self> {
        static EGL: OnceLock<Result<Egl, String>> = OnceLock::new();
        let egl = EGL.get_or_init(|| {
            // lavapipe is loaded first. It needs a newer C++ library than llvmpipe does, and
            // whichever library is loaded first serves both.
            super::vulkan::require().map_err(|error| error.to_string())?;
            unsafe { Egl::load_required() }.map_err(|error| error.to_string())
        });
        let egl = egl
            .as_ref()
            .map_err(|error| anyhow!("cannot load EGL; run `cargo xtask setup`: {error}"))?;
        let display = unsafe {
            egl.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )?
        };
        egl.initialize(display)?;
        let (api, major, minor) = match version {
            Version::Es300 => (egl::OPENGL_ES_API, 3, 0),
            Version::Es310 => (egl::OPENGL_ES_API, 3, 1),
            _ => (egl::OPENGL_API, 4, 5),
        };
        egl.bind_api(api)?;
        let attributes =
            [egl::CONTEXT_MAJOR_VERSION, major, egl::CONTEXT_MINOR_VERSION, minor, egl::NONE];
        let handle = egl.create_context(
            display,
            unsafe { egl::Config::from_ptr(std::ptr::null_mut()) },
            None,
            &attributes,
        )?;
        egl.make_current(display, None, None, Some(handle))?;
        let gl = unsafe {
            glow::Context::from_loader_function(|name| {
                egl.get_proc_address(name).map_or(std::ptr::null(), |found| found as _)
            })
        };
        Ok(Self { gl, egl, display, handle })
    }

    /// An extension that the shader requires and llvmpipe lacks.
    pub fn missing_extension(&self, output: &Output) -> Option<&'static str> {
        output
            .extensions
            .iter()
            .copied()
            .find(|&name| !self.gl.supported_extensions().contains(name))
    }

    /// Compiles one stage. The error has the driver's log and the GLSL.
    pub fn compile(&self, output: &Output) -> Result<glow::Shader> {
        let kind = match output.stage {
            Stage::Vertex => glow::VERTEX_SHADER,
            Stage::Fragment => glow::FRAGMENT_SHADER,
            _ => glow::COMPUTE_SHADER,
        };
        let gl = &self.gl;
        unsafe {
            let shader = made(gl.create_shader(kind))?;
            gl.shader_source(shader, &output.text);
            gl.compile_shader(shader);
            ensure!(
                gl.get_shader_compile_status(shader),
                "{}\n{}",
                gl.get_shader_info_log(shader),
                output.text
            );
            Ok(shader)
        }
    }

    /// Compiles the stages and links them into a program. The error has the driver's log. For ES
    /// 3.00 it also assigns the slots.
    pub fn link(&self, outputs: &[Output]) -> Result<glow::Program> {
        let gl = &self.gl;
        unsafe {
            let program = made(gl.create_program())?;
            for output in outputs {
                gl.attach_shader(program, self.compile(output)?);
            }
            gl.link_program(program);
            ensure!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
            if outputs.iter().any(|output| output.version == Version::Es300) {
                self.assign_slots(program, outputs)?;
            }
            Ok(program)
        }
    }

    /// Runs a compute shader, or for a draw a vertex and a fragment shader. It binds and enables only what
    /// their requirements name.
    pub fn run(&self, case: &Execution, outputs: &[Output]) -> Result<Memory> {
        let (gl, program, mut memory) = (&self.gl, self.link(outputs)?, Memory::new());
        unsafe {
            gl.use_program(Some(program));
            for name in outputs.iter().flat_map(|output| &output.requirements.features) {
                gl.enable(capability(name).with_context(|| format!("what is {name}?"))?);
            }
            let buffers = self.bind_buffers(case, outputs)?;
            let images = self.bind_textures(case, outputs, program)?;
            match &case.scene.draw {
                Some(draw) => {
                    self.draw(draw, &outputs[0].requirements.entry_points[0], &mut memory)?
                }
                None => {
                    gl.dispatch_compute(case.workgroups[0], case.workgroups[1], case.workgroups[2])
                }
            }
            gl.memory_barrier(glow::ALL_BARRIER_BITS);
            for (place, (buffer, size)) in buffers {
                gl.bind_buffer(glow::COPY_READ_BUFFER, Some(buffer));
                let mapped =
                    gl.map_buffer_range(glow::COPY_READ_BUFFER, 0, size as i32, glow::MAP_READ_BIT);
                ensure!(!mapped.is_null(), "cannot map a buffer");
                memory.insert(place, std::slice::from_raw_parts(mapped, size).to_vec());
            }
            for (place, image) in images {
                memory.insert(place, self.download(image)?);
            }
            let error = gl.get_error();
            ensure!(error == glow::NO_ERROR, "GL error {error:#x}");
        }
        Ok(memory)
    }

    fn draw(&self, draw: &Draw, vertex: &EntryPoint, memory: &mut Memory) -> Result<()> {
        let (gl, size) = (&self.gl, Draw::SIZE as i32);
        let mut formats: Vec<_> = draw.targets.iter().map(|format| format.name()).collect();
        formats.extend(draw.depth.then_some("depth32float"));
        let (framebuffer, mut targets) = self.framebuffer(&formats, draw.samples)?;
        unsafe {
            let Viewport { side, depths: [least, most] } = draw.viewport;
            gl.front_face(if vertex.reverse_winding { glow::CW } else { glow::CCW });
            gl.viewport(0, 0, side as i32, side as i32);
            gl.depth_range_f32(least, most);
            gl.enable(glow::DEPTH_TEST);
            self.primitives(draw, vertex)?;

            if draw.depth {
                let mut depths = vec![0; Draw::bytes(TexelFormat::R32Float)];
                gl.read_pixels(
                    0,
                    0,
                    size,
                    size,
                    glow::DEPTH_COMPONENT,
                    glow::FLOAT,
                    glow::PixelPackData::Slice(Some(&mut depths)),
                );
                memory.insert(Draw::target(draw.targets.len()), depths);
            }
            if draw.samples > 1 {
                targets = self.framebuffer(&formats, 1)?.1;
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(framebuffer));
                gl.blit_framebuffer(
                    0,
                    0,
                    size,
                    size,
                    0,
                    0,
                    size,
                    size,
                    glow::COLOR_BUFFER_BIT,
                    glow::NEAREST,
                );
            }
        }
        for (at, target) in targets.into_iter().take(draw.targets.len()).enumerate() {
            memory.insert(Draw::target(at), self.download(target)?);
        }
        Ok(())
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // Nothing can be done about a failure here, and the next context would meet it too.
        let _ = self.egl.make_current(self.display, None, None, None);
        let _ = self.egl.destroy_context(self.display, self.handle);
    }
}

/// The resources that the outputs need bound, each with the binding under which a case holds its
/// data. A binding array gives one for each of its slots.
fn resources(case: &Execution, outputs: &[Output]) -> Vec<(Option<Binding>, Resource)> {
    let mut found = Vec::new();
    for output in outputs {
        let all = || output.requirements.entry_points.iter().flat_map(|entry| &entry.resources);
        for resource in all() {
            let mut planes = output.lowered.external_textures.iter();
            let planes = planes.find(|planes| Some(planes.texture) == resource.binding);
            let place = match resource.role {
                Role::ExternalPlane => planes.map(|planes| planes.plane_1),
                Role::ExternalParams => planes.map(|planes| planes.params),
                _ => resource.binding,
            };
            // A texture and its sampler have a unit for each pair of their elements.
            let count_of = |kind| {
                let mate = all().find(|it| it.kind == kind && it.slot == resource.slot);
                mate.and_then(|it| it.count).unwrap_or(1)
            };
            let own = resource.count;
            let (run, rounds) = match resource.kind {
                Kind::Texture => (count_of(Kind::Sampler), 1),
                Kind::Sampler => (1, count_of(Kind::Texture)),
                _ => (1, 1),
            };
            for at in 0..own.unwrap_or(1) * run * rounds {
                let element =
                    |count| case.scene.arrays.get(&place?)?.get((at / run % count) as usize);
                let mut one = resource.clone();
                one.slot = resource.slot.map(|first| first + at);
                found.push((own.map_or(place, |count| element(count).copied()), one));
            }
        }
    }
    found
}

fn capability(name: &str) -> Option<u32> {
    match name.strip_prefix("GL_CLIP_DISTANCE") {
        Some(number) => Some(glow::CLIP_DISTANCE0 + number.parse::<u32>().ok()?),
        None => (name == "GL_TEXTURE_CUBE_MAP_SEAMLESS").then_some(glow::TEXTURE_CUBE_MAP_SEAMLESS),
    }
}

fn made<T>(object: Result<T, String>) -> Result<T> {
    object.map_err(|error| anyhow!(error))
}
