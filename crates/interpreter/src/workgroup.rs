//! Dispatches, and the order in which a workgroup's invocations take turns.

use chiaro_ir::{
    AddressSpace, Builtin, BuiltinClass, BuiltinValue, Diagnostic, Literal, Op, Slot, Value,
};

use crate::error::{Result, malformed};
use crate::invocation::Invocation;
use crate::io::Slots;
use crate::pipeline::Pipeline;
use crate::resources::Resources;
use crate::shared::Shared;
use crate::subgroup;

const MAX_INVOCATIONS: u32 = 1 << 14;

/// Runs a compute shader over this many workgroups in x, y and z, one after another.
pub(crate) fn dispatch(
    pipeline: &Pipeline,
    resources: &mut Resources,
    workgroups: [u32; 3],
) -> Result<()> {
    let size = workgroup_size(pipeline)?;
    let width = subgroup_size(pipeline)?;
    // An empty shader takes no steps, so the limit must also bound the number of invocations.
    let count = workgroups.into_iter().chain(size).map(u64::from).fold(1, u64::saturating_mul);
    let limit = pipeline.options.step_limit;
    if count > limit {
        return Err(Diagnostic::error(format!("the shader did not end within {limit} steps"))
            .at(pipeline.module[pipeline.entry].span)
            .with_note("each invocation takes a step, and the dispatch has more than that"));
    }
    let mut shared = Shared::new(resources);
    for workgroup in grid(workgroups) {
        shared.held = 0;
        for &global in &pipeline.globals {
            if pipeline.module.global_type(global).space() == Some(AddressSpace::Workgroup) {
                let variable = pipeline.module[global].value;
                let bytes = vec![0; shared.hold(pipeline, variable)?];
                let written = vec![false; bytes.len()];
                shared.workgroup.insert(variable, (bytes, written));
            }
        }
        let inputs =
            grid(size).map(|local| compute_inputs(workgroups, workgroup, size, local, width));
        let mut invocations = inputs
            .map(|inputs| Invocation::start(pipeline, &mut shared, &inputs))
            .collect::<Result<Vec<_>>>()?;
        run_together(&mut shared, &mut invocations, width)?;
    }
    Ok(())
}

fn workgroup_size(pipeline: &Pipeline) -> Result<[u32; 3]> {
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
        if waiting.iter().all(Option::is_none) {
            return Ok(());
        }
        for (invocation, barrier) in invocations.iter_mut().zip(waiting) {
            barrier.map_or(Ok(()), |barrier| pass_barrier(shared, invocation, barrier))?;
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

/// The built-in values of one invocation. `size` is that of a workgroup, and `width` of a subgroup.
fn compute_inputs(
    workgroups: [u32; 3],
    workgroup: [u32; 3],
    size: [u32; 3],
    local: [u32; 3],
    width: u32,
) -> Slots {
    use BuiltinValue::*;
    let global = [0, 1, 2].map(|at| workgroup[at].wrapping_mul(size[at]).wrapping_add(local[at]));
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
            NumSubgroups => vec![size.iter().product::<u32>().div_ceil(width)],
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
