//! Room for the bounds in immediate data. An entry point may use only one such variable, so the
//! shader's own becomes the first member of a struct.

use std::collections::BTreeMap;

use chiaro_ir::{
    Access, AddressSpace, CallGraph, Diagnostic, Function, Module, Span, StructBuilder, Value,
};

use crate::MEMBERS;

/// Returns each entry point with a variable, and the member of it at which the bounds start.
pub(crate) fn extend(
    module: &mut Module,
    entries: &[Function],
    offset: u32,
) -> Result<Vec<(Function, Value, u32)>, Diagnostic> {
    let graph = CallGraph::new(module);
    let own_variable = |&entry: &Function| {
        let mut used = graph.reachable_globals(entry).into_iter().map(|it| module[it].value);
        used.find(|&it| module.type_of(it).space() == Some(AddressSpace::Immediate))
    };
    let owns: Vec<_> = entries.iter().map(own_variable).collect();
    owns.iter().try_for_each(|&own| check(module, own, offset))?;

    let mut extended = BTreeMap::new();
    for &own in &owns {
        extended.entry(own).or_insert_with(|| declare(module, own, offset));
    }
    for (own, &variable) in extended.iter().filter_map(|(own, it)| Some(((*own)?, it))) {
        redirect(module, &graph, own, variable);
    }
    let place = |(&entry, own): (_, Option<_>)| (entry, extended[&own], u32::from(own.is_some()));
    Ok(entries.iter().zip(owns).map(place).collect())
}

fn check(module: &Module, own: Option<Value>, offset: u32) -> Result<(), Diagnostic> {
    let error = |why: &str| {
        Diagnostic::error(format!("the viewport's depths cannot start at byte {offset}: {why}"))
    };
    if !offset.is_multiple_of(4) || offset > u32::from(u16::MAX) {
        return Err(error("it must be a multiple of 4, below 65,536"));
    }
    match own.filter(|&own| module.types.size(module.type_of(own)) > offset) {
        Some(own) => Err(error("the shader's immediate data lies there").at(module.span(own))),
        None => Ok(()),
    }
}

fn declare(module: &mut Module, own: Option<Value>, offset: u32) -> Value {
    let mut ty = StructBuilder::new(module.names.intern("Immediates"), Span::NONE);
    if let Some(own) = own {
        let name = module.name(own).unwrap_or_else(|| module.names.intern("data"));
        ty.member(&module.types, name, module.type_of(own).pointee());
    }
    for ((name, member), offset) in MEMBERS.into_iter().zip([offset, offset + 4]) {
        ty.member_at(&module.types, module.names.intern(name), member, offset);
    }
    let pointer = ty.finish(&mut module.types).pointer(AddressSpace::Immediate, Access::Read);
    module.define_global("immediates", pointer, None)
}

/// Makes every use of `own` one of the first member of `variable`.
fn redirect(module: &mut Module, graph: &CallGraph, own: Value, variable: Value) {
    let global = module.as_global(own);
    let is_user = |&it: &Function| global.is_some_and(|own| graph.globals(it).contains(&own));
    for function in module.functions().filter(is_user).collect::<Vec<_>>() {
        let body = module[function].body;
        let member = module.at_start(body).member(variable, 0);
        let mut walk = module.walk(body);
        while let Some(inst) = walk.next(module) {
            module.map_operands(inst, |_, operand| if operand == own { member } else { operand });
        }
    }
    module.remove(own);
}
