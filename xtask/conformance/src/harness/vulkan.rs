//! Runs SPIR-V on lavapipe, with the driver's own bounds checks off so that Chiaro's are what is tested.
#![allow(unsafe_code)]
// Safety: a `Run` owns every object that it makes, and destroys none until the device is idle.

mod descriptors;
mod device;
mod draw;
mod layer;
mod rays;
mod resources;
mod vertices;

use std::ffi::CString;

use anyhow::Result;
use ash::vk;
use chiaro_ir::{Binding, Scalar};

use self::descriptors::Descriptor;
use self::device::Gpu;
pub use self::device::{require, require_layer};
pub use self::vertices::can_fetch;
use crate::cases::{Execution, Memory};

/// A SPIR-V module, and the name of an entry point in it.
pub type Code = (Vec<u32>, String);

/// lavapipe's subgroup size, when LLVM uses 256-bit vectors.
pub const SUBGROUP_SIZE: u32 = 8;

/// The words of a SPIR-V binary.
pub fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// Runs a compute shader, or the stages of a draw in their order.
pub fn run(case: &Execution, code: &[Code]) -> Result<Memory> {
    let gpu = device::gpu(case.scene.has_layer)?;
    let memory = run_on(gpu, case, code);
    gpu.log.map_or(Ok(()), |log| log.check(&case.scene.printed)).and(memory)
}

fn run_on(gpu: &'static Gpu, case: &Execution, code: &[Code]) -> Result<Memory> {
    let mut run = Run::new(gpu)?;
    run.bind_resources(case)?;
    let names =
        code.iter().map(|(_, name)| CString::new(name.as_str())).collect::<Result<Vec<_>, _>>()?;
    let (entries, data) = specialization(case);
    let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
    let mut stages = Vec::new();
    for ((words, _), name) in code.iter().zip(&names) {
        let module = unsafe {
            run.device
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)?
        };
        let module = run.own(module, ash::Device::destroy_shader_module);
        let stage = vk::PipelineShaderStageCreateInfo::default().module(module).name(name);
        stages.push(stage.specialization_info(&constants));
    }
    match &case.scene.draw {
        Some(draw) => run.draw(case, draw, &stages)?,
        None => run.dispatch(case, stages[0])?,
    }
    run.finish()
}

/// The case's specialisation constants: where each lies, and their bytes.
fn specialization(case: &Execution) -> (Vec<vk::SpecializationMapEntry>, Vec<u8>) {
    let (mut entries, mut data) = (Vec::new(), Vec::new());
    for (&id, value) in &case.scene.specialization {
        let size = if value.scalar() == Scalar::Bool { 4 } else { value.scalar().size() as usize };
        let offset = data.len() as u32;
        entries.push(vk::SpecializationMapEntry { constant_id: id.into(), offset, size });
        data.extend(value.to_bits().to_le_bytes());
    }
    (entries, data)
}

/// One command buffer, and all that it uses.
struct Run {
    gpu: &'static Gpu,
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
    fn new(gpu: &'static Gpu) -> Result<Self> {
        let (device, commands) = (&gpu.device, vk::CommandBuffer::null());
        let mut run = Self {
            gpu,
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
