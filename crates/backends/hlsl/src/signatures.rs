//! The varyings that each vertex and fragment shader declares.
//!
//! WGSL matches the stages by location, and a fragment shader may take only some of the outputs.
//! Direct3D packs each signature into registers in the order of its members, and matches those. So
//! one signature must be the start of the other. The shaders of a file that can be drawn together
//! therefore share one list of varyings, and each declares that list up to the last that it uses.

use std::collections::{BTreeMap, BTreeSet};

use chiaro_ir::{Function, Interpolation, Module, Port, Sampling, Stage, Type};

/// A value that passes between the stages. Its derived order is that of the declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Varying {
    /// These come last, as even an unused one would make a fragment shader run for each sample.
    is_per_sample: bool,
    pub(crate) location: u32,
    pub(crate) ty: Type,
    /// Its interpolation and sampling. Direct3D packs only varyings with equal ones into a
    /// register.
    pub(crate) modifiers: [&'static str; 2],
}

type Signature = BTreeSet<Varying>;

impl Varying {
    fn new(location: u32, port: &Port) -> Self {
        let (interpolation, sampling) = port.interpolation();
        let modifiers = [
            match interpolation {
                Interpolation::Flat | Interpolation::PerVertex => "nointerpolation ",
                Interpolation::Linear => "noperspective ",
                Interpolation::Perspective => "",
            },
            match sampling {
                Sampling::Centroid => "centroid ",
                Sampling::Sample => "sample ",
                Sampling::Center | Sampling::First | Sampling::Either => "",
            },
        ];
        Self { is_per_sample: sampling == Sampling::Sample, location, ty: port.ty, modifiers }
    }
}

/// One member of a stage's struct.
pub(crate) struct Element {
    pub(crate) varying: Varying,
    /// How many members before it have the same location. Two vertex shaders may give one location
    /// different types, and each then needs a semantic of its own.
    pub(crate) variant: u32,
    /// Whether this entry point has it. Otherwise it only takes up room.
    pub(crate) is_used: bool,
}

/// The lists of varyings on which the entry points of a module agree.
#[derive(Default)]
pub(crate) struct Signatures {
    /// If the fragment shader is known to take just these locations, a vertex shader keeps no
    /// others.
    taken: Option<BTreeSet<u32>>,
    /// The shared lists.
    lists: Vec<Signature>,
    /// For each entry point that shares a list, its index in `lists`.
    list_of: BTreeMap<Function, usize>,
}

impl Signatures {
    /// Looks at all entry points of `module`, before any is dropped.
    pub(crate) fn new(
        module: &Module,
        partner: Option<&Module>,
        fragment_inputs: Option<&BTreeSet<u32>>,
    ) -> Self {
        let taken_by = |module: &Module, entry| -> BTreeSet<u32> {
            module.varyings(entry).map(|(location, _)| location).collect()
        };
        let of_partner =
            partner.and_then(|it| Some(taken_by(it, it.entry_points_of(Stage::Fragment).next()?)));
        // A fragment shader of this file is matched by the shared lists, whatever options it is
        // given.
        let is_foreign = |inputs: &&BTreeSet<u32>| {
            partner.is_none()
                && module
                    .entry_points_of(Stage::Fragment)
                    .all(|it| taken_by(module, it) != **inputs)
        };
        match of_partner.or_else(|| fragment_inputs.filter(is_foreign).cloned()) {
            Some(taken) => Self { taken: Some(taken), ..Self::default() },
            None => Self::shared(module),
        }
    }

    /// Groups each vertex shader with the fragment shaders that it can feed, those with the other
    /// vertex shaders that can feed them, and so on. Each group shares one list.
    fn shared(module: &Module) -> Self {
        let mut this = Self::default();
        if [Stage::Vertex, Stage::Fragment]
            .iter()
            .any(|&it| module.entry_points_of(it).count() == 0)
        {
            return this;
        }
        let [mut vertex, mut fragment] =
            [Stage::Vertex, Stage::Fragment].map(|stage| by_signature(module, stage));
        while let Some(first) = vertex.pop() {
            let (mut list, mut pending) = (Signature::new(), vec![(Stage::Vertex, first)]);
            while let Some((stage, (own, entries))) = pending.pop() {
                if stage == Stage::Vertex {
                    let fed = fragment.extract_if(.., |(inputs, _)| inputs.is_subset(&own));
                    pending.extend(fed.map(|it| (Stage::Fragment, it)));
                } else {
                    let feeding = vertex.extract_if(.., |(outputs, _)| own.is_subset(outputs));
                    pending.extend(feeding.map(|it| (Stage::Vertex, it)));
                }
                this.list_of.extend(entries.into_iter().map(|entry| (entry, this.lists.len())));
                list.extend(own);
            }
            this.lists.push(list);
        }
        this
    }

    /// The varyings that a lowered entry point declares, in order.
    pub(crate) fn elements(&self, module: &Module, entry: Function) -> Vec<Element> {
        let mut own = signature(module, entry);
        if let (Some(taken), Some(Stage::Vertex)) = (&self.taken, module[entry].stage()) {
            own.retain(|varying| taken.contains(&varying.location));
        }
        let Some(&last) = own.last() else { return Vec::new() };
        let shared = self.list_of.get(&entry).map_or(&own, |&at| &self.lists[at]);
        let mut counts = BTreeMap::new();
        let element = |&varying: &Varying| {
            let count = counts.entry(varying.location).and_modify(|it| *it += 1).or_insert(0);
            Element { varying, variant: *count, is_used: own.contains(&varying) }
        };
        shared.union(&own).take_while(|&&varying| varying <= last).map(element).collect()
    }
}

fn signature(module: &Module, entry: Function) -> Signature {
    module.varyings(entry).map(|(location, port)| Varying::new(location, &port)).collect()
}

/// The entry points of a stage that have any varyings, grouped by those.
fn by_signature(module: &Module, stage: Stage) -> Vec<(Signature, Vec<Function>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for entry in module.entry_points_of(stage) {
        groups.entry(signature(module, entry)).or_default().push(entry);
    }
    groups.into_iter().filter(|(signature, _)| !signature.is_empty()).collect()
}
