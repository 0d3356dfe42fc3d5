//! The resources that are given and that nothing uses.

use chiaro_ir::{AddressSpace, Binding, Diagnostic, Global, Module};

use super::warning;
use crate::pipeline::Pipeline;
use crate::resources::Resources;

pub(crate) fn unused_resources(
    pipeline: &Pipeline,
    resources: &Resources,
    declarations: &Module,
) -> Vec<Diagnostic> {
    fn all<'k>(
        noun: &'static str,
        bindings: impl Iterator<Item = &'k Binding>,
    ) -> impl Iterator<Item = (&'static str, Option<Binding>)> {
        bindings.map(move |&binding| (noun, Some(binding)))
    }
    let given = all("buffer", resources.buffers.keys().chain(resources.buffer_arrays.keys()))
        .chain(all("texture", resources.textures.keys().chain(resources.texture_arrays.keys())))
        .chain(all("sampler", resources.samplers.keys().chain(resources.sampler_arrays.keys())))
        .chain((!resources.immediate.is_empty()).then_some(("immediate data", None)));
    let entry = pipeline.module.function_name(pipeline.entry);
    let is_used = |binding| pipeline.globals.iter().any(|&it| takes(pipeline.module, it, binding));
    let describe = |(noun, binding): (&str, Option<Binding>)| {
        let place = binding.map(|binding| format!(" at {binding}")).unwrap_or_default();
        let warning = warning(format!("nothing uses the {noun}{place}"));
        let Some(global) = declarations.globals().find(|&it| takes(declarations, it, binding))
        else {
            return warning.with_note("the shader has no variable for it");
        };
        let name = declarations.global_name(global);
        warning
            .at(declarations.span(declarations[global].value))
            .with_note(format!("the entry point `{entry}` does not use `{name}`"))
    };
    given.filter(|&(_, binding)| !is_used(binding)).map(describe).collect()
}

/// Whether a variable takes the resource at a binding, or with `None` the immediate data.
fn takes(module: &Module, global: Global, binding: Option<Binding>) -> bool {
    match binding {
        Some(_) => module[global].binding == binding,
        None => module.global_type(global).space() == Some(AddressSpace::Immediate),
    }
}
