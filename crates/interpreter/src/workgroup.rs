//! Dispatches, and the order in which a workgroup's invocations take turns.

use chiaro_ir::{
    AddressSpace, Builtin, BuiltinClass, BuiltinValue, Diagnostic, Literal, Op, Slot, Value,
};

use crate::debug::{Clock, Domain};
use crate::error::{Result, malformed};
use crate::invocation::Invocation;
use crate::io::Slots;
use crate::pipeline::Pipeline;
use crate::shared::Shared;
use crate::subgroup;

const MAX_INVOCATIONS: u32 = 1 << 14;

/// The sizes of a dispatch.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// How many workgroups there are in x, y and z.
    pub(crate) workgroups: [u32; 3],
    /// The size of a workgroup.
    pub(crate) size: [u32; 3],
    /// The size of a subgroup.
    pub(crate) width: u32,
}

impl Default for Shape {
    fn default() -> Self {
        Self { workgroups: [1; 3], size: [1; 3], width: 4 }
    }
}

impl Shape {
    /// How many subgroups a workgroup has.
    pub(crate) fn subgroups(self) -> u32 {
        self.size.iter().product::<u32>().div_ceil(self.width)
    }

    fn global_id(self, workgroup: [u32; 3], local: [u32; 3]) -> [u32; 3] {
        [0, 1, 2].map(|at| workgroup[at].wrapping_mul(self.size[at]).wrapping_add(local[at]))
    }

    /// The `workgroup_id` and the `global_invocation_id` of an invocation, from the two indices.
    pub(crate) fn ids(self, workgroup: u64, lane: u32) -> ([u32; 3], [u32; 3]) {
        let point = |index: u64, size: [u32; 3]| {
            let [width, height, _] = size.map(u64::from);
            [index % width, index / width % height, index / width / height].map(|at| at as u32)
        };
        let workgroup = point(workgroup, self.workgroups);
        (workgroup, self.global_id(workgroup, point(lane.into(), self.size)))
    }
}

/// Runs a compute shader over this many workgroups in x, y and z, one after another.
pub(crate) fn dispatch(
    pipeline: &Pipeline,
    shared: &mut Shared,
    workgroups: [u32; 3],
) -> Result<()> {
    pipeline.check(shared.resources, true)?;
    let (size, width) = (workgroup_size(pipeline)?, subgroup_size(pipeline)?);
    let shape = Shape { workgroups, size, width };
    // An empty shader takes no steps, so the limit must also bound the number of invocations.
    let count = workgroups.into_iter().chain(size).map(u64::from).fold(1, u64::saturating_mul);
    let limit = pipeline.options.step_limit;
    if count > limit {
        return Err(shared
            .out_of_steps("the shader", limit)
            .at(pipeline.module[pipeline.entry].span)
            .with_note("each invocation takes a step, and the dispatch has more than that"));
    }
    for workgroup in grid(workgroups) {
        shared.advance_clock(|clock| clock.start_workgroup(shape));
        shared.first_step = shared.steps;
        shared.held = 0;
        for &global in &pipeline.globals {
            if pipeline.module.global_type(global).space() == Some(AddressSpace::Workgroup) {
                let variable = pipeline.module[global].value;
                let bytes = vec![0; shared.hold(pipeline, variable)?];
                let written = vec![false; bytes.len()];
                shared.workgroup.insert(variable, (bytes, written));
            }
        }
        let start = |local| {
            let started =
                Invocation::start(pipeline, shared, &compute_inputs(shape, workgroup, local));
            Ok(started?.placed(shape.global_id(workgroup, local), linear(local, size)))
        };
        let mut invocations = grid(size).map(start).collect::<Result<Vec<_>>>()?;
        run_together(shared, &mut invocations, width)?;
    }
    Ok(())
}

pub(crate) fn workgroup_size(pipeline: &Pipeline) -> Result<[u32; 3]> {
    let entry = &pipeline.module[pipeline.entry];
    let [x, y, z] =
        entry.entry_point.as_ref().and_then(|entry| entry.workgroup_size).ok_or_else(malformed)?;
    let size = [pipeline.known_u32(x)?, pipeline.known_u32(y)?, pipeline.known_u32(z)?];
    if !(1..=MAX_INVOCATIONS).contains(&size.into_iter().fold(1, u32::saturating_mul)) {
        let message = format!(
            "a workgroup must have 1 to {MAX_INVOCATIONS} invocations, but its size is {size:?}"
        );
        return Err(Diagnostic::error(message).at(entry.span));
    }
    Ok(size)
}

pub(crate) fn subgroup_size(pipeline: &Pipeline) -> Result<u32> {
    let demanded =
        pipeline.module[pipeline.entry].entry_point.as_ref().and_then(|entry| entry.subgroup_size);
    match demanded.map_or(Ok(pipeline.options.subgroup_size), |size| pipeline.known_u32(size))? {
        size @ 4..=128 if size.is_power_of_two() => Ok(size),
        size => Err(Diagnostic::error(format!(
            "the subgroup size {size} is no power of two from 4 to 128"
        ))),
    }
}

/// Runs invocations to their end. In each round, every subgroup runs until all of it waits at a
/// barrier or has ended, and then the barriers open.
pub(crate) fn run_together(
    shared: &mut Shared,
    invocations: &mut [Invocation],
    width: u32,
) -> Result<()> {
    loop {
        let mut waiting = Vec::new();
        for subgroup in invocations.chunks_mut(width as usize) {
            waiting.extend(run_subgroup(shared, subgroup)?);
        }
        let Some(&first) = waiting.iter().flatten().next() else { return Ok(()) };
        let Op::Builtin { function, .. } = invocations[0].module.op(first) else {
            return Err(malformed());
        };
        let open = |clock: &mut Clock| clock.pass_barrier(Domain::of_barrier(function));
        shared.advance_clock(open);
        for (invocation, barrier) in invocations.iter_mut().zip(waiting) {
            barrier.map_or(Ok(()), |barrier| pass_barrier(shared, invocation, barrier))?;
        }
        // This load has a barrier on each side.
        if function == Builtin::WorkgroupUniformLoad {
            shared.advance_clock(open);
        }
    }
}

/// Runs a subgroup as far as it can go. Returns the barrier at which each invocation waits, or
/// `None` for one that has ended.
fn run_subgroup(shared: &mut Shared, lanes: &mut [Invocation]) -> Result<Vec<Option<Value>>> {
    loop {
        let stops = lanes.iter_mut().map(|lane| lane.run(shared)).collect::<Result<Vec<_>>>()?;
        let mut waiting = Vec::new();
        for (at, (lane, &stop)) in lanes.iter().zip(&stops).enumerate() {
            if let Some(inst) = stop
                && let Op::Builtin { function, .. } = lane.module.op(inst)
                && (function.class() == BuiltinClass::Subgroup
                    || function == Builtin::SubgroupBarrier)
            {
                waiting.push((lane.position(), at, inst));
            }
        }
        // The invocations that are furthest behind go first, so that they can catch up with the
        // rest.
        let Some((first, _, inst)) = waiting.iter().min() else { return Ok(stops) };
        let active: Vec<_> =
            waiting.iter().filter(|lane| lane.0 == *first).map(|lane| lane.1).collect();
        subgroup::execute(shared, lanes, &active, *inst)?;
    }
}

fn pass_barrier(shared: &mut Shared, invocation: &mut Invocation, barrier: Value) -> Result<()> {
    let mut loaded = None;
    if let Op::Builtin { function: Builtin::WorkgroupUniformLoad, args } =
        invocation.module.op(barrier)
    {
        invocation.hold(shared, barrier)?;
        let pointer = invocation.pointer(shared, invocation.module.list(args)[0])?;
        loaded = Some(invocation.load(shared, pointer, invocation.module.type_of(barrier))?.into());
    }
    invocation.complete(barrier, loaded);
    Ok(())
}

/// Every point of a grid of this size, with x changing fastest.
fn grid([x, y, z]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    // An empty grid must end at once, however large its other sizes are.
    let z = if x == 0 || y == 0 { 0 } else { z };
    (0..z).flat_map(move |k| (0..y).flat_map(move |j| (0..x).map(move |i| [i, j, k])))
}

fn linear([x, y, z]: [u32; 3], [width, height, _]: [u32; 3]) -> u32 {
    z.wrapping_mul(height).wrapping_add(y).wrapping_mul(width).wrapping_add(x)
}

/// The built-in values of one invocation.
fn compute_inputs(shape: Shape, workgroup: [u32; 3], local: [u32; 3]) -> Slots {
    use BuiltinValue::*;
    let Shape { workgroups, size, width } = shape;
    let global = shape.global_id(workgroup, local);
    let all = [0, 1, 2].map(|at| workgroups[at].wrapping_mul(size[at]));
    let index = linear(local, size);
    let value = |builtin| {
        Some(match builtin {
            LocalInvocationId => local.to_vec(),
            LocalInvocationIndex => vec![index],
            GlobalInvocationId => global.to_vec(),
            GlobalInvocationIndex => vec![linear(global, all)],
            WorkgroupId => workgroup.to_vec(),
            WorkgroupIndex => vec![linear(workgroup, workgroups)],
            NumWorkgroups => workgroups.to_vec(),
            SubgroupInvocationId => vec![index % width],
            SubgroupSize => vec![width],
            SubgroupId => vec![index / width],
            NumSubgroups => vec![shape.subgroups()],
            VertexIndex
            | InstanceIndex
            | ClipDistances
            | Position
            | FrontFacing
            | FragDepth
            | PrimitiveIndex
            | SampleIndex
            | SampleMask
            | PointSize
            | PointCoord
            | BaseVertex
            | BaseInstance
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
            | CullPrimitive => return None,
        })
    };
    let slot = |&builtin| {
        Some((Slot::Builtin(builtin), value(builtin)?.into_iter().map(Literal::U32).collect()))
    };
    BuiltinValue::ALL.iter().filter_map(slot).collect()
}
