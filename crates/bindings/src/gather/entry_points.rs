//! The entry points, and the overrides that they use.

use std::collections::{HashMap, HashSet};

use chiaro_ir::{Module, Op, Stage, Value};
use chiaro_reflect::Reflection;

use super::structs::Structs;
use super::{doc, vertices};
use crate::model::{EntryPoint, Extent, Fallback, Override, Overrides};
use crate::names::pascal_case;

/// `is_one_stage` tells that the rest of the pipeline is in another module.
pub(super) fn add(structs: &mut Structs, reflection: &Reflection, is_one_stage: bool) {
    let module = structs.module;
    let (values, list): (Vec<_>, Vec<_>) = overrides(module, reflection).unzip();
    let places: HashMap<_, _> = values.into_iter().zip(0..).collect();
    let extent = |mut value| {
        if let Op::Convert(operand) = module.op(value) {
            value = operand;
        }
        let known =
            |&at: &usize| list[at].scalar.is_integer() && list[at].fallback != Fallback::Derived;
        let by_override = || places.get(&value).copied().filter(known).map(Extent::Override);
        module.as_u32(value).map(Extent::Fixed).or_else(by_override)
    };
    let mut inputs = HashMap::new();
    for (function, entry) in module.entry_points().zip(&reflection.entry_points) {
        let size = module[function].entry_point.as_ref().and_then(|it| it.workgroup_size);
        let outputs = entry.outputs.iter().filter_map(|output| output.location);
        let buffers = match entry.stage == Stage::Vertex {
            true => vertices::buffers(structs, function, &mut inputs),
            false => Vec::new(),
        };
        structs.model.entry_points.push(EntryPoint {
            name: entry.name.clone(),
            label: entry.name.clone(),
            doc: doc(module, module[function].span),
            stage: entry.stage,
            workgroup_size: size.and_then(|[x, y, z]| Some([extent(x)?, extent(y)?, extent(z)?])),
            overrides: (!entry.overrides.is_empty()).then_some(structs.model.overrides.len()),
            buffers,
            targets: outputs.max().map_or(0, |last| u64::from(last) + 1),
            pipeline: Default::default(),
        });
    }
    if !list.is_empty() {
        let stage = reflection.entry_points.first().filter(|_| is_one_stage);
        let name = format!("{}Overrides", pascal_case(stage.map_or("", |it| it.stage.name())));
        let has_required = list.iter().any(|it| it.fallback == Fallback::Required);
        structs.model.overrides.push(Overrides { name, list, has_required });
    }
}

/// The overrides that some entry point uses, or all if there is none. A pipeline may not set one that
/// has been dropped from the compiled code.
fn overrides(module: &Module, reflection: &Reflection) -> impl Iterator<Item = (Value, Override)> {
    let used: HashSet<_> = reflection.entry_points.iter().flat_map(|it| &it.overrides).collect();
    module.instructions(module.overrides_block()).filter_map(move |value| {
        let Op::Override { id, default } = module.op(value) else { return None };
        let name = module.name_str(value).unwrap_or_default().to_owned();
        let is_wanted = used.contains(&name) || reflection.entry_points.is_empty();
        let fallback = match default {
            Some(default) => module.literal(default).map_or(Fallback::Derived, Fallback::Value),
            None => Fallback::Required,
        };
        let (doc, scalar) = (doc(module, module.span(value)), module.type_of(value).scalar()?);
        is_wanted.then_some((value, Override { name, doc, id, scalar, fallback }))
    })
}

/// Puts the stage before a name that several entry points have, as `main` often is.
pub(super) fn tell_apart(entry_points: &mut [EntryPoint]) {
    let mut counts = HashMap::new();
    for entry in &*entry_points {
        *counts.entry(entry.name.clone()).or_insert(0) += 1;
    }
    for entry in entry_points.iter_mut().filter(|entry| counts[&entry.name] > 1) {
        entry.label = format!("{}_{}", entry.stage, entry.name);
    }
}
