//! The inputs and outputs of entry points.

use crate::keyword::keywords;
use crate::{Scalar, Stage, Topology, Type};

/// Where a stage input comes from, or where an output goes: WGSL's IO attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Io {
    /// What identifies it.
    pub slot: Slot,
    /// `None` is perspective.
    pub interpolation: Option<Interpolation>,
    /// `None` is the centre, or for flat values the first vertex.
    pub sampling: Option<Sampling>,
    /// WGSL's `@blend_src`: 0 or 1, on the two outputs of dual-source blending.
    pub blend_src: Option<u8>,
    /// WGSL's `@invariant`, on `position`.
    pub invariant: bool,
    /// A promise about the value, on `frag_depth`.
    pub depth_mode: Option<DepthMode>,
    /// `@per_primitive`, on a location that a mesh shader gives once for each primitive.
    pub per_primitive: bool,
}

/// What identifies an input or output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// WGSL's `@location`.
    Location(u32),
    /// The current value of a colour attachment.
    Color(u32),
    /// WGSL's `@builtin`.
    Builtin(BuiltinValue),
}

impl Io {
    /// A slot with no further attributes.
    pub const fn new(slot: Slot) -> Self {
        Self {
            slot,
            interpolation: None,
            sampling: None,
            blend_src: None,
            invariant: false,
            depth_mode: None,
            per_primitive: false,
        }
    }

    /// Whether a mesh shader gives it for each primitive, rather than for each vertex.
    pub fn is_per_primitive(self) -> bool {
        self.builtin().map_or(self.per_primitive, BuiltinValue::is_per_primitive)
    }

    /// The built-in value that this is, if it is one.
    pub const fn builtin(self) -> Option<BuiltinValue> {
        if let Slot::Builtin(builtin) = self.slot { Some(builtin) } else { None }
    }
}

impl From<BuiltinValue> for Io {
    fn from(builtin: BuiltinValue) -> Self {
        Self::new(Slot::Builtin(builtin))
    }
}

keywords! {
    /// How a value varies across a primitive.
    Interpolation {
        Perspective = "perspective",
        Linear = "linear",
        Flat = "flat",
        /// An input of a fragment shader that is an array of the values at the three vertices.
        PerVertex = "per_vertex",
    }
}

keywords! {
    /// Where an interpolated value is taken, or from which vertex a flat one.
    Sampling {
        Center = "center",
        Centroid = "centroid",
        Sample = "sample",
        First = "first",
        Either = "either",
    }
}

keywords! {
    /// A promise about how `frag_depth` compares with the fragment's own depth.
    DepthMode {
        Less = "less",
        Greater = "greater",
    }
}

keywords! {
    /// A built-in input or output.
    BuiltinValue {
        VertexIndex = "vertex_index",
        InstanceIndex = "instance_index",
        ClipDistances = "clip_distances",
        Position = "position",
        FrontFacing = "front_facing",
        FragDepth = "frag_depth",
        PrimitiveIndex = "primitive_index",
        SampleIndex = "sample_index",
        SampleMask = "sample_mask",
        LocalInvocationId = "local_invocation_id",
        LocalInvocationIndex = "local_invocation_index",
        GlobalInvocationId = "global_invocation_id",
        GlobalInvocationIndex = "global_invocation_index",
        WorkgroupId = "workgroup_id",
        WorkgroupIndex = "workgroup_index",
        NumWorkgroups = "num_workgroups",
        SubgroupInvocationId = "subgroup_invocation_id",
        SubgroupSize = "subgroup_size",
        SubgroupId = "subgroup_id",
        NumSubgroups = "num_subgroups",
        ViewIndex = "view_index",
        DrawIndex = "draw_index",
        Barycentric = "barycentric",
        BarycentricNoPerspective = "barycentric_no_perspective",
        MeshTaskSize = "mesh_task_size",
        /// Like the next three, it marks a member of a mesh shader's [variable](crate::Mesh::variable).
        Vertices = "vertices",
        VertexCount = "vertex_count",
        Primitives = "primitives",
        PrimitiveCount = "primitive_count",
        PointIndex = "point_index",
        LineIndices = "line_indices",
        TriangleIndices = "triangle_indices",
        CullPrimitive = "cull_primitive",
        /// Not WGSL, whose points are one pixel wide. Some targets must be told so.
        PointSize = "point_size",
        /// Not WGSL: where in a point a fragment lies, from 0 to 1, with the origin at the top left.
        PointCoord = "point_coord",
        /// Not WGSL: the draw's first or base vertex, which `vertex_index` includes.
        BaseVertex = "base_vertex",
        /// Not WGSL: the draw's first instance, which `instance_index` includes.
        BaseInstance = "base_instance",
    }
}

impl BuiltinValue {
    /// Whether only a device with subgroups has it.
    pub fn needs_subgroups(self) -> bool {
        use BuiltinValue::{NumSubgroups, SubgroupId, SubgroupInvocationId, SubgroupSize};
        matches!(self, SubgroupInvocationId | SubgroupSize | SubgroupId | NumSubgroups)
    }

    /// Its type. For `clip_distances`, that of the array's elements. `VOID` for `vertices` and
    /// `primitives`, whose types the shader chooses.
    pub const fn ty(self) -> Type {
        match self {
            Self::Position => Type::vector(Scalar::F32, 4),
            Self::FrontFacing | Self::CullPrimitive => Type::BOOL,
            Self::Barycentric | Self::BarycentricNoPerspective => Type::vector(Scalar::F32, 3),
            Self::LineIndices => Type::vector(Scalar::U32, 2),
            Self::PointCoord => Type::vector(Scalar::F32, 2),
            Self::Vertices | Self::Primitives => Type::VOID,
            Self::FragDepth | Self::ClipDistances | Self::PointSize => Type::F32,
            Self::LocalInvocationId
            | Self::GlobalInvocationId
            | Self::WorkgroupId
            | Self::MeshTaskSize
            | Self::TriangleIndices
            | Self::NumWorkgroups => Type::vector(Scalar::U32, 3),
            Self::VertexIndex
            | Self::InstanceIndex
            | Self::PrimitiveIndex
            | Self::SampleIndex
            | Self::SampleMask
            | Self::LocalInvocationIndex
            | Self::GlobalInvocationIndex
            | Self::WorkgroupIndex
            | Self::SubgroupInvocationId
            | Self::SubgroupSize
            | Self::SubgroupId
            | Self::ViewIndex
            | Self::BaseVertex
            | Self::BaseInstance
            | Self::DrawIndex
            | Self::VertexCount
            | Self::PrimitiveCount
            | Self::PointIndex
            | Self::NumSubgroups => Type::U32,
        }
    }

    /// Whether a dialect of WGSL has it. The others come from other languages.
    pub const fn is_in_wgsl(self) -> bool {
        !matches!(self, Self::PointSize | Self::PointCoord | Self::BaseVertex | Self::BaseInstance)
    }

    /// Whether an entry point of this stage may take it as an input.
    pub fn is_input_of(self, stage: Stage) -> bool {
        match self {
            Self::ClipDistances | Self::FragDepth | Self::PointSize => false,
            Self::MeshTaskSize
            | Self::Vertices
            | Self::VertexCount
            | Self::Primitives
            | Self::PrimitiveCount
            | Self::PointIndex
            | Self::LineIndices
            | Self::TriangleIndices
            | Self::CullPrimitive => false,
            Self::ViewIndex => stage != Stage::Compute,
            Self::DrawIndex => matches!(stage, Stage::Vertex | Stage::Task | Stage::Mesh),
            Self::BaseVertex | Self::BaseInstance | Self::VertexIndex | Self::InstanceIndex => {
                stage == Stage::Vertex
            }
            Self::Position
            | Self::FrontFacing
            | Self::PrimitiveIndex
            | Self::SampleIndex
            | Self::Barycentric
            | Self::BarycentricNoPerspective
            | Self::PointCoord
            | Self::SampleMask => stage == Stage::Fragment,
            Self::SubgroupInvocationId | Self::SubgroupSize => stage.has_subgroups(),
            Self::LocalInvocationId
            | Self::LocalInvocationIndex
            | Self::GlobalInvocationId
            | Self::GlobalInvocationIndex
            | Self::WorkgroupId
            | Self::WorkgroupIndex
            | Self::NumWorkgroups
            | Self::SubgroupId
            | Self::NumSubgroups => stage.has_workgroups(),
        }
    }

    /// Whether an entry point of this stage may give it as an output.
    pub fn is_output_of(self, stage: Stage) -> bool {
        match stage {
            Stage::Vertex => matches!(self, Self::Position | Self::ClipDistances | Self::PointSize),
            Stage::Fragment => matches!(self, Self::FragDepth | Self::SampleMask),
            Stage::Compute => false,
            Stage::Task => self == Self::MeshTaskSize,
            Stage::Mesh => self.is_output_of(Stage::Vertex) || self.is_per_primitive(),
        }
    }

    /// Whether a mesh shader gives it for each primitive.
    pub fn is_per_primitive(self) -> bool {
        Topology::of(self).is_some() || matches!(self, Self::CullPrimitive | Self::PrimitiveIndex)
    }
}
