//! Descriptors for `@color` inputs, which Vulkan reads as input attachments.

use chiaro_ir::{AddressSpace, Binding, CallGraph, Diagnostic, Feature, Io, Module, Slot};

/// One input attachment that the host must bind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InputAttachment {
    /// The `N` of `@color(N)`, and its `InputAttachmentIndex`.
    pub index: u32,
    /// The descriptor set and binding at which the host binds the attachment.
    pub binding: Binding,
}

/// The `N` of an input that is `@color(N)`.
pub(crate) fn color_index(io: Option<Io>) -> Option<u32> {
    if let Slot::Color(index) = io?.slot { Some(index) } else { None }
}

/// Whether the module has `@color` inputs, or may get some.
pub(crate) fn are_possible(module: &Module) -> bool {
    let mut params = module.entry_points().flat_map(|entry| &module[entry].params);
    module.may_contain(Feature::Space(AddressSpace::PixelLocal))
        || module.may_contain(Feature::Space(AddressSpace::Input))
        || params.any(|param| {
            let members = module.types.members(module.type_of(param.value)).iter();
            members.map(|member| member.io).chain([param.io]).any(|io| color_index(io).is_some())
        })
}

/// Gives each `@color` input the binding of its own index in `group`, unless a resource has that.
pub(crate) fn bind(module: &mut Module, group: u32) -> Result<Vec<InputAttachment>, Diagnostic> {
    let mut bound = Vec::new();
    for global in module.globals().collect::<Vec<_>>() {
        if let Some(index) = color_index(module[global].io) {
            let binding = *module[global].binding.insert(Binding::new(group, index));
            bound.push(InputAttachment { index, binding });
        }
    }
    let graph = CallGraph::new(module);
    for entry in module.entry_points() {
        let (inputs, others): (Vec<_>, Vec<_>) = graph
            .reachable_globals(entry)
            .into_iter()
            .partition(|&global| color_index(module[global].io).is_some());
        if let Some(&other) = others.iter().find(|&&other| {
            inputs.iter().any(|&input| module[input].binding == module[other].binding)
        }) {
            return Err(Diagnostic::error(format!(
                "`{}` is at the binding of an input attachment",
                module.global_name(other)
            ))
            .at(module.span(module[other].value))
            .with_help("choose another `input_attachment_group`"));
        }
    }
    bound.sort_unstable();
    bound.dedup();
    Ok(bound)
}
