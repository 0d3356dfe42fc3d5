//! Opens lavapipe, with every feature that a case may use.

use std::cell::OnceCell;

use anyhow::{Context, Result, anyhow};
use ash::{ext, khr, vk};

pub(super) struct Gpu {
    pub(super) device: ash::Device,
    pub(super) rays: khr::acceleration_structure::Device,
    pub(super) meshes: ext::mesh_shader::Device,
    /// Keeps the library loaded.
    _entry: ash::Entry,
}

thread_local! {
    // Each thread has its own device, because lavapipe compiles shaders on the thread of the
    // device's queue.
    static GPU: OnceCell<Result<&'static Gpu>> = const { OnceCell::new() };
}

pub(super) fn gpu() -> Result<&'static Gpu> {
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
        let mut structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default();
        let mut queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default();
        let mut positions = vk::PhysicalDeviceRayTracingPositionFetchFeaturesKHR::default();
        let mut meshes = vk::PhysicalDeviceMeshShaderFeaturesEXT::default();
        let mut floats = vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT::default();
        let mut images = vk::PhysicalDeviceShaderImageAtomicInt64FeaturesEXT::default();
        let features =
            vk::PhysicalDeviceFeatures2::default().push_next(&mut v11).push_next(&mut v12);
        let mut features = features
            .push_next(&mut interlock)
            .push_next(&mut ordered)
            .push_next(&mut structures)
            .push_next(&mut queries)
            .push_next(&mut positions)
            .push_next(&mut meshes)
            .push_next(&mut floats)
            .push_next(&mut images);
        instance.get_physical_device_features2(physical, &mut features);
        features.features.robust_buffer_access = vk::FALSE;
        v13.shader_demote_to_helper_invocation = vk::TRUE;

        let extensions = [
            ext::fragment_shader_interlock::NAME,
            ext::rasterization_order_attachment_access::NAME,
            ext::mesh_shader::NAME,
            ext::shader_atomic_float::NAME,
            ext::shader_image_atomic_int64::NAME,
            khr::acceleration_structure::NAME,
            khr::deferred_host_operations::NAME,
            khr::ray_query::NAME,
            khr::ray_tracing_position_fetch::NAME,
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
        let rays = khr::acceleration_structure::Device::new(&instance, &device);
        let meshes = ext::mesh_shader::Device::new(&instance, &device);
        Ok(Gpu { device, rays, meshes, _entry: entry })
    }
}
