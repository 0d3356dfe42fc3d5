//! Whether the options suit the module.

use std::collections::BTreeMap;

use chiaro_ir::{
    Binding, CallGraph, Diagnostic, Function, Global, Io, Member, Module, Slot, Stage, Value,
};

use crate::{Lowering, PixelLocal, variables};

/// Each entry point that reaches a `pixel_local` variable, with that variable.
pub(crate) fn users(
    options: &PixelLocal,
    module: &Module,
) -> Result<Vec<(Function, Value)>, Diagnostic> {
    let all: Vec<Global> = variables(module).collect();
    all.iter().try_for_each(|&variable| check_complete(options, module, variable))?;
    if let Some(&widest) = all.iter().max_by_key(|&&variable| members(module, variable).len()) {
        let count = members(module, widest).len();
        if let Some(surplus) = options
            .attachments
            .keys()
            .chain(options.formats.keys())
            .find(|&&index| index as usize >= count)
        {
            let error = format!(
                "the options name member {surplus}, but the last of `{}` is {}",
                module.global_name(widest),
                count.saturating_sub(1)
            );
            return Err(Diagnostic::error(error).at(module.span(module[widest].value)));
        }
    }
    let (graph, mut users) = (CallGraph::new(module), Vec::new());
    for entry in module.entry_points() {
        let used = graph.reachable_globals(entry);
        let Some(&variable) = used.iter().find(|it| all.binary_search(it).is_ok()) else {
            continue;
        };
        check_free(options, module, entry, variable, &used)?;
        users.push((entry, module[variable].value));
    }
    Ok(users)
}

fn members(module: &Module, variable: Global) -> &[Member] {
    module.types.members(module.global_type(variable).pointee())
}

fn refuse(module: &Module, variable: Global, member: &Member, problem: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "`{}.{}` {problem}",
        module.global_name(variable),
        &module.names[member.name]
    ))
    .at(member.span)
}

/// Checks that the options give every member an attachment and a format.
fn check_complete(
    options: &PixelLocal,
    module: &Module,
    variable: Global,
) -> Result<(), Diagnostic> {
    for (index, member) in (0..).zip(members(module, variable)) {
        for (what, is_given) in [
            ("attachment", options.attachments.contains_key(&index)),
            ("format", options.formats.contains_key(&index)),
        ] {
            if !is_given {
                return Err(refuse(module, variable, member, &format!("has no {what}"))
                    .with_help(format!("give one for member {index}")));
            }
        }
    }
    Ok(())
}

/// Checks that no member's attachment collides with anything else that the entry point uses.
fn check_free(
    options: &PixelLocal,
    module: &Module,
    entry: Function,
    variable: Global,
    used: &[Global],
) -> Result<(), Diagnostic> {
    let mut taken: BTreeMap<u32, String> = match options.lowering {
        Lowering::Images => used
            .iter()
            .filter_map(|&global| match module[global].binding? {
                binding @ Binding { group, .. } if group == options.group => Some((
                    binding.binding,
                    format!("`{}` at `{binding}`", module.global_name(global)),
                )),
                _ => None,
            })
            .collect(),
        Lowering::Attachments => color_outputs(module, entry)
            .map(|location| (location, format!("an output of `{}`", module.function_name(entry))))
            .collect(),
    };
    if options.lowering == Lowering::Attachments
        && outputs(module, entry).any(|io| io.blend_src.is_some())
    {
        let error = "with `@blend_src` there is only one colour attachment, so none is left for pixel local storage";
        return Err(Diagnostic::error(error).at(module[entry].span));
    }
    for (index, member) in (0..).zip(members(module, variable)) {
        let attachment = options.attachments[&index];
        if let Some(other) =
            taken.insert(attachment, format!("the member `{}`", &module.names[member.name]))
        {
            return Err(refuse(
                module,
                variable,
                member,
                &format!("cannot have attachment {attachment}, which {other} takes"),
            ));
        }
    }
    Ok(())
}

fn outputs(module: &Module, entry: Function) -> impl Iterator<Item = Io> {
    let is_fragment = module[entry].stage() == Some(Stage::Fragment);
    module.ports(entry).filter(move |port| is_fragment && !port.is_input).map(|port| port.io)
}

/// The attachments that an entry point writes.
pub(crate) fn color_outputs(module: &Module, entry: Function) -> impl Iterator<Item = u32> {
    outputs(module, entry)
        .filter_map(|io| if let Slot::Location(location) = io.slot { Some(location) } else { None })
}
