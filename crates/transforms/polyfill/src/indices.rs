//! The inputs that number workgroups and invocations across a whole dispatch.

use chiaro_ir::{BuiltinValue, Function, Io, Module, Op, Param, Type, Value};
use chiaro_transform::at_prologue;

fn is_linear(io: Option<Io>) -> bool {
    matches!(
        io.and_then(Io::builtin),
        Some(BuiltinValue::GlobalInvocationIndex | BuiltinValue::WorkgroupIndex)
    )
}

fn holds_linear(module: &Module, param: &Param) -> bool {
    is_linear(param.io)
        || module
            .types
            .members(module.type_of(param.value))
            .iter()
            .any(|member| is_linear(member.io))
}

fn users(module: &Module) -> impl Iterator<Item = Function> {
    module.entry_points().filter(|&entry| module.ports(entry).any(|port| is_linear(Some(port.io))))
}

pub(crate) fn are_used(module: &Module) -> bool {
    users(module).next().is_some()
}

pub(crate) fn replace(module: &mut Module) {
    for entry in users(module).collect::<Vec<_>>() {
        while let Some(at) =
            module[entry].params.iter().position(|param| holds_linear(module, param))
        {
            let param = module[entry].params.remove(at);
            let value = match param.io.and_then(Io::builtin) {
                Some(builtin) => linear_index(module, entry, builtin),
                None => unpack(module, entry, param.value),
            };
            module.replace(param.value, value);
        }
        replace_variables(module, entry);
    }
}

/// Replaces these inputs where they are variables, as `shader-io` leaves them.
fn replace_variables(module: &mut Module, entry: Function) {
    for variable in module.interface(entry).to_vec() {
        let io = module.as_global(variable).and_then(|global| module[global].io);
        let Some(builtin) = io.filter(|_| is_linear(io)).and_then(Io::builtin) else { continue };
        let (value, mut walk) =
            (linear_index(module, entry, builtin), module.walk(module[entry].body));
        while let Some(inst) = walk.next(module) {
            if module.op(inst) == Op::Load(variable) {
                module.replace(inst, value);
            }
        }
        if let Some(data) = &mut module[entry].entry_point {
            data.interface.retain(|&other| other != variable);
        }
        module.remove(variable);
    }
}

/// Makes each member of a struct a parameter of its own, and the struct from those.
fn unpack(module: &mut Module, entry: Function, param: Value) -> Value {
    let ty = module.type_of(param);
    let members = module.types.members(ty).to_vec();
    let parts: Vec<_> = members
        .iter()
        .map(|member| module.add_param(entry, member.name, member.ty, member.io))
        .collect();
    module.at_start(module[entry].body).construct(ty, &parts)
}

fn linear_index(module: &mut Module, entry: Function, builtin: BuiltinValue) -> Value {
    let is_global = builtin == BuiltinValue::GlobalInvocationIndex;
    let id = if is_global { BuiltinValue::GlobalInvocationId } else { BuiltinValue::WorkgroupId };
    let size = module[entry]
        .entry_point
        .as_ref()
        .and_then(|entry| entry.workgroup_size)
        .filter(|_| is_global);
    let (b, [id, groups]) = at_prologue(module, entry, |module| {
        [id, BuiltinValue::NumWorkgroups].map(|input| module.builtin_input(entry, input))
    });
    let extent = |axis: u32| {
        let groups = b.member(groups, axis);
        size.map_or(groups, |size| b.mul(groups, b.convert(Type::U32, size[axis as usize])))
    };
    let row = b.add(b.member(id, 1), b.mul(extent(1), b.member(id, 2)));
    b.add(b.member(id, 0), b.mul(extent(0), row))
}
