//! What an argument is for.

use std::fmt;

/// Where in a pixel the barycentric coordinates are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Position {
    /// At the sample that is being shaded.
    Sample,
    /// At the centre of the pixel.
    Center,
    /// At a point of the pixel that the primitive covers.
    Centroid,
}

/// What an argument is for. It is displayed in snake case, as an identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Name {
    /// The address of the descriptor set with this number.
    DescriptorSet(u32),
    /// A table with the 32-bit address of each set.
    IndirectDescriptorSets,
    /// The address of the push constants.
    PushConstants,
    /// One dword of the push constants, counted from the first that is inline.
    InlinePushConstant(u8),
    /// Which view of a multiview pass is being drawn.
    ViewIndex,

    /// The address of the descriptors from which vertex attributes are fetched.
    VertexBuffers,
    /// What the draw adds to [`VertexId`](Self::VertexId).
    BaseVertex,
    /// What the draw adds to [`InstanceId`](Self::InstanceId).
    StartInstance,
    /// Which draw of a multi-draw this is.
    DrawId,
    /// The index of the vertex, without the base vertex.
    VertexId,
    /// The index of the instance, counted from 0.
    InstanceId,
    /// The index of the primitive, in a vertex shader.
    VsPrimitiveId,

    /// The index of the patch, in a tessellation control shader.
    TcsPatchId,
    /// The patch within its workgroup and the invocation within its patch, packed together.
    TcsRelativeIds,
    /// The index of the patch, in a tessellation evaluation shader.
    TesPatchId,
    /// The index of the primitive, in a geometry shader.
    GsPrimitiveId,
    /// Which of a geometry shader's invocations for one primitive this is.
    GsInvocationId,

    /// Tells the instructions that interpolate where the primitive's attributes are.
    PrimitiveMask,
    /// Two barycentric coordinates, with perspective correction.
    Perspective(Position),
    /// The three numbers from which a shader can interpolate at any place.
    PullModel,
    /// Two barycentric coordinates, without perspective correction.
    Linear(Position),
    /// The fragment's place in the stipple pattern of a line.
    LineStipple,
    /// The x, y, z or w of the fragment's position.
    FragmentPosition(u8),
    /// A float, which is above zero for a front face.
    FrontFace,
    /// Small fields about the fragment. Bits 8 to 11 are the index of its sample.
    Ancillary,
    /// A bit for each sample that the primitive covers.
    SampleCoverage,
    /// The pixel's x and y, as 16-bit integers.
    FixedPointPosition,

    /// Three registers, or from GFX11 on ten bits of one for each axis.
    LocalInvocationIds,
    /// The size of the dispatch, in three registers.
    NumWorkgroups,
    /// The x, y or z of the workgroup's id.
    WorkgroupId(u8),
    /// The number of waves in the workgroup, and which of them this is.
    ThreadGroupSize,

    /// For a driver's own arguments.
    Other(&'static str),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axis = |at: u8| {
            ["x", "y", "z", "w"].get(usize::from(at)).map_or(at.to_string(), |&axis| axis.into())
        };
        let place = |position| match position {
            Position::Sample => "sample",
            Position::Center => "center",
            Position::Centroid => "centroid",
        };
        f.write_str(match *self {
            Self::DescriptorSet(set) => return write!(f, "descriptor_set_{set}"),
            Self::InlinePushConstant(at) => return write!(f, "inline_push_constant_{at}"),
            Self::Perspective(position) => return write!(f, "perspective_{}", place(position)),
            Self::Linear(position) => return write!(f, "linear_{}", place(position)),
            Self::FragmentPosition(at) => return write!(f, "position_{}", axis(at)),
            Self::WorkgroupId(at) => return write!(f, "workgroup_id_{}", axis(at)),
            Self::IndirectDescriptorSets => "descriptor_sets",
            Self::PushConstants => "push_constants",
            Self::ViewIndex => "view_index",
            Self::VertexBuffers => "vertex_buffers",
            Self::BaseVertex => "base_vertex",
            Self::StartInstance => "start_instance",
            Self::DrawId => "draw_id",
            Self::VertexId => "vertex_id",
            Self::InstanceId => "instance_id",
            Self::VsPrimitiveId => "vs_primitive_id",
            Self::TcsPatchId => "tcs_patch_id",
            Self::TcsRelativeIds => "tcs_relative_ids",
            Self::TesPatchId => "tes_patch_id",
            Self::GsPrimitiveId => "gs_primitive_id",
            Self::GsInvocationId => "gs_invocation_id",
            Self::PrimitiveMask => "primitive_mask",
            Self::PullModel => "pull_model",
            Self::LineStipple => "line_stipple",
            Self::FrontFace => "front_face",
            Self::Ancillary => "ancillary",
            Self::SampleCoverage => "sample_coverage",
            Self::FixedPointPosition => "fixed_point_position",
            Self::LocalInvocationIds => "local_invocation_ids",
            Self::NumWorkgroups => "num_workgroups",
            Self::ThreadGroupSize => "thread_group_size",
            Self::Other(name) => name,
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
