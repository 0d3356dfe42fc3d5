//! Opens lavapipe, with every feature that a case may use.

use std::cell::OnceCell;

use anyhow::{Context, Result, anyhow};
use ash::{ext, khr, vk};

use super::layer::Log;

pub(super) struct Gpu {
    pub(super) instance: ash::Instance,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) device: ash::Device,
    pub(super) rays: khr::acceleration_structure::Device,
    pub(super) meshes: ext::mesh_shader::Device,
    /// What the validation layer says, if this device has it.
    pub(super) log: Option<&'static Log>,
    /// Keeps the library loaded.
    _entry: ash::Entry,
}

thread_local! {
    // Each thread has its own device, because lavapipe compiles shaders on the thread of the
    // device's queue. The second has the validation layer.
    static GPUS: [OnceCell<Result<&'static Gpu>>; 2] = const { [OnceCell::new(), OnceCell::new()] };
}

pub(super) fn gpu(has_layer: bool) -> Result<&'static Gpu> {
    let open = || Ok(&*Box::leak(Box::new(open(has_layer.then(|| &*Box::leak(Box::default())))?)));
    GPUS.with(|gpus| match gpus[usize::from(has_layer)].get_or_init(open) {
        Ok(gpu) => Ok(*gpu),
        Err(error) => Err(anyhow!("cannot open lavapipe; run `cargo xtask setup`: {error:#}")),
    })
}

/// Fails unless lavapipe can be opened.
pub fn require() -> Result<()> {
    gpu(false).map(drop)
}

/// Fails unless it can be opened with the validation layer.
pub fn require_layer() -> Result<()> {
    gpu(true).map(drop)
}

fn open(log: Option<&'static Log>) -> Result<Gpu> {
    unsafe {
        let entry = ash::Entry::load()?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let instance = match log {
            Some(log) => log.instance(&entry, info)?,
            None => entry.create_instance(&info, None)?,
        };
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
        v13.shader_terminate_invocation = vk::TRUE;
        v13.shader_integer_dot_product = vk::TRUE;
        v13.maintenance4 = vk::TRUE;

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
        Ok(Gpu { instance, physical, device, rays, meshes, log, _entry: entry })
    }
}
