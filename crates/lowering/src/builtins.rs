//! The built-in values that come from other languages, and that a target may lack.

use chiaro_ir::{BuiltinValue, Diagnostic, Function, Literal, Module, Op};

use crate::Capabilities;

/// Fails at the first input or output that the target has no counterpart of.
pub(crate) fn check(module: &Module, target: Capabilities) -> Result<(), Diagnostic> {
    for entry in module.entry_points().filter(|_| !target.lacked_builtins.is_empty()) {
        for port in module.ports(entry) {
            if let Some(builtin) =
                port.io.builtin().filter(|it| target.lacked_builtins.contains(it))
                && !(builtin == BuiltinValue::PointSize && has_default_size(module, entry))
            {
                let error = Diagnostic::error(format!("{} has no `{builtin}`", target.name));
                return Err(error.at(port.span.or(module[entry].span)));
            }
        }
    }
    Ok(())
}

/// Whether the point size is the 1 that `shader-io` writes. A target with no point size has that too.
fn has_default_size(module: &Module, entry: Function) -> bool {
    if let Some(mesh) = module.mesh(entry) {
        return mesh.variable.is_none();
    }
    let is_size = |pointer| {
        let io = module.as_global(pointer).and_then(|global| module[global].io);
        io.is_some_and(|io| io.builtin() == Some(BuiltinValue::PointSize))
    };
    let sets_other = |inst| {
        matches!(module.op(inst), Op::Store { pointer, value }
            if is_size(pointer) && module.literal(value) != Some(Literal::F32(1.0)))
    };
    module.interface(entry).iter().any(|&variable| is_size(variable))
        && !module.descendants(module[entry].body).any(sets_other)
}
