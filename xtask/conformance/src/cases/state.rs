//! The draws of `tests/state`, each with the pipeline state that goes into its shaders.

mod attributes;

use anyhow::Result;
use chiaro::Options;
use chiaro_ir::{Binding, Scalar, TexelFormat};
use chiaro_lowering::{DepthRange, Depths, VertexFormat};

use super::{Buffer, Draw, Execution, Geometry, Scene, Viewport};
use crate::runner::Case;

/// A draw, how it is compiled, and what it must show.
#[derive(Clone)]
pub struct Trial {
    /// The draw.
    pub case: Execution,
    /// The options, with the state in them.
    pub options: Options,
    /// How the stages are compiled.
    pub build: Build,
    /// What it must show.
    pub claim: Claim,
}

/// A way to compile the stages of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// One output has every entry point.
    Whole,
    /// Each stage is compiled alone.
    Apart,
    /// Both are compiled as a pipeline.
    Pipeline,
}

/// What a [`Trial`] must show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The attachments have the expected bytes.
    Depths,
    /// The buffer has the expected bytes.
    Centers,
    /// In these components, each sample sees the position that the entry point `by_pixel` sees.
    PositionsOfPixels(&'static str),
    /// The fragment function gives this sample mask.
    Mask(u32),
    /// Pulled attributes of this format, read as this type, are those that the driver fetches.
    AsFetched(VertexFormat, Scalar),
    /// Each word that is pulled comes from its own buffer.
    ReadsInside,
}

const DEPTHS: [f32; 2] = [0.25, 0.75];
const PIXELS: usize = (Draw::SIZE * Draw::SIZE) as usize;

impl Case for Trial {
    fn id(&self) -> &str {
        &self.case.id
    }
}

impl Trial {
    /// Makes them all.
    pub fn all() -> Result<Vec<Self>> {
        Ok([depths()?, positions()?, masks()?, attributes::trials()?].concat())
    }

    /// One triangle, drawn with two entry points of a file.
    fn new(file: &str, [vertex, fragment]: [&str; 2], claim: Claim) -> Result<Self> {
        let draw = Draw {
            vertex_entry: vertex.into(),
            vertices: vec![Default::default(); 3],
            first_vertex: 0,
            instances: 0..1,
            targets: vec![TexelFormat::Rgba8Unorm],
            depth: false,
            samples: 1,
            inputs: Vec::new(),
            pixel_local: None,
            geometry: Geometry::Vertices { draws: 1 },
            views: 1,
            viewport: Viewport { depths: DEPTHS, ..Viewport::default() },
            input: None,
        };
        let case = Execution {
            id: format!("tests/state/{file}"),
            wgsl: std::fs::read_to_string(crate::root().join(format!("tests/state/{file}.wgsl")))?,
            entry: fragment.into(),
            scene: Scene { draw: Some(draw), ..Scene::default() },
            ..Execution::default()
        };
        Ok(Self { case, options: Options::default(), build: Build::Apart, claim })
    }

    /// The draw of its case.
    pub fn draw(&self) -> &Draw {
        self.case.scene.draw.as_ref().expect("every trial draws")
    }

    fn draw_mut(&mut self) -> &mut Draw {
        self.case.scene.draw.as_mut().expect("every trial draws")
    }

    fn named(mut self, variant: &str) -> Self {
        self.case.id += &format!("/{variant}");
        self
    }

    fn bind(&mut self, space: &str, before: Vec<u8>) {
        let (binding, space) = (self.case.buffers.len() as u32, space.into());
        self.case.buffers.push(Buffer { binding, space, before, ..Buffer::default() });
    }

    fn expect(&mut self, Binding { group, binding }: Binding, after: Vec<u8>) {
        self.case.scene.expected.push(Buffer { group, binding, after, ..Buffer::default() });
    }
}

fn bytes(floats: impl IntoIterator<Item = f32>) -> Vec<u8> {
    floats.into_iter().flat_map(f32::to_le_bytes).collect()
}

fn depths() -> Result<Vec<Trial>> {
    let mut plain = Trial::new("frag-depth-not-clamped", ["vs", "fs"], Claim::Depths)?;
    plain.draw_mut().targets.clear();
    plain.expect(Draw::target(0), bytes([DEPTHS[1]; PIXELS]));
    let short = beside_immediates("vs", 4, 1.0)?.named("short");
    let long = beside_immediates("vs_long", 20, 17.0)?.named("long");

    let ranges = [
        ("supplied", DepthRange::Supplied),
        ("fixed", DepthRange::Fixed(Depths(DEPTHS[0], DEPTHS[1]))),
    ];
    let builds = [("whole", Build::Whole), ("apart", Build::Apart), ("pipeline", Build::Pipeline)];
    let mut trials = Vec::new();
    for mut trial in [plain, short, long] {
        trial.draw_mut().depth = true;
        for (bounds, range) in ranges {
            trial.options.shared.depth_range = range;
            let each =
                |(name, build)| Trial { build, ..trial.clone() }.named(&format!("{bounds}-{name}"));
            trials.extend(builds.map(each));
        }
    }
    Ok(trials)
}

/// `words` is the length of the immediate data, and `read` the word that the vertex shader reads.
fn beside_immediates(vertex: &str, words: u8, read: f32) -> Result<Trial> {
    let mut trial = Trial::new("depth-beside-immediates", [vertex, "fs"], Claim::Depths)?;
    trial.draw_mut().targets = vec![TexelFormat::Rgba32Float];
    trial.case.scene.immediate = bytes((1..=words).map(f32::from));
    for first in [100, 200] {
        trial.bind("uniform", bytes((first..first + 4u8).map(f32::from)));
    }
    trial.expect(Draw::target(0), bytes([read, 100.0, 4.0, 201.0]).repeat(PIXELS));
    let row = (0..Draw::SIZE).map(|x| ((x as f32 + 0.5) / 8.0).clamp(DEPTHS[0], DEPTHS[1]));
    trial.expect(Draw::target(1), bytes(row).repeat(Draw::SIZE as usize));
    Ok(trial)
}

fn positions() -> Result<Vec<Trial>> {
    let mut one = Trial::new("position-under-sample-shading", ["vs", "fs"], Claim::Centers)?;
    (one.draw_mut().samples, one.draw_mut().viewport.side) = (4, 1);
    one.bind("storage", vec![0; 32]);
    one.expect(Binding::new(0, 0), bytes([0.5; 8]));

    // The triangle's edges cross pixels, so some are covered without their centres.
    let corners = [[-0.9, -0.8, 0.2, 1.0], [0.95, -0.4, 0.8, 2.0], [-0.3, 0.9, 0.6, 4.0]];
    let vertices = corners.map(|[x, y, z, w]| [[x * w, y * w, z * w, w], [0.0; 4]]);
    let mut trials = vec![one];
    for entry in ["by_index", "by_input"] {
        // w has its own case, so that a driver which fails there still shows the others.
        for components in ["xyz", "w"] {
            let claim = Claim::PositionsOfPixels(components);
            let mut trial = Trial::new("position-in-perspective", ["vs", entry], claim)?;
            (trial.draw_mut().samples, trial.draw_mut().vertices) = (4, vertices.into());
            trial.bind("storage", vec![0; 4 * PIXELS]);
            trial.bind("storage", vec![0; 64 * PIXELS]);
            trials.push(trial.named(&format!("{entry}-{components}")));
        }
    }
    Ok(trials)
}

fn masks() -> Result<Vec<Trial>> {
    const MASK: u32 = 0b1011;
    let trial = |(entry, mask)| {
        let mut trial = Trial::new("sample-mask", ["vs", entry], Claim::Mask(mask))?.named(entry);
        trial.options.msl = trial.options.msl.with_sample_mask(Some(MASK));
        Ok(trial)
    };
    [("without_mask", MASK), ("with_mask", MASK & 6)].into_iter().map(trial).collect()
}
