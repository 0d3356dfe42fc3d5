//! The buffer, texture and sampler slots of an entry point's resources.

use chiaro_c_like::{Occupant, SlotClass};
use chiaro_ir::{Diagnostic, Global, Stage};
use chiaro_lowering::requirements::Kind;

use super::Printer;
use super::resources::is_array;
use crate::{EntryPoint, Resource, ResourceClass};

impl Printer<'_> {
    /// Gives a slot to each resource among `globals`, and records it in `entry`.
    pub(super) fn assign_slots(
        &mut self,
        globals: &[Global],
        entry: &mut EntryPoint,
    ) -> Result<Vec<(Global, ResourceClass, u32)>, Diagnostic> {
        let module = self.module;
        let mut buffers = self.slot_class(ResourceClass::Buffer, 31, entry.stage);
        let mut textures = self.slot_class(ResourceClass::Texture, 128, entry.stage);
        let mut samplers = self.slot_class(ResourceClass::Sampler, 16, entry.stage);
        let class_of = |global| match is_array(module, global) {
            true => Some(ResourceClass::Buffer),
            false => ResourceClass::of(Kind::of(module, module.global_type(global))?),
        };
        let occupant =
            |global: Global| Occupant::of(module[global].binding, Some(global) == self.size_table);
        let mut slots: Vec<_> =
            globals.iter().filter_map(|&global| Some((global, class_of(global)?, 0))).collect();
        slots.sort_by_key(|&(global, ..)| occupant(global));
        for (global, class, slot) in &mut slots {
            let free = match class {
                ResourceClass::Buffer => &mut buffers,
                ResourceClass::Texture => &mut textures,
                ResourceClass::Sampler => &mut samplers,
            };
            let occupant = occupant(*global);
            *slot = free.take(occupant, module.span(module[*global].value))?;
            match occupant {
                Occupant::Bound(binding) => {
                    entry.resources.push(Resource { binding, class: *class, slot: *slot })
                }
                Occupant::Immediates => entry.immediates_slot = Some(*slot),
                Occupant::Added => entry.buffer_sizes_slot = Some(*slot),
            }
        }
        Ok(slots)
    }

    fn slot_class(&self, class: ResourceClass, count: u32, stage: Stage) -> SlotClass {
        let mut slots = SlotClass::new(class.name(), 0..count, self.options.slots);
        if let Some(program) = self.program {
            slots.share(program, stage, |kind| ResourceClass::of(kind) == Some(class));
        }
        slots
    }
}
