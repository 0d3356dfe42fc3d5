//! Variables that need not be variables, or need not be declared so early.

use chiaro_ir::{Module, Op, Value};

use crate::survey::Survey;

/// If an instruction belongs to a variable that holds one value, has it use that value instead. The
/// result says whether the instruction is gone.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other use keeps a variable in memory")]
pub(crate) fn forward(module: &mut Module, survey: &Survey, inst: Value) -> bool {
    match module.op(inst) {
        Op::Store { pointer, value } => {
            let variable = survey.variable_of(pointer).filter(|it| it.declaration == pointer);
            if variable.is_some_and(|it| it.starts_at_store && !it.is_pinned) {
                let value = named(module, inst, value, module.name(pointer));
                module.remove(inst);
                module.set_name(pointer, None);
                module.replace(pointer, value);
                return true;
            }
            // `let i_1 = i + 1; i = i_1;`
            if module.name(value) == module.name(pointer)
                && matches!(module.op(value), Op::Binary { .. })
            {
                module.set_name(value, None);
            }
        }
        // `let result = a + b; return result;`
        Op::Return(Some(value)) if module.previous(inst) == Some(value) => {
            module.set_name(value, None);
            if let Op::Let(copied) = module.op(value) {
                module.set_op(inst, Op::Return(Some(copied)));
            }
        }
        Op::Load(source) if !module.type_of(source).is_pointer() => {
            module.replace(inst, source);
            return true;
        }
        Op::Member { base, .. } | Op::Index { base, .. }
            if module.type_of(inst).is_pointer() && !module.type_of(base).is_pointer() =>
        {
            module.set_type(inst, module.type_of(inst).pointee());
        }
        _ => {}
    }
    false
}

/// Moves each declaration to the variable's first store, or as near to its first use as is safe.
pub(crate) fn declare_late(module: &mut Module, survey: &Survey) {
    for variable in &survey.variables {
        match (variable.first_use, variable.statement) {
            _ if !module.is_placed(variable.declaration) => {}
            (Some((store, _)), _) if variable.starts_at_store && module.is_placed(store) => {
                let Op::Store { value, .. } = module.op(store) else { continue };
                module.move_before(variable.declaration, store);
                module.set_op(variable.declaration, Op::Var { init: Some(value) });
                module.set_span(variable.declaration, module.span(store));
                module.remove(store);
            }
            (_, Some(statement)) if variable.is_outermost && module.is_placed(statement) => {
                // It goes before the statement's operands too, so as not to part them from their use.
                let mut start = statement;
                while let Some(before) = module.previous(start).filter(|&it| is_operand(module, it))
                {
                    start = before;
                }
                module.move_before(variable.declaration, start);
            }
            _ => {}
        }
    }
}

/// Whether an instruction will likely be written inside a later one.
fn is_operand(module: &Module, inst: Value) -> bool {
    module.type_of(inst) != chiaro_ir::Type::VOID
        && module.name(inst).is_none()
        && !matches!(module.op(inst), Op::Var { .. })
}

/// Gives a value the name of the variable that held it, unless it has one.
fn named(module: &mut Module, store: Value, value: Value, name: Option<chiaro_ir::Name>) -> Value {
    if name.is_none() || (module.name(value).is_some() && !module.is_constant(value)) {
        return value;
    }
    if let Op::Load(other) = module.op(value)
        && matches!(module.op(other), Op::Var { .. })
        && module.name(other).is_none()
    {
        module.set_name(other, name);
        return value;
    }
    let is_fresh = module.previous(store) == Some(value);
    let value = if is_fresh { value } else { module.before(store).op(Op::Let(value)) };
    module.set_name(value, name);
    value
}
