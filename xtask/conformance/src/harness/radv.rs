//! Asks RADV, Mesa's driver for AMD's GPUs, for the LLVM IR of a compute shader. It needs no GPU.
//!
//! The driver reads its settings from the environment and prints to standard error, so each shader
//! is compiled in a child process, which is this same program.
#![allow(unsafe_code)]
// Safety: the process makes a few objects, each valid for the calls that use it, and then ends.

use std::io::Read;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ash::vk;

use crate::tools;

/// The environment variable that holds the number of descriptor sets. Its presence marks a child
/// process.
const SETS: &str = "CHIARO_RADV_SETS";
const DRIVER: &str = "/usr/share/vulkan/icd.d/radeon_icd.x86_64.json";

/// Compiles the entry point `main` for a family of GPUs, and returns all that the driver prints.
/// Each of the `sets` descriptor sets has one storage buffer.
pub fn dump(family: &str, spirv: &[u8], sets: u32) -> Result<String> {
    ensure!(std::path::Path::new(DRIVER).exists(), "there is no RADV; run `cargo xtask setup`");
    let mut command = Command::new(std::env::current_exe()?);
    command
        .env(SETS, sets.to_string())
        .env("VK_DRIVER_FILES", DRIVER)
        .env("RADV_FORCE_FAMILY", family)
        .env("RADV_DEBUG", "llvm,shaders,preoptir,nocache");
    let output = tools::output(&mut command, spirv)?;
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "RADV failed ({}): {said}", output.status);
    Ok(said)
}

/// In a process that [`dump`] has started, compiles the SPIR-V on standard input and returns true.
/// In any other process it only returns false.
pub fn serve() -> Result<bool> {
    let Ok(sets) = std::env::var(SETS) else { return Ok(false) };
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    unsafe {
        let (entry, application) =
            (ash::Entry::load()?, vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_1));
        let instance = entry.create_instance(
            &vk::InstanceCreateInfo::default().application_info(&application),
            None,
        )?;
        let physical =
            *instance.enumerate_physical_devices()?.first().context("RADV has no device")?;
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let device = instance.create_device(
            physical,
            &vk::DeviceCreateInfo::default().queue_create_infos(&queues),
            None,
        )?;

        let stage = vk::ShaderStageFlags::COMPUTE;
        let buffer = [vk::DescriptorSetLayoutBinding::default()
            .descriptor_type(vk::DescriptorType::STORAGE_BUFFER)
            .descriptor_count(1)
            .stage_flags(stage)];
        let set = device.create_descriptor_set_layout(
            &vk::DescriptorSetLayoutCreateInfo::default().bindings(&buffer),
            None,
        )?;
        let (sets, ranges) = (
            vec![set; sets.parse()?],
            [vk::PushConstantRange { stage_flags: stage, offset: 0, size: 128 }],
        );
        let layout = device.create_pipeline_layout(
            &vk::PipelineLayoutCreateInfo::default()
                .set_layouts(&sets)
                .push_constant_ranges(&ranges),
            None,
        )?;
        let module = device
            .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None)?;
        let stage =
            vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main");
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        device
            .create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
            .map_err(|(_, error)| error)?;
    }
    Ok(true)
}
