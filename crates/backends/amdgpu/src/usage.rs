//! What a lowered entry point really uses, which decides its arguments.

use std::collections::{BTreeMap, BTreeSet};

use chiaro_ir::{
    AddressSpace, BuiltinValue, Diagnostic, Function, Global, Interpolation, Io, Module, Op,
    Sampling, Slot, Stage, Value,
};
use chiaro_shader_args::{
    ComputeUsage, FragmentUsage, Name, Position, Resources, StageUsage, VertexUsage,
};

use crate::{DESCRIPTOR_STRIDE, Options, WAVE_SIZE, unsupported};

const MAX_INVOCATIONS: u64 = 1024;
const MAX_LDS: u64 = 64 * 1024;
/// A little under the most scratch memory that each lane of a wave of 64 can have.
const MAX_SCRATCH: u64 = 120 * 1024;
/// Vulkan's common limit, and the most that a table of sets may need to hold.
const MAX_SETS: u32 = 32;

pub(crate) struct Usage {
    pub(crate) stage: StageUsage,
    pub(crate) resources: Resources,
    /// The inputs that are read, each with a bit set for every component that is read.
    pub(crate) inputs: BTreeMap<Global, u8>,
}

impl Usage {
    pub(crate) fn of(
        module: &Module,
        entry: Function,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let (mut resources, mut inputs, mut globals) =
            (Resources::default(), BTreeMap::new(), BTreeSet::new());
        let mut scratch = 0;
        for inst in
            module.functions().flat_map(|function| module.descendants(module[function].body))
        {
            #[expect(
                clippy::wildcard_enum_match_arm,
                reason = "the operands of the others say it all"
            )]
            match module.op(inst) {
                Op::Use(_) => continue,
                Op::Var { .. } => scratch += u64::from(module.types.size(module.type_of(inst))),
                Op::Load(pointer)
                    if module.type_of(pointer).space() == Some(AddressSpace::Immediate) =>
                {
                    note_immediate(module, pointer, &mut resources)
                }
                _ => {}
            }
            module.for_each_operand(inst, |operand| {
                globals.extend(module.as_global(operand));
                if let Some((input, components)) = input_read(module, inst, operand) {
                    *inputs.entry(input).or_default() |= components;
                }
            });
        }
        check_limits(module, entry, &globals, scratch)?;
        resources.descriptor_sets =
            globals.iter().filter_map(|&global| Some(module[global].binding?.group)).collect();
        let read =
            inputs.iter().filter_map(|(&input, &components)| Some((module[input].io?, components)));
        let stage = match module[entry].stage() {
            Some(Stage::Vertex) => vertex(read, options),
            Some(Stage::Fragment) => fragment(read),
            Some(Stage::Compute | Stage::Task | Stage::Mesh) | None => compute(read),
        };
        Ok(Self { stage, resources, inputs })
    }
}

/// The input, and its components, that an instruction reads through one operand.
fn input_read(module: &Module, inst: Value, operand: Value) -> Option<(Global, u8)> {
    let as_input = |value| {
        module
            .as_global(value)
            .filter(|&global| module.global_type(global).space() == Some(AddressSpace::Input))
    };
    match (module.op(operand), module.op(inst)) {
        (Op::Load(variable), Op::Member { index, .. }) => Some((as_input(variable)?, 1 << index)),
        (Op::Load(variable), Op::Swizzle { swizzle, .. }) => Some((
            as_input(variable)?,
            swizzle.components().iter().fold(0, |mask, at| mask | 1 << at),
        )),
        (Op::Load(variable), _) => Some((as_input(variable)?, 0xf)),
        (_, Op::Load(_)) => None,
        _ => Some((as_input(operand)?, 0xf)),
    }
}

/// A pointer's offset in bytes from the start of its variable. `None` if that depends on an index.
pub(crate) fn constant_offset(module: &Module, mut pointer: Value) -> Option<u32> {
    let mut offset = 0;
    while let Op::Member { base, index } = module.op(pointer) {
        offset += module.types.part_offset(module.type_of(base).pointee(), index)?;
        pointer = base;
    }
    module.as_global(pointer).map(|_| offset)
}

/// Widens the range of push constants that the shader reads, to cover a load through `pointer`.
fn note_immediate(module: &Module, pointer: Value, resources: &mut Resources) {
    let Some(offset) = constant_offset(module, pointer) else {
        resources.indexes_push_constants = true;
        return;
    };
    let (dwords, known) = (
        offset / 4..(offset + module.types.size(module.type_of(pointer))).div_ceil(4),
        &mut resources.push_constants,
    );
    *known = if known.start == known.end {
        dwords
    } else {
        known.start.min(dwords.start)..known.end.max(dwords.end)
    };
}

fn check_limits(
    module: &Module,
    entry: Function,
    globals: &BTreeSet<Global>,
    mut scratch: u64,
) -> Result<(), Diagnostic> {
    let mut lds = 0u64;
    for &global in globals {
        let (ty, span) = (module.global_type(global), module.span(module[global].value));
        let size = u64::from(module.types.size(ty));
        match ty.space() {
            Some(AddressSpace::Workgroup) => {
                lds = lds.next_multiple_of(module.types.align(ty).into()) + size
            }
            Some(AddressSpace::Private) => scratch += size,
            None
            | Some(
                AddressSpace::Function
                | AddressSpace::Uniform
                | AddressSpace::Storage
                | AddressSpace::Immediate
                | AddressSpace::PixelLocal
                | AddressSpace::TaskPayload
                | AddressSpace::Input
                | AddressSpace::Output,
            ) => {}
        }
        if module[global].binding.is_some_and(|place| {
            place.group >= MAX_SETS || place.binding > i32::MAX as u32 / DESCRIPTOR_STRIDE
        }) {
            return Err(unsupported(
                span,
                &format!("a group past {}, or so high a binding", MAX_SETS - 1),
            ));
        }
    }
    let invocations = module
        .workgroup_size(entry)
        .into_iter()
        .flatten()
        .map(u64::from)
        .fold(1, u64::saturating_mul);
    let limits = [
        (invocations, MAX_INVOCATIONS, "invocations in a workgroup"),
        (lds, MAX_LDS, "bytes of workgroup memory"),
        (scratch, MAX_SCRATCH, "bytes of private and function memory"),
    ];
    if let Some((count, limit, what)) = limits.into_iter().find(|(count, limit, _)| count > limit) {
        return Err(unsupported(module[entry].span, &format!("{count} {what}"))
            .with_note(format!("the most is {limit}")));
    }
    match module[entry].entry_point.as_ref().and_then(|entry| module.as_u32(entry.subgroup_size?)) {
        Some(size) if size != WAVE_SIZE => {
            Err(unsupported(module[entry].span, &format!("subgroups of {size}"))
                .with_note(format!("a wave has {WAVE_SIZE} lanes")))
        }
        _ => Ok(()),
    }
}

fn compute(read: impl Iterator<Item = (Io, u8)>) -> StageUsage {
    let mut usage = ComputeUsage::default();
    for name in read.flat_map(|(io, components)| arguments(io, components)) {
        if let Name::WorkgroupId(axis) = name {
            usage.workgroup_id[usize::from(axis)] = true;
        }
        usage.num_workgroups |= name == Name::NumWorkgroups;
        usage.thread_group_size |= name == Name::ThreadGroupSize;
    }
    StageUsage::Compute(usage)
}

fn vertex(read: impl Iterator<Item = (Io, u8)>, options: &Options) -> StageUsage {
    let mut usage = VertexUsage::default();
    for (io, components) in read {
        if let Slot::Location(location) = io.slot {
            usage.vertex_buffers = true;
            usage.start_instance |= options.instanced_locations.contains(&location);
        }
        usage.start_instance |= arguments(io, components).contains(&Name::StartInstance);
    }
    StageUsage::Vertex(usage)
}

fn fragment(read: impl Iterator<Item = (Io, u8)>) -> StageUsage {
    let mut usage = FragmentUsage::default();
    for (io, components) in read {
        usage.inputs.extend(arguments(io, components));
        if io.builtin().is_none() {
            usage.inputs.extend(barycentrics(io));
        }
    }
    StageUsage::Fragment(usage)
}

/// The arguments that must be asked for, to read these components of a built-in input.
fn arguments(io: Io, components: u8) -> Vec<Name> {
    use BuiltinValue::*;
    let Some(builtin) = io.builtin() else { return Vec::new() };
    let axes = |count: u8| (0..count).filter(move |axis| components >> axis & 1 != 0);
    match builtin {
        InstanceIndex => vec![Name::StartInstance],
        Position => axes(4).map(Name::FragmentPosition).collect(),
        FrontFacing => vec![Name::FrontFace],
        SampleIndex => vec![Name::Ancillary],
        SampleMask => vec![Name::SampleCoverage],
        NumWorkgroups => vec![Name::NumWorkgroups],
        WorkgroupId | GlobalInvocationId => axes(3).map(Name::WorkgroupId).collect(),
        LocalInvocationIndex | SubgroupId | NumSubgroups => vec![Name::ThreadGroupSize],
        // These need only what a shader always gets.
        VertexIndex | PrimitiveIndex | LocalInvocationId | SubgroupInvocationId | SubgroupSize => {
            Vec::new()
        }
        // These are outputs, or `polyfill` replaces them, or `lower` refuses them.
        ClipDistances
        | FragDepth
        | PointSize
        | PointCoord
        | BaseVertex
        | BaseInstance
        | GlobalInvocationIndex
        | WorkgroupIndex
        | ViewIndex
        | DrawIndex
        | Barycentric
        | BarycentricNoPerspective
        | MeshTaskSize
        | Vertices
        | VertexCount
        | Primitives
        | PrimitiveCount
        | PointIndex
        | LineIndices
        | TriangleIndices
        | CullPrimitive => Vec::new(),
    }
}

/// The coordinates with which an input is interpolated. A flat one has none.
pub(crate) fn barycentrics(io: Io) -> Option<Name> {
    let position = match io.sampling {
        Some(Sampling::Sample) => Position::Sample,
        Some(Sampling::Centroid) => Position::Centroid,
        None | Some(Sampling::Center | Sampling::First | Sampling::Either) => Position::Center,
    };
    match io.interpolation {
        Some(Interpolation::Flat | Interpolation::PerVertex) => None,
        Some(Interpolation::Linear) => Some(Name::Linear(position)),
        None | Some(Interpolation::Perspective) => Some(Name::Perspective(position)),
    }
}
