//! The sizes that overrides decide. A driver must know them before it runs any code.

use chiaro_ir::{
    Builtin, Contents, Diagnostic, Feature, Length, Module, Op, Stage, Type, TypeKind, Value,
};

use crate::cannot_stay;
use crate::expressions::{Expressions, is_supplied};

/// Returns the sizes of all workgroups and arrays, or fails at an override that cannot stay in one.
pub(crate) fn check(
    module: &Module,
    expressions: &Expressions,
    has_array_lengths: bool,
) -> Result<Vec<Value>, Diagnostic> {
    let refuse = |size: Value, reason: &str| {
        let mut parts = expressions.closure(module, vec![size]).into_iter();
        let culprit = parts.find(|&part| matches!(module.op(part), Op::Override { .. }));
        culprit.map_or(Ok(()), |culprit| Err(cannot_stay(module, culprit, reason)))
    };
    let mut sizes = Vec::new();
    for entry in module.entry_points().flat_map(|it| &module[it].entry_point) {
        if let Some(size) = entry.subgroup_size {
            refuse(size, "the host must know the subgroup size that it decides")?;
        }
        for &size in entry.workgroup_size.iter().flatten() {
            if entry.stage != Stage::Compute {
                refuse(size, "it decides the workgroup size of a task or mesh shader")?;
            }
            sizes.push(size);
        }
    }
    for value in typed_values(module) {
        let ty = module.type_of(value);
        #[expect(clippy::wildcard_enum_match_arm, reason = "no other type has a length")]
        match module.types.kind(ty.pointee()) {
            TypeKind::Array { length: Length::Override(length), .. } => {
                if !has_array_lengths {
                    refuse(length, "this target needs a constant for the length of an array")?;
                } else if !ty.is_pointer() {
                    refuse(length, "it decides the length of an array that is loaded whole")?;
                }
                sizes.push(length);
            }
            TypeKind::BindingArray { length: Length::Override(length), .. } => {
                refuse(length, "it decides the size of a binding array")?
            }
            TypeKind::Buffer(Length::Override(length)) => {
                refuse(length, "it decides the size of an untyped buffer")?
            }
            _ => {}
        }
    }
    for part in expressions.closure(module, sizes.clone()) {
        if !is_integer_arithmetic(module, part) {
            let reason = "a size depends on it by more than arithmetic on 32-bit integers";
            refuse(part, reason).map_err(|it| it.with_label(module.span(part), "here"))?;
        }
    }
    Ok(sizes)
}

/// The variables, parameters and instructions whose types hold an override.
fn typed_values(module: &Module) -> impl Iterator<Item = Value> {
    let has_any = module.may_contain(Feature::Type(Contents::OVERRIDE_SIZE));
    let locals = module.functions().filter(move |_| has_any).flat_map(|function| {
        let params = module[function].params.iter().map(|param| param.value);
        params.chain(module.descendants(module[function].body))
    });
    let all = module.globals().map(|global| module[global].value).chain(locals);
    all.filter(|&value| module.types.contains(module.type_of(value), Contents::OVERRIDE_SIZE))
}

/// Whether SPIR-V's `OpSpecConstantOp` can say this.
#[expect(clippy::wildcard_enum_match_arm, reason = "anything else is refused")]
fn is_integer_arithmetic(module: &Module, inst: Value) -> bool {
    let is_known = match module.op(inst) {
        op if is_supplied(op) => true,
        Op::Unary { .. } | Op::Binary { .. } | Op::Convert(_) | Op::Bitcast(_) | Op::Let(_) => true,
        Op::Builtin { function, .. } => {
            matches!(function, Builtin::Select | Builtin::Min | Builtin::Max)
        }
        _ => false,
    };
    is_known && matches!(module.type_of(inst), Type::I32 | Type::U32 | Type::BOOL)
}
