//! Buffers, images and samplers. lavapipe has one kind of memory, which the host can map.

use anyhow::{Result, ensure};
use ash::vk::{self, DescriptorType, ImageUsageFlags as Usage};
use chiaro_ir::{Binding, Dimension, Literal};

use super::{Descriptor, Run};
use crate::cases::{Execution, Sampler, Texture};
use crate::harness::formats::Format;

/// An image in the general layout, with a view of all of it.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    image: vk::Image,
    pub(super) view: vk::ImageView,
    range: vk::ImageSubresourceRange,
    extent: vk::Extent3D,
}

impl Picture {
    fn region(&self, level: u32) -> vk::BufferImageCopy {
        let vk::Extent3D { width, height, depth } = self.extent;
        let [width, height, depth] = [width, height, depth].map(|size| (size >> level).max(1));
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(self.range.aspect_mask);
        let layers = layers.mip_level(level).layer_count(self.range.layer_count);
        vk::BufferImageCopy::default().image_subresource(layers).image_extent(vk::Extent3D {
            width,
            height,
            depth,
        })
    }

    pub(super) fn descriptor(&self) -> Descriptor {
        Descriptor::Image(
            vk::DescriptorImageInfo::default()
                .image_view(self.view)
                .image_layout(vk::ImageLayout::GENERAL),
        )
    }
}

impl Run {
    pub(super) fn bind_resources(&mut self, case: &Execution) -> Result<()> {
        for data in &case.buffers {
            let buffer = self.buffer(&data.before, Some(data.place()))?;
            let ty = if data.space == "uniform" {
                DescriptorType::UNIFORM_BUFFER
            } else {
                DescriptorType::STORAGE_BUFFER
            };
            let info = vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE };
            self.descriptors.push((data.place(), ty, Descriptor::Buffer(info)));
        }
        case.scene.textures.iter().try_for_each(|texture| self.texture(texture))?;
        case.scene.worlds.iter().try_for_each(|world| self.world(world))?;
        case.scene.samplers.iter().try_for_each(|sampler| self.sampler(sampler))
    }

    fn allocate(&mut self, size: u64) -> Result<vk::DeviceMemory> {
        let mut flags =
            vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default().allocation_size(size).push_next(&mut flags);
        let memory = unsafe { self.device.allocate_memory(&info, None)? };
        Ok(self.own(memory, ash::Device::free_memory))
    }

    /// Creates a buffer that holds `bytes`. If `place` is given, the buffer's final contents are
    /// among the run's results, under that binding.
    pub(super) fn buffer(&mut self, bytes: &[u8], place: Option<Binding>) -> Result<vk::Buffer> {
        use vk::BufferUsageFlags as B;
        ensure!(!bytes.is_empty(), "an empty buffer");
        let usage = B::TRANSFER_SRC
            | B::TRANSFER_DST
            | B::UNIFORM_BUFFER
            | B::STORAGE_BUFFER
            | B::VERTEX_BUFFER
            | B::INDEX_BUFFER
            | B::INDIRECT_BUFFER
            | B::SHADER_DEVICE_ADDRESS
            | B::ACCELERATION_STRUCTURE_STORAGE_KHR
            | B::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        let device = self.device;
        unsafe {
            let buffer = device.create_buffer(
                &vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(usage),
                None,
            )?;
            let memory = self.allocate(device.get_buffer_memory_requirements(buffer).size)?;
            device.bind_buffer_memory(self.own(buffer, ash::Device::destroy_buffer), memory, 0)?;
            let mapped =
                device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast::<u8>();
            mapped.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            self.outputs.extend(
                place.map(|place| (place, std::ptr::slice_from_raw_parts(mapped, bytes.len()))),
            );
            Ok(buffer)
        }
    }

    pub(super) fn picture(
        &mut self,
        name: &str,
        dimension: Dimension,
        [width, height, third]: [u32; 3],
        [levels, samples]: [u32; 2],
        usage: Usage,
    ) -> Result<Picture> {
        use vk::{ImageType as I, ImageViewType as V};
        let (image_type, view_type) = match dimension {
            Dimension::D1 => (I::TYPE_1D, V::TYPE_1D),
            Dimension::D2Array => (I::TYPE_2D, V::TYPE_2D_ARRAY),
            Dimension::D3 => (I::TYPE_3D, V::TYPE_3D),
            Dimension::Cube => (I::TYPE_2D, V::CUBE),
            Dimension::CubeArray => (I::TYPE_2D, V::CUBE_ARRAY),
            _ => (I::TYPE_2D, V::TYPE_2D),
        };
        let (depth, layers) = if dimension == Dimension::D3 { (third, 1) } else { (1, third) };
        let (device, format, extent) =
            (self.device, Format::named(name)?.vulkan, vk::Extent3D { width, height, depth });
        let aspect = if name.starts_with("depth") {
            vk::ImageAspectFlags::DEPTH
        } else {
            vk::ImageAspectFlags::COLOR
        };
        let range = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(levels)
            .layer_count(layers);
        let info = vk::ImageCreateInfo::default()
            .flags(if dimension.is_cube() {
                vk::ImageCreateFlags::CUBE_COMPATIBLE
            } else {
                Default::default()
            })
            .image_type(image_type)
            .format(format)
            .extent(extent)
            .mip_levels(levels)
            .array_layers(layers)
            .samples(vk::SampleCountFlags::from_raw(samples))
            .usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        unsafe {
            let image = device.create_image(&info, None)?;
            let memory = self.allocate(device.get_image_memory_requirements(image).size)?;
            device.bind_image_memory(self.own(image, ash::Device::destroy_image), memory, 0)?;
            let info =
                vk::ImageViewCreateInfo::default().image(image).view_type(view_type).format(format);
            let view = self.own(
                device.create_image_view(&info.subresource_range(range), None)?,
                ash::Device::destroy_image_view,
            );
            self.barrier(&[vk::ImageMemoryBarrier::default()
                .image(image)
                .subresource_range(range)
                .new_layout(vk::ImageLayout::GENERAL)]);
            Ok(Picture { image, view, range, extent })
        }
    }

    /// Arranges for the image's first mip level to be read back, as the run's result at `place`.
    pub(super) fn download(&mut self, picture: Picture, place: Binding, size: usize) -> Result<()> {
        let buffer = self.buffer(&vec![0; size], Some(place))?;
        self.downloads.push((picture.image, buffer, picture.region(0)));
        Ok(())
    }

    fn texture(&mut self, texture: &Texture) -> Result<()> {
        let (Texture { place, ty, image }, general) = (texture, vk::ImageLayout::GENERAL);
        let (usage, kind) = match ty.is_storage() {
            true => (Usage::STORAGE, DescriptorType::STORAGE_IMAGE),
            false => (Usage::SAMPLED, DescriptorType::SAMPLED_IMAGE),
        };
        let picture = self.picture(
            texture.format(),
            ty.dimension,
            image.size,
            [image.levels.len() as u32, image.samples],
            usage,
        )?;
        self.descriptors.push((*place, kind, picture.descriptor()));
        let (device, commands, ranges) = (self.device, self.commands, [picture.range]);
        unsafe {
            if ty.is_multisampled() && ty.is_depth() {
                let depth = vk::ClearDepthStencilValue { depth: Texture::CLEAR, stencil: 0 };
                device.cmd_clear_depth_stencil_image(
                    commands,
                    picture.image,
                    general,
                    &depth,
                    &ranges,
                );
            } else if ty.is_multisampled() {
                let bits = Literal::from_f64(ty.scalar(), Texture::CLEAR.into()).to_bits();
                let color = vk::ClearColorValue { uint32: [bits as u32; 4] };
                device.cmd_clear_color_image(commands, picture.image, general, &color, &ranges);
            } else {
                for (level, bytes) in (0..).zip(&image.levels) {
                    device.cmd_copy_buffer_to_image(
                        commands,
                        self.buffer(bytes, None)?,
                        picture.image,
                        general,
                        &[picture.region(level)],
                    );
                }
            }
        }
        if ty.is_storage() { self.download(picture, *place, image.levels[0].len()) } else { Ok(()) }
    }

    fn sampler(&mut self, sampler: &Sampler) -> Result<()> {
        let address = if sampler.repeats {
            vk::SamplerAddressMode::REPEAT
        } else {
            vk::SamplerAddressMode::CLAMP_TO_EDGE
        };
        let (filter, mipmaps) = match sampler.is_linear {
            true => (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR),
            false => (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST),
        };
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .mipmap_mode(mipmaps)
            .address_mode_u(address)
            .address_mode_v(address)
            .address_mode_w(address)
            .max_lod(32.0)
            .compare_enable(sampler.compares)
            .compare_op(vk::CompareOp::LESS);
        let handle = self
            .own(unsafe { self.device.create_sampler(&info, None)? }, ash::Device::destroy_sampler);
        // A sampler at the place of a texture is combined with it.
        if let Some((_, ty, Descriptor::Image(image))) =
            self.descriptors.iter_mut().find(|it| it.0 == sampler.place)
        {
            (*ty, image.sampler) = (DescriptorType::COMBINED_IMAGE_SAMPLER, handle);
            return Ok(());
        }
        let info = vk::DescriptorImageInfo::default().sampler(handle);
        self.descriptors.push((sampler.place, DescriptorType::SAMPLER, Descriptor::Image(info)));
        Ok(())
    }
}
