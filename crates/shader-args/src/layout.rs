//! The whole layout, from what a shader uses.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use crate::ArgType::{BytePointer, DescriptorPointer, Float, Int, PointerPointer};
use crate::File::{Sgpr, Vgpr};
use crate::Position::{Center, Centroid, Sample};
use crate::{ArgType, Error, MAX_INLINE_PUSH_CONSTANTS, Name, ShaderArgs};

/// A generation of AMD's GPUs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Generation {
    /// Vega.
    Gfx9,
    /// RDNA 1 and RDNA 2.
    Gfx10,
    /// RDNA 3.
    Gfx11,
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gfx9 => "GFX9",
            Self::Gfx10 => "GFX10",
            Self::Gfx11 => "GFX11",
        })
    }
}

/// The descriptor sets and push constants that a shader uses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Resources {
    /// The numbers of the sets from which it reads a descriptor.
    pub descriptor_sets: BTreeSet<u32>,
    /// From the first to the last dword of the push constants that it reads at a constant offset.
    pub push_constants: Range<u32>,
    /// It also reads some at an offset known only at run time, so it needs their address.
    pub indexes_push_constants: bool,
}

/// A stage, and the system values that a shader of it uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StageUsage {
    /// A compute shader.
    Compute(ComputeUsage),
    /// A vertex shader that runs as the hardware's plain vertex stage.
    Vertex(VertexUsage),
    /// A fragment shader, which AMD calls a pixel shader.
    Fragment(FragmentUsage),
}

/// What a compute shader reads besides its local invocation ids, which it always gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ComputeUsage {
    /// Whether it reads the size of the dispatch.
    pub num_workgroups: bool,
    /// For x, y and z, whether it reads that part of its workgroup's id.
    pub workgroup_id: [bool; 3],
    /// Whether it reads [`Name::ThreadGroupSize`].
    pub thread_group_size: bool,
}

/// What a vertex shader reads. It always gets the base vertex, and the ids of the vertex, the
/// instance and the primitive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VertexUsage {
    /// Whether it fetches any vertex attribute.
    pub vertex_buffers: bool,
    /// Whether it reads which draw of a multi-draw it belongs to.
    pub draw_id: bool,
    /// Whether it needs the draw's first instance.
    pub start_instance: bool,
    /// Whether it reads which view of a multiview pass it draws.
    pub view_index: bool,
}

/// What a fragment shader reads besides the primitive mask, which it always gets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FragmentUsage {
    /// Whether it reads which view of a multiview pass it draws.
    pub view_index: bool,
    /// The VGPR arguments that it reads.
    pub inputs: BTreeSet<Name>,
}

/// In the order of the bits of `SPI_PS_INPUT_ENA`.
const FRAGMENT_INPUTS: [(Name, u8, ArgType); 16] = [
    (Name::Perspective(Sample), 2, Float),
    (Name::Perspective(Center), 2, Float),
    (Name::Perspective(Centroid), 2, Float),
    (Name::PullModel, 3, Float),
    (Name::Linear(Sample), 2, Float),
    (Name::Linear(Center), 2, Float),
    (Name::Linear(Centroid), 2, Float),
    (Name::LineStipple, 1, Float),
    (Name::FragmentPosition(0), 1, Float),
    (Name::FragmentPosition(1), 1, Float),
    (Name::FragmentPosition(2), 1, Float),
    (Name::FragmentPosition(3), 1, Float),
    (Name::FrontFace, 1, Float),
    (Name::Ancillary, 1, Int),
    (Name::SampleCoverage, 1, Int),
    (Name::FixedPointPosition, 1, Int),
];

const COMPUTE_BUDGET: u32 = 16;
const GRAPHICS_BUDGET: u32 = 32;

impl ShaderArgs {
    /// The arguments of a shader: user SGPRs, then system SGPRs, then VGPRs.
    ///
    /// Each descriptor set takes one SGPR, or all share one if they do not fit. What is left takes
    /// push constants, lowest first; their address is passed unless all are inline.
    pub fn for_shader(
        generation: Generation,
        stage: &StageUsage,
        resources: &Resources,
    ) -> Result<Self, Error> {
        let mut args = Self::new();
        match stage {
            StageUsage::Compute(usage) => args.compute(generation, usage, resources),
            StageUsage::Vertex(usage) => args.vertex(generation, usage, resources),
            StageUsage::Fragment(usage) => args.fragment(usage, resources),
        }?;
        Ok(args)
    }

    fn sgpr_if(&mut self, is_used: bool, ty: ArgType, name: Name) -> Result<(), Error> {
        if is_used { self.add(Sgpr, 1, ty, name).map(drop) } else { Ok(()) }
    }

    /// Adds the remaining user SGPRs: the resources, and then `last` with its size, if it is used.
    fn finish_user_sgprs(
        &mut self,
        resources: &Resources,
        last: Option<(Name, u8)>,
        budget: u32,
    ) -> Result<(), Error> {
        let (sets, dwords) = (&resources.descriptor_sets, &resources.push_constants);
        let room = |args: &Self| {
            budget.saturating_sub(args.sgpr_count() + last.map_or(0, |(_, size)| size.into()))
        };
        let has_push_constants = resources.indexes_push_constants || !dwords.is_empty();
        if sets.len() + usize::from(has_push_constants) > room(self) as usize {
            self.sgpr_if(true, PointerPointer, Name::IndirectDescriptorSets)?;
        } else {
            sets.iter()
                .try_for_each(|&set| self.sgpr_if(true, BytePointer, Name::DescriptorSet(set)))?;
        }
        let inline =
            |args: &Self| (dwords.len() as u32).min(room(args)).min(MAX_INLINE_PUSH_CONSTANTS);
        self.sgpr_if(
            resources.indexes_push_constants || (inline(self) as usize) < dwords.len(),
            BytePointer,
            Name::PushConstants,
        )?;
        self.add_inline_push_constants(dwords.start..dwords.start + inline(self))?;
        last.map(|(name, size)| self.add(Sgpr, size, Int, name)).transpose()?;
        self.end_user_sgprs(budget)
    }

    fn compute(
        &mut self,
        generation: Generation,
        usage: &ComputeUsage,
        resources: &Resources,
    ) -> Result<(), Error> {
        self.finish_user_sgprs(
            resources,
            usage.num_workgroups.then_some((Name::NumWorkgroups, 3)),
            COMPUTE_BUDGET,
        )?;
        (0..)
            .zip(usage.workgroup_id)
            .try_for_each(|(axis, is_used)| self.sgpr_if(is_used, Int, Name::WorkgroupId(axis)))?;
        self.sgpr_if(usage.thread_group_size, Int, Name::ThreadGroupSize)?;
        self.add(
            Vgpr,
            if generation >= Generation::Gfx11 { 1 } else { 3 },
            Int,
            Name::LocalInvocationIds,
        )
        .map(drop)
    }

    fn vertex(
        &mut self,
        generation: Generation,
        usage: &VertexUsage,
        resources: &Resources,
    ) -> Result<(), Error> {
        let vgprs = match generation {
            Generation::Gfx9 => {
                [Some(Name::VertexId), Some(Name::InstanceId), Some(Name::VsPrimitiveId), None]
            }
            Generation::Gfx10 => {
                [Some(Name::VertexId), None, Some(Name::VsPrimitiveId), Some(Name::InstanceId)]
            }
            Generation::Gfx11 => return Err(Error::NoPlainVertexStage(generation)),
        };
        self.sgpr_if(usage.vertex_buffers, DescriptorPointer, Name::VertexBuffers)?;
        self.sgpr_if(true, Int, Name::BaseVertex)?;
        self.sgpr_if(usage.draw_id, Int, Name::DrawId)?;
        self.sgpr_if(usage.start_instance, Int, Name::StartInstance)?;
        self.finish_user_sgprs(
            resources,
            usage.view_index.then_some((Name::ViewIndex, 1)),
            GRAPHICS_BUDGET,
        )?;
        for name in vgprs {
            match name {
                Some(name) => self.add(Vgpr, 1, Int, name),
                None => self.add_hole(Vgpr, 1),
            }?;
        }
        Ok(())
    }

    fn fragment(&mut self, usage: &FragmentUsage, resources: &Resources) -> Result<(), Error> {
        self.finish_user_sgprs(
            resources,
            usage.view_index.then_some((Name::ViewIndex, 1)),
            GRAPHICS_BUDGET,
        )?;
        self.sgpr_if(true, Int, Name::PrimitiveMask)?;
        // The hardware hangs unless one of the first seven inputs, the barycentrics, is enabled.
        // For the position's w it must be one of the first four, which are perspective-correct.
        let needed = if usage.inputs.contains(&Name::FragmentPosition(3)) { 4 } else { 7 };
        let lacks_one =
            !FRAGMENT_INPUTS[..needed].iter().any(|(name, ..)| usage.inputs.contains(name));
        for (name, size, ty) in FRAGMENT_INPUTS {
            match usage.inputs.contains(&name) || (lacks_one && name == Name::Perspective(Center)) {
                true => self.add(Vgpr, size, ty, name),
                false => self.add_skipped(Vgpr, size, ty, name),
            }?;
        }
        Ok(())
    }
}
