//! Runs SPIR-V on lavapipe, with the driver's own bounds checks off so that Chiaro's are what is tested.
#![allow(unsafe_code)]
// Safety: a `Run` owns every object that it makes, and destroys none until the device is idle.

mod draw;
mod resources;

use std::cell::OnceCell;
use std::ffi::CString;

use anyhow::{Context, Result, anyhow};
use ash::vk;
use chiaro_ir::Binding;

use crate::cases::{Execution, Memory};

/// A SPIR-V module, and the name of an entry point in it.
pub type Code = (Vec<u32>, String);

/// lavapipe's subgroup size, when LLVM uses 256-bit vectors.
pub const SUBGROUP_SIZE: u32 = 8;

/// The words of a SPIR-V binary.
pub fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

struct Gpu {
    device: ash::Device,
    /// Keeps the library loaded.
    _entry: ash::Entry,
}

thread_local! {
    // Each thread has its own device, because lavapipe compiles shaders on the thread of the
    // device's queue.
    static GPU: OnceCell<Result<&'static Gpu>> = const { OnceCell::new() };
}

fn gpu() -> Result<&'static Gpu> {
    GPU.with(|gpu| match gpu.get_or_init(|| Ok(Box::leak(Box::new(open()?)))) {
        Ok(gpu) => Ok(*gpu),
        Err(error) => Err(anyhow!("cannot open lavapipe; run `cargo xtask setup`: {error:#}")),
    })
}

/// Fails unless lavapipe can be opened.
pub fn require() -> Result<()> {
    gpu().map(drop)
}

fn open() -> Result<Gpu> {
    unsafe {
        let entry = ash::Entry::load()?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let instance = entry.create_instance(
            &vk::InstanceCreateInfo::default().application_info(&application),
            None,
        )?;
        let is_cpu = |&device: &_| {
            instance.get_physical_device_properties(device).device_type
                == vk::PhysicalDeviceType::CPU
        };
        let physical = instance
            .enumerate_physical_devices()?
            .into_iter()
            .find(is_cpu)
            .context("no CPU device")?;

        let mut v11 = vk::PhysicalDeviceVulkan11Features::default();
        let mut v12 = vk::PhysicalDeviceVulkan12Features::default();
        let mut v13 = vk::PhysicalDeviceVulkan13Features::default();
        let mut interlock = vk::PhysicalDeviceFragmentShaderInterlockFeaturesEXT::default();
        let mut ordered =
            vk::PhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT::default();
        let features =
            vk::PhysicalDeviceFeatures2::default().push_next(&mut v11).push_next(&mut v12);
        let mut features = features.push_next(&mut interlock).push_next(&mut ordered);
        instance.get_physical_device_features2(physical, &mut features);
        features.features.robust_buffer_access = vk::FALSE;
        v13.shader_demote_to_helper_invocation = vk::TRUE;

        let extensions = [
            ash::ext::fragment_shader_interlock::NAME,
            ash::ext::rasterization_order_attachment_access::NAME,
        ];
        let extensions = extensions.map(|name| name.as_ptr());
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions);
        let device = instance.create_device(
            physical,
            &info.push_next(&mut features).push_next(&mut v13),
            None,
        )?;
        Ok(Gpu { device, _entry: entry })
    }
}

/// Runs a compute shader, or for a draw a vertex and a fragment shader.
pub fn run(case: &Execution, code: &[Code]) -> Result<Memory> {
    let mut run = Run::new(&gpu()?.device)?;
    run.bind_resources(case)?;
    let names =
        code.iter().map(|(_, name)| CString::new(name.as_str())).collect::<Result<Vec<_>, _>>()?;
    let mut stages = Vec::new();
    for ((words, _), name) in code.iter().zip(&names) {
        let module = unsafe {
            run.device
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)?
        };
        let module = run.own(module, ash::Device::destroy_shader_module);
        stages.push(vk::PipelineShaderStageCreateInfo::default().module(module).name(name));
    }
    match &case.scene.draw {
        Some(draw) => run.draw(case, draw, [stages[0], stages[1]])?,
        None => run.dispatch(case, stages[0])?,
    }
    run.finish()
}

enum Descriptor {
    Buffer(vk::DescriptorBufferInfo),
    Image(vk::DescriptorImageInfo),
}

/// One command buffer, and all that it uses.
struct Run {
    device: &'static ash::Device,
    commands: vk::CommandBuffer,
    descriptors: Vec<(Binding, vk::DescriptorType, Descriptor)>,
    /// Images to copy to their buffers once the work is done.
    downloads: Vec<(vk::Image, vk::Buffer, vk::BufferImageCopy)>,
    /// Mapped memory to read at the end.
    outputs: Vec<(Binding, *const [u8])>,
    destructors: Vec<Box<dyn FnOnce()>>,
}

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>);

impl Run {
    fn new(device: &'static ash::Device) -> Result<Self> {
        let commands = vk::CommandBuffer::null();
        let mut run = Self {
            device,
            commands,
            descriptors: vec![],
            downloads: vec![],
            outputs: vec![],
            destructors: vec![],
        };
        unsafe {
            let pool = run.own(
                device.create_command_pool(&Default::default(), None)?,
                ash::Device::destroy_command_pool,
            );
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            run.commands = device.allocate_command_buffers(&info)?[0];
            device.begin_command_buffer(run.commands, &Default::default())?;
        }
        Ok(run)
    }

    fn own<T: Copy + 'static>(&mut self, object: T, destroy: Destroy<T>) -> T {
        let device = self.device;
        self.destructors.push(Box::new(move || unsafe { destroy(device, object, None) }));
        object
    }

    fn barrier(&self, images: &[vk::ImageMemoryBarrier]) {
        let (stages, access) = (
            vk::PipelineStageFlags::ALL_COMMANDS,
            vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE,
        );
        let memory = [vk::MemoryBarrier::default().src_access_mask(access).dst_access_mask(access)];
        unsafe {
            self.device.cmd_pipeline_barrier(
                self.commands,
                stages,
                stages,
                Default::default(),
                &memory,
                &[],
                images,
            )
        };
    }

    /// Binds the descriptors and the immediates, and returns their layout.
    fn bind(
        &mut self,
        case: &Execution,
        point: vk::PipelineBindPoint,
    ) -> Result<vk::PipelineLayout> {
        let (device, all) = (self.device, vk::ShaderStageFlags::ALL);
        let groups = self.descriptors.iter().map(|(place, ..)| place.group + 1).max().unwrap_or(1);
        let mut layouts = Vec::new();
        unsafe {
            for group in 0..groups {
                let bindings =
                    self.descriptors.iter().filter(|(place, ..)| place.group == group).map(
                        |(place, ty, _)| {
                            let binding =
                                vk::DescriptorSetLayoutBinding::default().binding(place.binding);
                            binding.descriptor_type(*ty).descriptor_count(1).stage_flags(all)
                        },
                    );
                let bindings: Vec<_> = bindings.collect();
                let layout = device.create_descriptor_set_layout(
                    &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
                    None,
                )?;
                layouts.push(self.own(layout, ash::Device::destroy_descriptor_set_layout));
            }
            let sizes = self
                .descriptors
                .iter()
                .map(|&(_, ty, _)| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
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
            for (place, ty, descriptor) in &self.descriptors {
                let write = vk::WriteDescriptorSet::default().dst_set(sets[place.group as usize]);
                let write = write.dst_binding(place.binding).descriptor_type(*ty);
                let write = match descriptor {
                    Descriptor::Buffer(info) => write.buffer_info(std::slice::from_ref(info)),
                    Descriptor::Image(info) => write.image_info(std::slice::from_ref(info)),
                };
                device.update_descriptor_sets(&[write], &[]);
            }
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

    fn dispatch(
        &mut self,
        case: &Execution,
        stage: vk::PipelineShaderStageCreateInfo,
    ) -> Result<()> {
        let (point, [x, y, z]) = (vk::PipelineBindPoint::COMPUTE, case.workgroups);
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(stage.stage(vk::ShaderStageFlags::COMPUTE));
        let info = info.layout(self.bind(case, point)?);
        unsafe {
            let pipelines =
                self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            self.use_pipeline(point, pipelines.map_err(|(_, error)| error)?[0]);
            self.device.cmd_dispatch(self.commands, x, y, z);
        }
        Ok(())
    }

    fn use_pipeline(&mut self, point: vk::PipelineBindPoint, pipeline: vk::Pipeline) {
        self.own(pipeline, ash::Device::destroy_pipeline);
        unsafe { self.device.cmd_bind_pipeline(self.commands, point, pipeline) };
    }

    fn finish(self) -> Result<Memory> {
        let device = self.device;
        self.barrier(&[]);
        unsafe {
            for &(image, buffer, region) in &self.downloads {
                device.cmd_copy_image_to_buffer(
                    self.commands,
                    image,
                    vk::ImageLayout::GENERAL,
                    buffer,
                    &[region],
                );
            }
            device.end_command_buffer(self.commands)?;
            let (queue, commands) = (device.get_device_queue(0, 0), [self.commands]);
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            device.queue_wait_idle(queue)?;
            Ok(self.outputs.iter().map(|&(place, bytes)| (place, (*bytes).to_vec())).collect())
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.destructors.drain(..).rev().for_each(|destroy| destroy());
    }
}
