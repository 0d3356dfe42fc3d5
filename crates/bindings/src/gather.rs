//! Makes the model of one or more modules.

mod constants;
mod entry_points;
mod groups;
mod structs;
mod vertices;

use chiaro_ir::{Binding, Diagnostic, Module, Span, Stage};

use self::structs::Structs;
use crate::model::{Doc, Model};

/// A pipeline layout lists every group up to the last. Devices have 4 to 32.
const MAX_GROUP: u32 = 255;
/// Each is tried with every other, to find those that can go with it.
const MAX_RENDER_STAGES: usize = 256;

pub(crate) fn check_limits(module: &Module) -> Result<(), Diagnostic> {
    let is_far = |at: Binding| at.group > MAX_GROUP;
    if let Some(global) = module.globals().find(|&it| module[it].binding.is_some_and(is_far)) {
        return Err(Diagnostic::error(format!("bindings are made for groups up to {MAX_GROUP}"))
            .at(module.span(module[global].value)));
    }
    let mut stages = module.entry_points().filter(|&it| module[it].stage() != Some(Stage::Compute));
    if let Some(extra) = stages.nth(MAX_RENDER_STAGES) {
        let message = format!("bindings are made for up to {MAX_RENDER_STAGES} shaders that draw");
        return Err(Diagnostic::error(message)
            .at(module[extra].span)
            .with_help("choose one entry point, or the two of a pipeline"));
    }
    Ok(())
}

pub(crate) fn model(modules: &[&Module]) -> Model {
    let (mut model, mut shapes) = (Model::default(), Default::default());
    let (mut needs, mut unused) = (Vec::new(), Vec::new());
    for module in modules {
        let mut structs = Structs::new(module, &mut model, &mut shapes);
        structs.add_declared();
        let variables = groups::add_variables(&mut structs);
        constants::add(&mut structs);
        let reflection = chiaro_reflect::reflect(module);
        entry_points::add(&mut structs, &reflection, modules.len() > 1);
        let own = groups::needs(module, &reflection, &variables);
        unused.extend(groups::unused(module, &variables, &own));
        needs.extend(own);
    }
    entry_points::tell_apart(&mut model.entry_points);
    groups::lay_out(&mut model, &needs, unused);
    model
}

/// The doc comment on what is declared at `span`.
fn doc(module: &Module, span: Span) -> Doc {
    module.declarations.as_ref().map_or(Vec::new(), |it| it.comment(span).to_vec())
}
