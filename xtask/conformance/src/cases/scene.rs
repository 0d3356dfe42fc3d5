//! What a case may have besides buffers: textures, samplers, worlds, immediates and a draw.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use chiaro_interpreter::Image;
use chiaro_ir::{Binding, Literal, TexelFormat, TextureClass};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// All that an execution case has besides its shader and buffers.
#[derive(Clone, Default, serde::Serialize)]
pub struct Scene {
    /// The sampled and storage textures to bind.
    pub textures: Vec<Texture>,
    /// The samplers to bind, including those that compare.
    pub samplers: Vec<Sampler>,
    /// The acceleration structures to bind.
    #[serde(skip)]
    pub worlds: Vec<super::World>,
    /// For each binding array, the places of the resources that are its elements. They lie in the
    /// group [`Scene::ELEMENTS`], and are bound only through the array.
    #[serde(skip)]
    pub arrays: BTreeMap<Binding, Vec<Binding>>,
    /// The specialisation constants or function constants to set, by id.
    #[serde(skip)]
    pub specialization: BTreeMap<u16, Literal>,
    /// The bindings that have dynamic offsets, with those. Only Metal's argument buffers use them.
    #[serde(skip)]
    pub dynamic_offsets: BTreeMap<Binding, u32>,
    /// The bytes of the `var<immediate>`. It is empty if the shader has none.
    #[serde(with = "hex")]
    pub immediate: Vec<u8>,
    /// The draw, or `None` for a dispatch. With a draw, the case's entry point is the fragment
    /// shader.
    pub draw: Option<Draw>,
    /// How far `f32` results may be from those of the reference. With `None`, every byte must
    /// match.
    #[serde(skip)]
    pub tolerance: Option<f64>,
    /// The right results: what the reference (Dawn or the interpreter) left in the buffers, storage
    /// textures and attachments.
    #[serde(skip)]
    pub expected: Vec<super::Buffer>,
    /// Whether a run on lavapipe goes through Vulkan's validation layer.
    #[serde(skip)]
    pub has_layer: bool,
    /// What `debugPrintf` must print, which only that layer shows.
    #[serde(skip)]
    pub printed: Vec<String>,
}

/// A texture to bind. The first mip level of a storage texture is read back after the run.
#[derive(Clone)]
pub struct Texture {
    /// The group and binding at which the shader declares it.
    pub place: Binding,
    /// The type with which the shader declares it.
    pub ty: chiaro_ir::Texture,
    /// The texels. Nothing can be uploaded to a multisampled texture, so one of those is cleared to
    /// [`Texture::CLEAR`] instead.
    pub image: Image,
}

/// A sampler to bind, described in terms that every harness can translate.
#[derive(Clone, serde::Serialize)]
pub struct Sampler {
    /// The group and binding at which the shader declares it.
    pub place: Binding,
    /// Whether it filters linearly, within and between mip levels. Otherwise it takes the nearest
    /// texel.
    pub is_linear: bool,
    /// Whether coordinates wrap around. Otherwise they are clamped to the edge.
    pub repeats: bool,
    /// Whether it is a comparison sampler. The comparison is always `less`.
    pub compares: bool,
}

/// A draw of a list of triangles, or of meshes. The attachments are squares of [`Draw::SIZE`] pixels a side, and
/// the colour targets start as zeros.
#[derive(Clone, serde::Serialize)]
pub struct Draw {
    /// The name of the vertex or mesh shader's entry point.
    pub vertex_entry: String,
    /// For each vertex, the `vec4f` inputs at locations 0 and 1.
    pub vertices: Vec<[[f32; 4]; 2]>,
    /// The index in `vertices` at which the draw starts. It goes on to the last vertex.
    pub first_vertex: u32,
    /// The values of `instance_index` that are drawn.
    pub instances: std::ops::Range<u32>,
    /// The formats of the colour targets. After the draw, each target is resolved if it is
    /// multisampled, and read back to the place that [`Draw::target`] gives.
    pub targets: Vec<TexelFormat>,
    /// Whether there is a `less` depth test. The depths start at 1, and are read back as if they
    /// were one more target.
    pub depth: bool,
    /// The number of samples in each pixel, which is 1 without multisampling.
    pub samples: u32,
    /// The input attachments: for each, its binding and the index of the target that it reads.
    #[serde(skip)]
    pub inputs: Vec<(Binding, u32)>,
    /// It is `Some` if the shader sees what earlier fragments wrote. The number says how many
    /// targets, at the end of the list, hold pixel local storage.
    #[serde(skip)]
    pub pixel_local: Option<usize>,
    /// Where the primitives come from.
    #[serde(skip)]
    pub geometry: Geometry,
    /// The number of views, which is 1 without multiview. Each has a layer of every attachment.
    #[serde(skip)]
    pub views: u32,
    /// Where clip space lies in the attachments.
    #[serde(skip)]
    pub viewport: super::Viewport,
    /// The buffers and indices to draw in place of `vertices`. Only lavapipe and llvmpipe take them.
    #[serde(skip)]
    pub input: Option<super::VertexInput>,
}

/// Where the primitives of a draw come from.
#[derive(Clone, PartialEq, Eq)]
pub enum Geometry {
    /// A vertex shader makes them.
    Vertices {
        /// How often the vertices are drawn, in one command. `draw_index` counts these draws.
        draws: u32,
    },
    /// A mesh shader makes them. The case's workgroups are those of the first stage.
    Mesh {
        /// The name of the task shader, if there is one.
        task_entry: Option<String>,
    },
}

impl Scene {
    /// The group in which the elements of binding arrays have their places. No shader uses it.
    pub const ELEMENTS: u32 = 200;

    /// Returns the place of an element of the binding array at `array`, which may be a new last
    /// one.
    pub fn element(&mut self, array: Binding, index: usize) -> Result<Binding> {
        let count = self.arrays.values().map(Vec::len).sum::<usize>() as u32;
        let elements = self.arrays.entry(array).or_default();
        ensure!(index <= elements.len(), "the element {index} comes too early");
        if index == elements.len() {
            elements.push(Binding::new(Self::ELEMENTS, count));
        }
        Ok(elements[index])
    }
}

impl Texture {
    /// The value of every channel and sample of a multisampled texture.
    pub const CLEAR: f32 = 1.0;

    /// WebGPU's name for its format.
    pub fn format(&self) -> &'static str {
        if self.ty.is_depth() { "depth16unorm" } else { self.image.format.name() }
    }
}

impl Draw {
    /// The width and height of the attachments, in pixels.
    pub const SIZE: u32 = 8;

    /// The place of an attachment in the [`Memory`](super::Memory) after a run.
    pub fn target(index: usize) -> Binding {
        Binding::new(100, index as u32)
    }

    /// For each member of the pixel local storage, the index and format of the target that holds
    /// it.
    pub fn pixel_local_targets(&self) -> impl Iterator<Item = (u32, TexelFormat)> {
        (0..)
            .zip(self.targets.iter().copied())
            .skip(self.targets.len() - self.pixel_local.unwrap_or(0))
    }

    /// Returns the contents of the vertex buffer, with 32 bytes for each vertex.
    pub fn vertex_bytes(&self) -> Vec<u8> {
        self.vertices
            .as_flattened()
            .as_flattened()
            .iter()
            .flat_map(|float| float.to_le_bytes())
            .collect()
    }

    /// The arguments of each draw, as Vulkan and OpenGL read them from a buffer.
    pub fn indirect_bytes(&self) -> Vec<u8> {
        let Geometry::Vertices { draws } = self.geometry else { return Vec::new() };
        let (count, first) = (self.vertices.len() as u32 - self.first_vertex, self.first_vertex);
        let words = [count, self.instances.len() as u32, first, self.instances.start];
        words.map(u32::to_le_bytes).as_flattened().repeat(draws as usize)
    }

    /// The size in bytes of a whole attachment of this format.
    pub fn bytes(format: TexelFormat) -> usize {
        (Self::SIZE * Self::SIZE) as usize * Image::texel_size(format)
    }
}

/// Writes the texture in WebGPU's terms, for the script that drives Dawn.
impl Serialize for Texture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let levels = self.image.levels.iter().enumerate();
        let levels: Vec<_> = levels
            .map(|(at, bytes)| (self.image.level_size(self.ty.dimension, at), hex::encode(bytes)))
            .collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("place", &self.place)?;
        map.serialize_entry("format", self.format())?;
        map.serialize_entry("dimension", &self.ty.dimension.name().replace('_', "-"))?;
        map.serialize_entry("samples", &self.image.samples)?;
        map.serialize_entry("is_storage", &matches!(self.ty.class, TextureClass::Storage { .. }))?;
        map.serialize_entry("levels", &levels)?;
        map.end()
    }
}
