//! Descriptor sets and the pipeline's layout.

use anyhow::{Context, Result};
use ash::vk;
use chiaro_ir::Binding;

use super::Run;
use crate::cases::{Execution, Scene};

#[derive(Clone, Copy)]
pub(super) enum Descriptor {
    Buffer(vk::DescriptorBufferInfo),
    Image(vk::DescriptorImageInfo),
    Structure(vk::AccelerationStructureKHR),
}

/// What is bound at one place: one descriptor, or the elements of a binding array.
struct Slot {
    place: Binding,
    ty: vk::DescriptorType,
    elements: Vec<Descriptor>,
}

impl Run {
    fn slots(&self, scene: &Scene) -> Result<Vec<Slot>> {
        let single = self.descriptors.iter().filter(|it| it.0.group != Scene::ELEMENTS);
        let mut slots: Vec<_> =
            single.map(|&(place, ty, one)| Slot { place, ty, elements: vec![one] }).collect();
        for (&place, elements) in &scene.arrays {
            let find = |&element| self.descriptors.iter().find(|it| it.0 == element);
            let found = elements.iter().map(find).collect::<Option<Vec<_>>>();
            let found = found.with_context(|| format!("{place} lacks an element"))?;
            slots.push(Slot {
                place,
                ty: found[0].1,
                elements: found.iter().map(|it| it.2).collect(),
            });
        }
        Ok(slots)
    }

    /// Binds the descriptors and the immediates, and returns their layout.
    pub(super) fn bind(
        &mut self,
        case: &Execution,
        point: vk::PipelineBindPoint,
    ) -> Result<vk::PipelineLayout> {
        let (device, all, slots) =
            (self.device, vk::ShaderStageFlags::ALL, self.slots(&case.scene)?);
        let groups = slots.iter().map(|slot| slot.place.group + 1).max().unwrap_or(1);
        let mut layouts = Vec::new();
        unsafe {
            for group in 0..groups {
                let bindings = slots.iter().filter(|slot| slot.place.group == group).map(|slot| {
                    vk::DescriptorSetLayoutBinding::default()
                        .binding(slot.place.binding)
                        .descriptor_type(slot.ty)
                        .descriptor_count(slot.elements.len() as u32)
                        .stage_flags(all)
                });
                let bindings: Vec<_> = bindings.collect();
                let layout = device.create_descriptor_set_layout(
                    &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
                    None,
                )?;
                layouts.push(self.own(layout, ash::Device::destroy_descriptor_set_layout));
            }
            let sizes = slots.iter().map(|slot| vk::DescriptorPoolSize {
                ty: slot.ty,
                descriptor_count: slot.elements.len() as u32,
            });
            let sizes: Vec<_> = sizes.collect();
            let pool = device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(groups).pool_sizes(&sizes),
                None,
            )?;
            let pool = self.own(pool, ash::Device::destroy_descriptor_pool);
            let sets = device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default()
                    .descriptor_pool(pool)
                    .set_layouts(&layouts),
            )?;
            slots.iter().for_each(|slot| self.write(sets[slot.place.group as usize], slot));
            let ranges = [vk::PushConstantRange { stage_flags: all, offset: 0, size: 128 }];
            let info = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(&layouts)
                .push_constant_ranges(&ranges);
            let layout = self.own(
                device.create_pipeline_layout(&info, None)?,
                ash::Device::destroy_pipeline_layout,
            );
            device.cmd_bind_descriptor_sets(self.commands, point, layout, 0, &sets, &[]);
            if !case.scene.immediate.is_empty() {
                device.cmd_push_constants(self.commands, layout, all, 0, &case.scene.immediate);
            }
            self.barrier(&[]);
            Ok(layout)
        }
    }

    fn write(&self, set: vk::DescriptorSet, slot: &Slot) {
        for (at, descriptor) in (0..).zip(&slot.elements) {
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(slot.place.binding)
                .dst_array_element(at)
                .descriptor_type(slot.ty);
            let mut structures = vk::WriteDescriptorSetAccelerationStructureKHR::default();
            let write = match descriptor {
                Descriptor::Buffer(info) => write.buffer_info(std::slice::from_ref(info)),
                Descriptor::Image(info) => write.image_info(std::slice::from_ref(info)),
                Descriptor::Structure(top) => {
                    structures = structures.acceleration_structures(std::slice::from_ref(top));
                    write.descriptor_count(1).push_next(&mut structures)
                }
            };
            unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        }
    }
}
