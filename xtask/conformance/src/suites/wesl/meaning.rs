//! A hash of what an entry point does, which no name of an item and no order of items changes.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::mem::discriminant;

use chiaro_ir::{CallGraph, Constant, Function, Module, Op, Type, TypeKind, Value};

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// It covers every instruction that the entry point reaches, with its operands and the layout of its type.
pub(super) fn of_entry_point(module: &Module, name: &str) -> Option<u64> {
    let entry = module.find_entry_point(name)?;
    let mut hashes = Hashes { module, functions: HashMap::new(), locals: HashMap::new() };
    for function in CallGraph::new(module).reachable([entry]) {
        let (data, body) = (&module[function], module.descendants(module[function].body));
        let values: Vec<_> = data.params.iter().map(|param| param.value).chain(body).collect();
        hashes.locals = values.iter().copied().zip(0..).collect();
        let code = hash(values.iter().map(|&value| hashes.instruction(value)).collect::<Vec<_>>());
        hashes.functions.insert(function, code);
    }
    hashes.functions.remove(&entry)
}

struct Hashes<'m> {
    module: &'m Module,
    functions: HashMap<Function, u64>,
    /// The place of each parameter and instruction in the current function.
    locals: HashMap<Value, usize>,
}

impl Hashes<'_> {
    fn ty(&self, ty: Type) -> u64 {
        let (module, types) = (self.module, &self.module.types);
        let members = types
            .members(ty.pointee())
            .iter()
            .map(|it| (&module.names[it.name], it.offset, it.io, self.ty(it.ty)));
        let members: Vec<_> = members.collect();
        let shape = if let TypeKind::Array { element, length, .. }
        | TypeKind::BindingArray { element, length } = types.kind(ty.pointee())
        {
            hash((self.ty(element), length.fixed()))
        } else {
            hash(types.kind(ty.pointee()))
        };
        hash((shape, members, types.size(ty), ty.space(), ty.access()))
    }

    fn operand(&self, value: Value) -> u64 {
        self.locals.get(&value).map_or_else(|| self.instruction(value), hash)
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "the rest hold nothing but operands and blocks"
    )]
    fn instruction(&self, value: Value) -> u64 {
        let (module, op) = (self.module, self.module.op(value));
        let mut parts = vec![self.ty(module.type_of(value))];
        module.for_each_operand(value, |operand| parts.push(self.operand(operand)));
        module.for_each_block(value, |block| parts.push(module.instructions(block).count() as u64));
        let list =
            |list| hash(module.list(list).iter().map(|&it| self.operand(it)).collect::<Vec<_>>());
        let detail = match op {
            Op::Constant(Constant::Splat(part)) => self.operand(part),
            Op::Constant(Constant::Composite(parts)) => list(parts),
            Op::Constant(constant) => hash(constant),
            Op::Global(global) => {
                hash((module[global].binding, module[global].init.map(|it| self.operand(it))))
            }
            Op::Member { index, .. } => hash(index),
            Op::Swizzle { swizzle, .. } => hash(swizzle.components()),
            Op::Unary { op, .. } => hash(op),
            Op::Binary { op, .. } | Op::ShortCircuit { op, .. } => hash(op),
            Op::Builtin { function, .. } => hash(function),
            Op::Call { function, .. } => self.functions[&function],
            Op::Switch { cases, .. } => hash(
                module
                    .cases(cases)
                    .iter()
                    .map(|it| (list(it.values), it.is_default))
                    .collect::<Vec<_>>(),
            ),
            _ => 0,
        };
        hash((discriminant(&op), detail, parts))
    }
}
