//! Builds acceleration structures.

use anyhow::Result;
use ash::vk::{self, AccelerationStructureTypeKHR as Level, GeometryTypeKHR};

use super::{Descriptor, Run};
use crate::cases::{Shape, World};

/// A geometry, and the number of its triangles, boxes or instances.
type Geometry = (vk::AccelerationStructureGeometryKHR<'static>, usize);

fn bytes(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|float| float.to_le_bytes()).collect()
}

impl Run {
    pub(super) fn world(&mut self, world: &World) -> Result<()> {
        let mut records = Vec::new();
        for instance in &World::INSTANCES {
            let shapes = instance.shapes.iter().map(|shape| self.shape(shape));
            let shapes = shapes.collect::<Result<Vec<_>>>()?;
            let info = vk::AccelerationStructureDeviceAddressInfoKHR::default()
                .acceleration_structure(self.build(Level::BOTTOM_LEVEL, &shapes)?);
            let address = unsafe { self.gpu.rays.get_acceleration_structure_device_address(&info) };
            // The layout of `VkAccelerationStructureInstanceKHR`.
            let (scale, z) = (instance.scale, instance.z + world.distance);
            let rows = [[scale, 0.0, 0.0, 0.0], [0.0, scale, 0.0, 0.0], [0.0, 0.0, scale, z]];
            records.extend(bytes(rows.as_flattened()));
            records.extend((instance.custom_data | u32::from(instance.mask) << 24).to_le_bytes());
            records.extend(instance.record_offset.to_le_bytes());
            records.extend(address.to_le_bytes());
        }
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default()
            .data(self.input(&records)?);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances });
        let top = self.build(Level::TOP_LEVEL, &[(geometry, World::INSTANCES.len())])?;
        let ty = vk::DescriptorType::ACCELERATION_STRUCTURE_KHR;
        self.descriptors.push((world.place, ty, Descriptor::Structure(top)));
        Ok(())
    }

    fn shape(&mut self, shape: &Shape) -> Result<Geometry> {
        let geometry = vk::AccelerationStructureGeometryKHR::default();
        // Without this flag a device may offer the same candidate twice.
        let once = vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION;
        Ok(match *shape {
            Shape::Triangles(corners, is_opaque) => {
                let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
                    .vertex_format(vk::Format::R32G32B32_SFLOAT)
                    .vertex_data(self.input(&bytes(corners.as_flattened().as_flattened()))?)
                    .vertex_stride(12)
                    .max_vertex(3 * corners.len() as u32 - 1)
                    .index_type(vk::IndexType::NONE_KHR);
                let geometry = geometry
                    .geometry_type(GeometryTypeKHR::TRIANGLES)
                    .geometry(vk::AccelerationStructureGeometryDataKHR { triangles })
                    .flags(if is_opaque { vk::GeometryFlagsKHR::OPAQUE } else { once });
                (geometry, corners.len())
            }
            Shape::Boxes(corners) => {
                let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default()
                    .data(self.input(&bytes(corners.as_flattened().as_flattened()))?)
                    .stride(24);
                let geometry = geometry
                    .geometry_type(GeometryTypeKHR::AABBS)
                    .geometry(vk::AccelerationStructureGeometryDataKHR { aabbs });
                (geometry.flags(once), corners.len())
            }
        })
    }

    /// Puts the bytes in a buffer, and returns its address on the device.
    fn address(&mut self, bytes: &[u8]) -> Result<u64> {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.buffer(bytes, None)?);
        Ok(unsafe { self.device.get_buffer_device_address(&info) })
    }

    fn input(&mut self, bytes: &[u8]) -> Result<vk::DeviceOrHostAddressConstKHR> {
        Ok(vk::DeviceOrHostAddressConstKHR { device_address: self.address(bytes)? })
    }

    fn build(&mut self, level: Level, parts: &[Geometry]) -> Result<vk::AccelerationStructureKHR> {
        let rays = &self.gpu.rays;
        let (geometries, counts): (Vec<_>, Vec<_>) =
            parts.iter().map(|&(geometry, count)| (geometry, count as u32)).unzip();
        let info = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .flags(vk::BuildAccelerationStructureFlagsKHR::ALLOW_DATA_ACCESS)
            .geometries(&geometries);
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        unsafe {
            let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
            rays.get_acceleration_structure_build_sizes(on_device, &info, &counts, &mut sizes);
            let size = sizes.acceleration_structure_size;
            let create = vk::AccelerationStructureCreateInfoKHR::default()
                .buffer(self.buffer(&vec![0; size as usize], None)?)
                .size(size)
                .ty(level);
            let structure = rays.create_acceleration_structure(&create, None)?;
            self.destructors
                .push(Box::new(move || rays.destroy_acceleration_structure(structure, None)));
            let scratch = self.address(&vec![0; sizes.build_scratch_size.max(1) as usize])?;
            let info = info
                .dst_acceleration_structure(structure)
                .scratch_data(vk::DeviceOrHostAddressKHR { device_address: scratch });
            let range = vk::AccelerationStructureBuildRangeInfoKHR::default();
            let ranges: Vec<_> = counts.iter().map(|&count| range.primitive_count(count)).collect();
            rays.cmd_build_acceleration_structures(self.commands, &[info], &[&ranges]);
            self.barrier(&[]);
            Ok(structure)
        }
    }
}
