//! Binding numbers for targets that have no groups.

use std::ops::Range;

use chiaro_ir::{Binding, Diagnostic, Span, Stage};
use chiaro_lowering::requirements::{Kind, Resource, Role};
use chiaro_lowering::{BindingRange, Program};

/// How `@group` and `@binding` become one number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Slots {
    /// The resources of one class count from 0, in order of group and binding.
    #[default]
    Packed,
    /// The slot is the `@binding`, whatever the group. Remap the bindings to choose each one.
    Binding,
}

/// Which bindings the shared passes may give to the resources that they add.
pub fn binding_range(slots: Slots) -> BindingRange {
    match slots {
        Slots::Packed => BindingRange::Any,
        Slots::Binding => BindingRange::Low,
    }
}

/// What takes a slot. Packed slots are given in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occupant {
    /// The resource at this binding.
    Bound(Binding),
    /// The buffer that holds the immediate data.
    Immediates,
    /// The buffer that the back end adds most often, for which all stages keep a slot.
    Added,
    /// Any other buffer that the back end has added.
    Other(Role),
}

impl Occupant {
    /// A resource with this binding. The only one that has none is the immediate data.
    pub fn of(binding: Option<Binding>, is_added: bool) -> Self {
        if is_added { Self::Added } else { binding.map_or(Self::Immediates, Self::Bound) }
    }
}

/// Replaces the group and binding of each resource in an entry point's requirements by its slot.
///
/// A resource for which `slot_of` has none is dropped. A pass has removed its last use, so the
/// text does not declare it.
pub fn report_slots(resources: &mut Vec<Resource>, slot_of: impl Fn(Occupant) -> Option<u32>) {
    resources.retain_mut(|resource| {
        if resource.role == Role::Immediates {
            resource.kind = Kind::UniformBuffer;
            resource.slot = slot_of(Occupant::Immediates);
        } else if let Role::BufferSizes | Role::DrawParameters = resource.role {
            resource.slot = slot_of(Occupant::Added);
        } else if let Role::DepthRange | Role::Zero = resource.role {
            resource.slot = slot_of(Occupant::Other(resource.role));
        } else if let Some(place) = resource.place() {
            resource.slot = slot_of(Occupant::Bound(place));
        }
        resource.space = None;
        resource.slot.is_some() || resource.attachment.is_some()
    });
}

/// Numbers that the stages of a program agree on, though each is compiled alone.
#[derive(Debug)]
pub struct SharedNumbers<K> {
    /// The numbers that all stages know beforehand, in order of key.
    planned: Vec<(K, u32)>,
    /// The next number for a key that is not planned. Each stage takes every second one of these,
    /// so that two stages never take the same.
    spare: u32,
}

impl<K: Ord> SharedNumbers<K> {
    /// `planned` must be in order of key, and the same for each `stage`. Any other key gets a
    /// number above those, and not below `first`.
    pub fn new(planned: Vec<(K, u32)>, first: u32, stage: Stage) -> Self {
        let end = planned.iter().map(|(_, number)| number.saturating_add(1)).fold(first, u32::max);
        let turn = match stage {
            Stage::Vertex | Stage::Compute | Stage::Task | Stage::Mesh => 0,
            Stage::Fragment => 1,
        };
        Self { planned, spare: end.saturating_add(turn) }
    }

    /// The number of a key. Ask once for each.
    pub fn take(&mut self, key: &K) -> u32 {
        match self.planned.binary_search_by(|(other, _)| other.cmp(key)) {
            Ok(at) => self.planned[at].1,
            Err(_) => {
                let after = self.spare.saturating_add(2);
                std::mem::replace(&mut self.spare, after)
            }
        }
    }
}

/// The slots of one class of resources, such as buffers, in one entry point.
#[derive(Debug)]
pub struct SlotClass {
    name: &'static str,
    range: Range<u32>,
    slots: Slots,
    shared: Option<SharedNumbers<Occupant>>,
    /// For each planned occupant of `shared`, how many slots in a row are its own.
    counts: Vec<u32>,
    /// The slots that are taken, in ascending order, each with the place of its variable.
    taken: Vec<(u32, Span)>,
}

impl SlotClass {
    /// A class with no slot taken yet. `name` is for messages, and `range` has the target's slots.
    pub fn new(name: &'static str, range: Range<u32>, slots: Slots) -> Self {
        Self { name, range, slots, shared: None, counts: Vec::new(), taken: Vec::new() }
    }

    /// Numbers the resources of a whole program, so that each has one slot in all of its stages.
    ///
    /// `holds` says which kinds of resources belong to this class.
    pub fn share(&mut self, program: &Program, stage: Stage, holds: impl Fn(Kind) -> bool) {
        let immediates = program.has_immediates && holds(Kind::Constants);
        let occupants = (program.bindings(&holds).map(Occupant::Bound))
            .chain(immediates.then_some(Occupant::Immediates))
            .chain(holds(Kind::UniformBuffer).then_some(Occupant::Added));
        let (mut planned, mut end) = (Vec::<(Occupant, u32)>::new(), self.range.start);
        for occupant in occupants {
            if planned.last().is_none_or(|last| last.0 != occupant) {
                let slot = self.fixed(occupant).unwrap_or(end);
                let count = if let Occupant::Bound(at) = occupant { program.count(at) } else { 1 };
                end = end.max(slot.saturating_add(count));
                self.counts.push(count);
                planned.push((occupant, slot));
            }
        }
        self.shared = Some(SharedNumbers::new(planned, end, stage));
    }

    /// Another resource of the program that has a slot of this one.
    pub fn rival(&self, occupant: Occupant) -> Option<Binding> {
        let first = self.fixed(occupant)?;
        let end = first.saturating_add(self.planned_count(occupant));
        let mut others = self.shared.as_ref()?.planned.iter().zip(&self.counts);
        others.find_map(|(&(other, slot), &count)| match other {
            Occupant::Bound(binding)
                if other != occupant && slot < end && first < slot.saturating_add(count) =>
            {
                Some(binding)
            }
            Occupant::Bound(_) | Occupant::Immediates | Occupant::Added | Occupant::Other(_) => {
                None
            }
        })
    }

    /// How many slots the program has set aside for an occupant.
    fn planned_count(&self, occupant: Occupant) -> u32 {
        let find = |shared: &SharedNumbers<_>| {
            shared.planned.binary_search_by_key(&occupant, |it| it.0).ok()
        };
        self.shared.as_ref().and_then(find).map_or(1, |at| self.counts[at])
    }

    /// The slot after the highest that is taken.
    pub fn next(&self) -> u32 {
        self.taken.last().map_or(0, |last| last.0 + 1).max(self.range.start)
    }

    /// The slot that the occupant's binding dictates, if any.
    fn fixed(&self, occupant: Occupant) -> Option<u32> {
        let Occupant::Bound(binding) = occupant else { return None };
        match self.slots {
            Slots::Packed => None,
            Slots::Binding => Some(binding.binding),
        }
    }

    /// Gives a slot to the variable at `span`. Call it in order of occupant.
    pub fn take(&mut self, occupant: Occupant, span: Span) -> Result<u32, Diagnostic> {
        self.take_several(occupant, 1, span)
    }

    /// As [`take`](Self::take), for a binding array that needs `count` slots in a row. Returns the
    /// first.
    pub fn take_several(
        &mut self,
        occupant: Occupant,
        count: u32,
        span: Span,
    ) -> Result<u32, Diagnostic> {
        let name = self.name;
        let slot = (self.fixed(occupant))
            .or_else(|| Some(self.shared.as_mut()?.take(&occupant)))
            .unwrap_or_else(|| self.next());
        let last = slot.saturating_add(count.saturating_sub(1));
        let at = self.taken.partition_point(|taken| taken.0 < slot);
        let error = match self.taken.get(at).filter(|taken| taken.0 <= last) {
            Some(&(slot, other)) => {
                Diagnostic::error(format!("two variables have {name} slot {slot}"))
                    .with_label(other, "the other one")
                    .with_help("remap one of their bindings")
            }
            None if last >= self.range.end => {
                Diagnostic::error(format!("this needs {name} slot {last}"))
                    .with_note(format!("the target has {} {name} slots", self.range.end))
            }
            None if count > 1 && self.shared.is_some() && count > self.planned_count(occupant) => {
                Diagnostic::error(format!(
                    "an override cannot size a binding array whose {name} slots the stages share"
                ))
            }
            None => {
                self.taken.splice(at..at, (slot..=last).map(|slot| (slot, span)));
                return Ok(slot);
            }
        };
        Err(error.at(span))
    }
}
