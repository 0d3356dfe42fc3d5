//! The end of a task shader: all invocations start the grid that the first one has chosen.

use chiaro_ir::{Access, AddressSpace, Builder, Builtin, BuiltinValue, Function, Module, Value};

use crate::MeshOutputs;

/// `result` is what each invocation would have returned.
pub(crate) fn hand_over(
    options: &MeshOutputs,
    module: &mut Module,
    entry: Function,
    invocations: u32,
    result: Value,
) {
    let ty = BuiltinValue::MeshTaskSize.ty();
    let shared = (invocations > 1).then(|| {
        let pointer = ty.pointer(AddressSpace::Workgroup, Access::ReadWrite);
        let index = module.builtin_input(entry, BuiltinValue::LocalInvocationIndex);
        (module.define_global("mesh_grid", pointer, None), index)
    });
    let (body, span) = (module[entry].body, module[entry].span);
    let mut b = module.at_end(body);
    b.set_span(span);
    // The result may be a struct, whose only member is the size.
    let mut grid = if b.type_of(result) == ty { result } else { b.part_of(result, 0) };
    if let Some((shared, index)) = shared {
        b.if_then(b.eq(index, b.u32(0)), |b| _ = b.store(shared, grid));
        b.builtin(Builtin::WorkgroupBarrier, &[]);
        grid = b.load(shared);
    }
    if options.grid_checks {
        grid = b.select(b.zero(ty), grid, is_within_limits(options, &b, grid));
    }
    b.builtin(Builtin::EmitMeshTasks, &[grid]);
}

fn is_within_limits(options: &MeshOutputs, b: &Builder, grid: Value) -> Value {
    let ty = b.type_of(grid);
    let sides_fit = b.builtin(Builtin::All, &[b.le(grid, b.number(ty, options.max_grid_side))]);
    // The product of the sides could overflow, so the limit is divided by two of them instead.
    let divisors = b.max(grid, b.number(ty, 1));
    let room =
        (0..2).fold(b.u32(options.max_grid_total), |room, at| b.div(room, b.member(divisors, at)));
    b.and(sides_fit, b.le(b.member(grid, 2), room))
}
