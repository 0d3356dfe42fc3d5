//! Turns a shader of `tests/scenes` into an execution case. The README of that folder has the
//! rules.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use chiaro_interpreter::{Image, Options, Program};
use chiaro_ir::{
    Access, AddressSpace, Binding, Dimension, Module, Scalar, Stage, TexelFormat, TextureClass,
    TypeKind,
};
use rayon::prelude::*;

use super::{Buffer, Draw, Execution, Geometry, Memory, Sampler, Shader, Texture, texture_calls};
use crate::compile;
use crate::harness::{dawn, interpreter, rasterizer};
use crate::runner::Runner;

/// The triangles of every draw. Each vertex has its x and y in pixels, its depth and its w. The
/// draw starts at the second triangle, and the third faces away. No edge passes through the centre
/// of a pixel.
const TRIANGLES: [[[f32; 4]; 3]; 4] = [
    [[0.0, 0.0, 0.1, 1.0], [8.0, 0.0, 0.1, 1.0], [0.0, 8.0, 0.1, 1.0]],
    [[0.125, 0.25, 0.2, 1.0], [0.75, 7.875, 0.8, 2.0], [7.875, 1.375, 0.5, 4.0]],
    [[0.375, 2.125, 0.7, 2.0], [7.75, 0.125, 0.3, 1.0], [6.875, 7.75, 0.4, 1.0]],
    [[3.875, 0.125, 0.6, 1.0], [0.25, 6.875, 0.1, 1.0], [7.75, 7.125, 0.9, 2.0]],
];

impl Execution {
    /// Returns the cases of [`all`](Self::all), together with the scenes and the seeded programs,
    /// whose right results are worked out here.
    pub fn with_scenes(runner: &Runner) -> Result<Vec<Self>> {
        // Every suite of one run selects the same scenes, so Dawn is asked only once.
        static SCENES: OnceLock<Result<Vec<Execution>>> = OnceLock::new();
        let scenes =
            SCENES.get_or_init(|| scenes(runner)).as_ref().map_err(|error| anyhow!("{error:#}"))?;
        Ok([scenes.clone(), super::programs::all(runner)?, Self::all(runner)?].concat())
    }

    /// Makes a case of a scene, and takes the interpreter's results as the right ones.
    pub fn interpreted(shader: &Shader) -> Result<Self> {
        let (case, module) = (stage(shader)?, compile::parse(&shader.wgsl)?);
        let results = match case.scene.draw {
            Some(_) => rasterizer::draw(&case, &module)?,
            None => interpreter::run(&case, &module, Some(&case.entry), Options::default())?,
        };
        Ok(case.expecting(results))
    }

    /// Returns this case with its pixel local storage moved from the colour targets to storage
    /// images in `group`.
    #[must_use]
    pub fn with_pixel_local_images(&self, group: u32) -> Self {
        let mut case = self.clone();
        let Some(draw) = &mut case.scene.draw else { return case };
        for (at, format) in draw.pixel_local_targets().collect::<Vec<_>>() {
            draw.targets.pop();
            let (place, class) = (
                Binding::new(group, at),
                TextureClass::Storage { format, access: Access::ReadWrite },
            );
            let image =
                Image::new(format, [Draw::SIZE, Draw::SIZE, 1], vec![0; Draw::bytes(format)]);
            case.scene.textures.push(Texture {
                place,
                ty: chiaro_ir::Texture { dimension: Dimension::D2, class },
                image,
            });
            let expected = case
                .scene
                .expected
                .iter_mut()
                .filter(|buffer| buffer.place() == Draw::target(at as usize));
            expected.for_each(|buffer| buffer.group = group);
        }
        case
    }

    /// Runs the cases in Dawn on lavapipe, and takes its results as the right ones.
    pub fn with_results_of_dawn(cases: Vec<Self>) -> Result<Vec<Self>> {
        let results = cases.par_chunks(32).map(dawn::run).collect::<Result<Vec<_>>>()?;
        let complete = |(results, case): (Result<Memory>, Self)| {
            let describe = || format!("Dawn cannot run {}\n{}", case.id, case.wgsl);
            let results = results.with_context(describe)?;
            Ok(case.expecting(results))
        };
        results.into_iter().flatten().zip(cases).map(complete).collect()
    }

    pub(super) fn expecting(mut self, results: Memory) -> Self {
        for (place, after) in results {
            // The tolerance applies only to buffers and attachments. Anything else, such as a
            // storage texture, must match exactly.
            let is_result = place.group == Draw::target(0).group
                || self.buffers.iter().any(|buffer| buffer.place() == place);
            let mut buffer =
                Buffer { group: place.group, binding: place.binding, after, ..Buffer::default() };
            if let Some(most) = self.scene.tolerance.filter(|_| is_result) {
                buffer = buffer.within(most);
            }
            self.scene.expected.push(buffer);
        }
        self
    }
}

fn scenes(runner: &Runner) -> Result<Vec<Execution>> {
    let shaders =
        Shader::load(crate::root(), &["tests/scenes"])?.into_iter().chain(texture_calls::shaders());
    let (mut for_dawn, mut cases) =
        (Vec::new(), [super::video::cases(), super::foreign::executions()?].concat());
    for shader in shaders.filter(|shader| runner.selects(shader)) {
        if shader.directive("pixel_local").is_some() {
            cases.push(Execution::interpreted(&shader).with_context(|| shader.id.clone())?);
        } else {
            for_dawn.push(stage(&shader).with_context(|| shader.id.clone())?);
        }
    }
    cases.extend(Execution::with_results_of_dawn(for_dawn)?);
    Ok(cases)
}

pub(super) fn stage(shader: &Shader) -> Result<Execution> {
    stage_entry(shader, "main", "vertex")
}

/// Makes a case that fills every resource that `entry` uses. If `entry` is a fragment shader, the
/// case draws it with the vertex shader `vertex`.
pub(super) fn stage_entry(shader: &Shader, entry: &str, vertex: &str) -> Result<Execution> {
    let module = compile::parse(&shader.wgsl)?;
    let (id, wgsl) = (shader.id.clone(), shader.wgsl.clone());
    let mut case =
        Execution { id, wgsl, entry: entry.into(), workgroups: [2, 1, 1], ..Execution::default() };
    case.scene.tolerance = shader.directive("tolerance").map(str::parse).transpose()?;
    let program = Program::new(&module, Some(entry), &Options::default())?;
    fill(&mut case, &module, &program)?;
    if module[program.entry_point()].stage() == Some(Stage::Fragment) {
        fill(&mut case, &module, &Program::new(&module, Some(vertex), &Options::default())?)?;
        case.scene.draw = Some(draw(shader, vertex)?);
    }
    Ok(case)
}

/// Adds the resources of one entry point that the case lacks.
fn fill(case: &mut Execution, module: &Module, program: &Program) -> Result<()> {
    let mut resources = chiaro_testing::fill::resources(module, program)?;
    let filled: Vec<_> = (case.buffers.iter().map(Buffer::place))
        .chain(case.scene.samplers.iter().map(|sampler| sampler.place))
        .chain(case.scene.textures.iter().map(|texture| texture.place))
        .collect();
    for &global in program.globals() {
        let (Some(place), name) = (module[global].binding, module.global_name(global)) else {
            continue;
        };
        match module.types.kind(module.global_type(global)) {
            _ if filled.contains(&place) => {}
            TypeKind::Pointer { space, .. } => case.buffers.push(Buffer {
                group: place.group,
                binding: place.binding,
                space: if space == AddressSpace::Uniform { "uniform" } else { "storage" }.into(),
                before: resources.buffers[&place].clone(),
                ..Buffer::default()
            }),
            TypeKind::Sampler { comparison: compares } => {
                let (is_linear, repeats) = (name.contains("linear"), name.contains("repeat"));
                case.scene.samplers.push(Sampler { place, is_linear, repeats, compares });
            }
            TypeKind::Texture(ty) => {
                let mut image = resources.textures.remove(&place).context("no image")?;
                if ty.dimension == Dimension::D1 {
                    image.levels.truncate(1);
                }
                if ty.is_multisampled() {
                    let scale = if ty.scalar() == Scalar::F32 { 255.0 } else { 1.0 };
                    image.levels[0].fill((Texture::CLEAR * scale) as u8);
                }
                case.scene.textures.push(Texture { place, ty, image });
            }
            _ => {}
        }
    }
    if case.scene.immediate.is_empty() {
        case.scene.immediate = resources.immediate;
    }
    Ok(())
}

fn draw(shader: &Shader, vertex: &str) -> Result<Draw> {
    let vertices = TRIANGLES.as_flattened().iter().zip(0u8..).map(|(&[x, y, z, w], at)| {
        let half = Draw::SIZE as f32 / 2.0;
        let color = [5, 3, 7, 2].map(|step| f32::from(at * step % 11) / 10.0);
        [[(x / half - 1.0) * w, (1.0 - y / half) * w, z * w, w], color]
    });
    let targets = shader.directive("targets").unwrap_or("rgba32float").split(' ');
    Ok(Draw {
        vertex_entry: vertex.into(),
        vertices: vertices.collect(),
        first_vertex: 3,
        instances: 2..4,
        targets: targets
            .map(|name| TexelFormat::from_name(name).context("an unknown format"))
            .collect::<Result<_>>()?,
        depth: shader.directive("depth").is_some(),
        samples: shader.directive("samples").unwrap_or("1").parse()?,
        inputs: Vec::new(),
        pixel_local: shader.directive("pixel_local").map(str::parse).transpose()?,
        geometry: Geometry::Vertices { draws: 1 },
        views: 1,
        viewport: Default::default(),
        input: None,
    })
}
