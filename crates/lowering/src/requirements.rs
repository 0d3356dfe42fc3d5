//! All that a host must bind, enable or set for a target's output to be right. Every target reports it
//! in this one shape.

mod gather;
mod overrides;

use std::borrow::Cow;

use chiaro_ir::{Binding, Scalar, Stage, TexelFormat};

pub(crate) use gather::Declared;
#[doc(hidden)]
pub use gather::subgroup_calls;

macro_rules! reported {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
        #[non_exhaustive]
        $item
    )*};
}

reported! {
    /// What one output asks of the host.
    #[derive(Default)]
    pub struct Requirements {
        /// The version of the language, or the shader model, as the target's options spell it.
        pub version: Option<Cow<'static, str>>,
        /// What the device must have or the host must switch on, by the API's own names.
        pub features: Vec<&'static str>,
        /// The extensions of the API that the output needs.
        pub extensions: Vec<&'static str>,
        /// What each entry point asks, in the order of the shader.
        pub entry_points: Vec<EntryPoint>,
        /// The buffer with the role [`Role::BufferSizes`] holds a `u32` for each of these: how many
        /// bytes are bound there. For a binding array it is the index, in that buffer, of a further
        /// `u32` for each of the array's buffers.
        pub buffer_sizes: Vec<Binding>,
        /// The overrides that have stayed, as specialisation constants or function constants.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
        pub overrides: Vec<Override>,
    }

    /// An override that the host may set when it creates a pipeline.
    pub struct Override {
        /// Its name in the shader.
        pub name: String,
        /// Its `SpecId`, or the index of its function constant. This is its `@id`, if it has one.
        pub id: u16,
        /// Its type. Vulkan takes a `bool` as four bytes.
        pub scalar: Scalar,
        /// Whether it has no default, so that the host must set it.
        pub required: bool,
    }

    /// One side of a workgroup whose size depends on overrides that have stayed.
    #[derive(Copy)]
    pub enum Side {
        /// This number.
        Fixed(u32),
        /// The value of the override with this id.
        Override(u16),
        /// An expression. `Shader::reflect` works it out from the values of the overrides.
        Computed,
    }

    /// What one entry point asks of the host.
    pub struct EntryPoint {
        /// Its name in the shader.
        pub source_name: String,
        /// Its name in the output.
        pub name: String,
        /// The stage that it runs in.
        pub stage: Stage,
        /// The arguments to pass to the target's own compiler, such as DXC.
        pub compiler_arguments: Vec<String>,
        /// For a stage with workgroups, the invocations in a workgroup along x, y and z.
        pub workgroup_size: Option<[u32; 3]>,
        /// Stands in for `workgroup_size` if overrides that have stayed decide that.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub open_workgroup_size: Option<[Side; 3]>,
        /// Whether it uses subgroups. Unless it has a `subgroup_size`, the pipeline should let the size
        /// vary. Otherwise the shader may read a size that differs from the real one.
        pub uses_subgroups: bool,
        /// The size from `@subgroup_size`. The pipeline must ask for this size, and for full
        /// subgroups.
        pub subgroup_size: Option<u32>,
        /// Its position is `@invariant`, which the target's compiler must preserve.
        pub invariant: bool,
        /// The viewport must have a negative height.
        pub flip_viewport: bool,
        /// The shader flips y, so the host must swap clockwise and counter-clockwise.
        pub reverse_winding: bool,
        /// The host must call `glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE)`.
        pub clip_control: bool,
        /// The host must call `glProvokingVertex(GL_FIRST_VERTEX_CONVENTION)`.
        pub first_vertex_convention: bool,
        /// All that must be bound for it.
        pub resources: Vec<Resource>,
    }

    /// One thing to bind. `role`, `binding` and `attachment` say what it is. `kind`, `space` and `slot` say
    /// where it goes.
    pub struct Resource {
        /// What it is for.
        pub role: Role,
        /// The binding of the shader's resource that this is, or that this belongs to. The
        /// reflection has the same numbers.
        pub binding: Option<Binding>,
        /// If it is a colour attachment, the index of that attachment.
        pub attachment: Option<u32>,
        /// How it is bound.
        pub kind: Kind,
        /// The descriptor set, register space or bind group, on targets that have them.
        pub space: Option<u32>,
        /// The binding, register, index or unit. Push constants and plain uniforms have none.
        pub slot: Option<u32>,
        /// The name by which the host finds it: that of a plain uniform, or in GLSL ES 3.00 of a
        /// uniform block or a sampler, which the host must then give its `slot`.
        pub name: Option<String>,
        /// The minimum number of bytes to bind. It may be more than WebGPU's `minBindingSize`.
        pub min_size: Option<u32>,
        /// The format that the texture's view must have, where the type in the shader does not say
        /// it.
        pub view_format: Option<TexelFormat>,
        /// If it is a binding array with a size, how many resources it holds.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub count: Option<u32>,
        /// Whether it is a binding array without a size. The shader does not check its indices then,
        /// so the host must bind every element that they can reach.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
        pub is_unsized: bool,
        /// Which vertex buffer or bind group it is, if it has one of those roles.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub index: Option<u32>,
        /// The byte at which it starts, if it lies in the push constants after the shader's own.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub offset: Option<u32>,
    }

    /// What a [`Resource`] is for.
    #[derive(Copy, PartialOrd, Ord)]
    pub enum Role {
        /// The shader's own resource at `binding`. For an external texture, its first plane.
        Declared,
        /// The second plane of the external texture at `binding`.
        ExternalPlane,
        /// The parameters of the external texture at `binding`.
        ExternalParams,
        /// The data of `var<immediate>`.
        Immediates,
        /// Five `u32`: three workgroup counts, the first or base vertex, and the first instance.
        DrawParameters,
        /// Six `u32`: those of [`DrawParameters`](Self::DrawParameters), and then the draw's number
        /// among those of one command.
        MultiDrawParameters,
        /// A buffer with the sizes of other buffers. See [`Requirements::buffer_sizes`].
        BufferSizes,
        /// The memory of `var<workgroup>`, on a target whose host must give its size.
        WorkgroupMemory,
        /// The `attachment` that holds a member of `pixel_local` memory.
        PixelLocal,
        /// The `attachment` that a `@color` input reads.
        ColorInput,
        /// A sampler of the host's own, with `NEAREST` filters.
        NearestSampler,
        /// Like [`NearestSampler`](Self::NearestSampler), but minifying with
        /// `NEAREST_MIPMAP_NEAREST`, as the shader uses mip levels other than the first.
        NearestMipmapSampler,
        /// The number of levels, or of samples, of the texture at `binding`.
        TextureCount,
        /// Two `f32`: the viewport's least and greatest depth.
        DepthRange,
        /// The vertex buffer with this `index`, for vertex pulling. Its size is rounded up to a
        /// multiple of 4.
        VertexBuffer,
        /// A `u32` that is 0.
        Zero,
        /// Metal's argument buffer for the bind group with this `index`.
        BindGroup,
        /// A `u32` for each binding that has a dynamic offset, in order of group and binding.
        DynamicOffsets,
    }

    /// How the target takes a [`Resource`].
    #[derive(Copy)]
    pub enum Kind {
        /// A uniform or constant buffer.
        UniformBuffer,
        /// A buffer that the shader may write.
        StorageBuffer,
        /// A storage buffer that the shader only reads.
        ReadOnlyStorageBuffer,
        /// A sampled, depth or multisampled texture.
        Texture,
        /// A storage texture that the shader may write.
        StorageTexture,
        /// A storage texture that the shader only reads.
        ReadOnlyStorageTexture,
        /// A sampler, with or without comparison.
        Sampler,
        /// A `texture_external`. Only WGSL output has these.
        ExternalTexture,
        /// Push constants, or WebGPU's immediate data.
        Constants,
        /// Vulkan's descriptor for reading an attachment.
        InputAttachment,
        /// An attachment that is read without a descriptor.
        ColorAttachment,
        /// Metal's threadgroup memory, whose length the host sets.
        ThreadgroupMemory,
        /// A plain GLSL uniform of type `uint`, which the host sets by its name.
        Uniform,
        /// A scene for ray queries.
        AccelerationStructure,
        /// Metal's buffer of handles and addresses, which holds a whole binding array or bind group.
        ArgumentBuffer,
    }
}

impl Requirements {
    /// Adds a feature, unless it is listed already.
    #[doc(hidden)]
    pub fn need_feature(&mut self, feature: &'static str) {
        if !self.features.contains(&feature) {
            self.features.push(feature);
        }
    }
}

impl Resource {
    /// Makes a resource that has no binding or slot yet.
    #[doc(hidden)]
    pub fn new(role: Role, kind: Kind) -> Self {
        Self {
            role,
            binding: None,
            attachment: None,
            kind,
            space: None,
            slot: None,
            name: None,
            min_size: None,
            view_format: None,
            count: None,
            is_unsized: false,
            index: None,
            offset: None,
        }
    }

    /// Whether it is a binding array, with or without a size.
    pub fn is_array(&self) -> bool {
        self.count.is_some() || self.is_unsized
    }

    /// Its space and slot, on a target that has both.
    pub fn place(&self) -> Option<Binding> {
        Some(Binding::new(self.space?, self.slot?))
    }

    /// If this resource lies at `place`, where a back end has added a uniform, gives it `role` and
    /// clears its `binding`.
    #[doc(hidden)]
    pub fn claim(&mut self, place: Option<Binding>, role: Role) {
        if place.is_some() && self.place() == place {
            (self.role, self.binding) = (role, None);
        }
    }
}

impl EntryPoint {
    /// Whether it has a resource of one of these kinds.
    #[doc(hidden)]
    pub fn has_any(&self, kinds: &[Kind]) -> bool {
        self.resources.iter().any(|resource| kinds.contains(&resource.kind))
    }
}
