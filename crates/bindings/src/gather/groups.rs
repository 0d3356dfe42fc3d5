//! The bind groups, and which of them each pipeline has.
//!
//! A group has one layout for the whole file, so that a bind group serves every entry point. But WGSL
//! lets entry points use different variables at one binding. Such a group gets a layout for each
//! pipeline, with just what that uses.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use chiaro_ir::{AddressSpace, Binding, CallGraph, Global, Module, Port, Stage};
use chiaro_reflect::{BufferKind, Layout, Reflection, StorageAccess};

use super::doc;
use super::structs::Structs;
use crate::model::{Count, Entry, Group, Model, PipelineLayout, Variable};
use crate::names::pascal_case;

type Entries = BTreeMap<Binding, Entry>;

/// What one entry point needs of a pipeline.
pub(super) struct Needs<'m> {
    module: &'m Module,
    stage: Stage,
    varyings: BTreeMap<u32, Port>,
    entries: Entries,
    immediate_size: u32,
}

/// Adds a module's resources, and the structs of its buffers and its immediate data. Returns the
/// index that each resource gets.
pub(super) fn add_variables(structs: &mut Structs) -> BTreeMap<Global, usize> {
    let (module, mut indices) = (structs.module, BTreeMap::new());
    for global in module.globals() {
        let (value, space) = (module[global].value, module.global_type(global).space());
        let content = match space.is_some_and(AddressSpace::is_host_shared) {
            true => structs.content(value),
            false => None,
        };
        if let Some(binding) = module[global].binding {
            let (name, doc) = (module.global_name(global).into(), doc(module, module.span(value)));
            indices.insert(global, structs.model.variables.len());
            structs.model.variables.push(Variable { name, doc, binding, content });
        }
    }
    indices
}

pub(super) fn needs<'m>(
    module: &'m Module,
    reflection: &Reflection,
    variables: &BTreeMap<Global, usize>,
) -> Vec<Needs<'m>> {
    let graph = CallGraph::new(module);
    let needs = module.entry_points().zip(&reflection.entry_points).map(|(function, entry)| {
        let globals = graph.reachable_globals(function).into_iter();
        let bound: HashMap<_, _> =
            globals.filter_map(|it| Some((module[it].binding?, *variables.get(&it)?))).collect();
        let entries = entry.bindings.iter().filter_map(|resource| {
            let binding = Binding::new(resource.group, resource.binding);
            let (variable, layout) = (*bound.get(&binding)?, resource.layout.clone());
            let visibility = chiaro_reflect::visibility(entry.stage);
            let count = count(resource.is_array.then_some(resource.count));
            Some((binding, Entry { variable, layout, visibility, count }))
        });
        Needs {
            module,
            stage: entry.stage,
            varyings: module.varyings(function).collect(),
            entries: entries.collect(),
            immediate_size: entry.immediate_size,
        }
    });
    needs.collect()
}

/// The entries of the variables that no entry point uses. No stage sees them. If there is no entry
/// point, the module is a library for others, so each stage sees all that it may.
pub(super) fn unused(
    module: &Module,
    variables: &BTreeMap<Global, usize>,
    needs: &[Needs],
) -> Vec<Entry> {
    let used = needs.iter().flat_map(|it| it.entries.values());
    let (used, is_library): (HashSet<_>, _) =
        (used.map(|it| it.variable).collect(), needs.is_empty());
    let entry = |(&global, &variable): (&Global, &usize)| {
        let layout = chiaro_reflect::unused_layout(module, module[global].value, is_library)?;
        let is_writable = matches!(layout, Layout::Buffer { kind: BufferKind::Storage, .. })
            || matches!(layout, Layout::StorageTexture { access, .. } if access != StorageAccess::ReadOnly);
        let stages =
            [(Stage::Vertex, !is_writable), (Stage::Fragment, true), (Stage::Compute, true)];
        let stages = stages.into_iter().filter(|&(_, may_see)| may_see && is_library);
        let visibility = stages.map(|(stage, _)| chiaro_reflect::visibility(stage)).sum();
        let length = module.types.binding_array_length(module.global_type(global));
        Some(Entry { variable, layout, visibility, count: count(length.map(|it| it.fixed())) })
    };
    variables.iter().filter(|(_, it)| !used.contains(it)).filter_map(entry).collect()
}

/// `length` is there for a binding array, and has its size if that is known.
fn count(length: Option<Option<u32>>) -> Count {
    length.map_or(Count::One, |length| length.map_or(Count::Open, Count::Fixed))
}

/// Makes the groups and the pipeline layouts. `needs` follows the model's entry points.
pub(super) fn lay_out(model: &mut Model, needs: &[Needs], unused: Vec<Entry>) {
    let (mut shared, mut disputed) = (Entries::new(), BTreeSet::new());
    for (binding, entry) in needs.iter().flat_map(|it| &it.entries) {
        let known = shared.entry(*binding).or_insert_with(|| entry.clone());
        match merge(known, entry).filter(|_| known.variable == entry.variable) {
            Some(merged) => *known = merged,
            None => _ = disputed.insert(binding.group),
        }
    }
    for entry in unused {
        shared.entry(model.variables[entry.variable].binding).or_insert(entry);
    }
    shared.retain(|binding, _| !disputed.contains(&binding.group));

    let mut groups = Groups::default();
    let shared: HashMap<_, _> =
        by_group(shared).map(|(index, entries)| (index, groups.add(index, entries, 0))).collect();
    let drawing: Vec<_> =
        (0..needs.len()).filter(|&at| needs[at].stage != Stage::Compute).collect();
    for (at, own) in needs.iter().enumerate() {
        let (mut layout, entries) = with_partners(own, needs, &drawing);
        for (index, entries) in by_group(entries) {
            layout.groups.resize(index as usize, None);
            let group = shared.get(&index).copied();
            layout.groups.push(Some(group.unwrap_or_else(|| groups.add(index, entries, at))));
        }
        model.entry_points[at].pipeline = layout;
    }
    model.groups = groups.named(model);
}

/// The layout of an entry point together with each of another stage that can go with it, as long as
/// their resources agree. The layout has no groups yet.
fn with_partners(own: &Needs, needs: &[Needs], drawing: &[usize]) -> (PipelineLayout, Entries) {
    let mut layout = PipelineLayout { immediate_size: own.immediate_size, ..Default::default() };
    let mut entries = own.entries.clone();
    for &at in drawing.iter().filter(|&&at| can_meet(own, &needs[at])) {
        let merged = needs[at].entries.iter().map(|(binding, entry)| match entries.get(binding) {
            Some(known) => Some((*binding, merge(known, entry)?)),
            None => Some((*binding, entry.clone())),
        });
        if let Some(merged) = merged.collect::<Option<Vec<_>>>() {
            entries.extend(merged);
            layout.immediate_size = layout.immediate_size.max(needs[at].immediate_size);
            layout.partners.push(at);
        }
    }
    (layout, entries)
}

fn can_meet(first: &Needs, second: &Needs) -> bool {
    use Stage::*;
    let feeds = |giver: &Needs, taker: &Needs| {
        taker.varyings.iter().all(|(location, input)| {
            giver.varyings.get(location).is_some_and(|it| it.feeds(input, &taker.module.types))
        })
    };
    match (first.stage, second.stage) {
        (Vertex | Mesh, Fragment) => feeds(first, second),
        (Fragment, Vertex | Mesh) => feeds(second, first),
        (Task, Mesh | Fragment) | (Mesh | Fragment, Task) => true,
        (Vertex | Fragment | Compute | Task | Mesh, _) => false,
    }
}

/// The entry that suits two uses of a binding, if there is any.
fn merge(first: &Entry, second: &Entry) -> Option<Entry> {
    let count = match (first.count, second.count) {
        (Count::One, Count::One) => Count::One,
        (Count::One, _) | (_, Count::One) => return None,
        (Count::Fixed(first), Count::Fixed(second)) => Count::Fixed(first.max(second)),
        (Count::Open, _) | (_, Count::Open) => Count::Open,
    };
    Some(Entry {
        variable: first.variable.min(second.variable),
        layout: chiaro_reflect::merge_layouts(&first.layout, &second.layout)?,
        visibility: first.visibility | second.visibility,
        count,
    })
}

fn by_group(entries: Entries) -> impl Iterator<Item = (u32, Vec<Entry>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (binding, entry) in entries {
        groups.entry(binding.group).or_default().push(entry);
    }
    groups.into_iter()
}

/// The distinct layouts of groups.
#[derive(Default)]
struct Groups {
    /// Each with its index, and the first entry point that has it.
    list: Vec<(u32, Vec<Entry>, usize)>,
    /// Their places in the list, by their variables.
    places: BTreeMap<Vec<usize>, Vec<usize>>,
}

impl Groups {
    fn add(&mut self, index: u32, entries: Vec<Entry>, user: usize) -> usize {
        let alike = self.places.entry(entries.iter().map(|it| it.variable).collect()).or_default();
        if let Some(&same) = alike.iter().find(|&&at| self.list[at].1 == entries) {
            return same;
        }
        alike.push(self.list.len());
        self.list.push((index, entries, user));
        self.list.len() - 1
    }

    /// A group with several layouts has each named for its first entry point.
    fn named(self, model: &Model) -> Vec<Group> {
        let mut counts = HashMap::new();
        self.list.iter().for_each(|(index, ..)| *counts.entry(*index).or_insert(0) += 1);
        let group = |(index, entries, user): (u32, Vec<Entry>, usize)| {
            let user = if counts[&index] > 1 { &model.entry_points[user].label } else { "" };
            let open = entries.iter().filter(|it| it.count == Count::Open);
            let open_arrays = open.map(|it| model.variables[it.variable].binding).collect();
            Group {
                name: format!("BindGroup{index}{}", pascal_case(user)),
                index,
                entries,
                open_arrays,
            }
        };
        self.list.into_iter().map(group).collect()
    }
}
