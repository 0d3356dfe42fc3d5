//! One device for all checks.

use std::borrow::Cow;
use std::sync::LazyLock;

use pollster::block_on;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, Buffer, BufferUsages, ComputePipeline, ShaderModule, naga};

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// It has `f16`, and no other feature.
pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::with(wgpu::Features::SHADER_F16));

pub fn export(source: &str) -> naga::Module {
    chiaro::Shader::from_wgsl(source).unwrap().into_naga31(&Default::default()).unwrap()
}

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

impl Gpu {
    /// A device with these features, and the default limits.
    pub fn with(required_features: wgpu::Features) -> Self {
        let adapter =
            block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();

        let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&wanted)).unwrap();
        Self { device, queue }
    }

    /// A device with wgpu's validation and no driver. Only Direct3D and Metal have external textures.
    pub fn with_external_textures() -> Self {
        let required_features = wgpu::Features::EXTERNAL_TEXTURE;
        let (device, queue) =
            wgpu::Device::noop(&wgpu::DeviceDescriptor { required_features, ..Default::default() });
        Self { device, queue }
    }

    /// What `make` gives, or the first error that wgpu reports meanwhile.
    pub fn catching<T>(&self, make: impl FnOnce() -> T) -> Result<T, String> {
        let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
        let [outer, inner] = filters.map(|filter| self.device.push_error_scope(filter));
        let made = make();
        let errors = [inner, outer].map(|scope| block_on(scope.pop()));
        errors.into_iter().flatten().next().map_or(Ok(made), |error| Err(error.to_string()))
    }

    pub fn module(&self, module: naga::Module) -> ShaderModule {
        let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    pub fn buffer(&self, contents: &[u8]) -> Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_SRC;
        self.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    }

    /// A pipeline with the layout that wgpu derives.
    pub fn pipeline(
        &self,
        module: naga::Module,
        entry: &str,
        constants: &[(&str, f64)],
    ) -> Result<ComputePipeline, String> {
        self.catching(|| {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self.module(module),
                entry_point: Some(entry),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants,
                    ..Default::default()
                },
                cache: None,
            })
        })
    }

    /// Makes a pipeline with triangles and a depth buffer, and drops it.
    pub fn try_render_pipeline(
        &self,
        layout: &wgpu::PipelineLayout,
        vertex: wgpu::VertexState,
        fragment: wgpu::FragmentState,
    ) {
        let depth = wgpu::DepthStencilState {
            format: wgpu::TextureFormat::Depth32Float,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        };
        _ = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex,
            fragment: Some(fragment),
            primitive: Default::default(),
            depth_stencil: Some(depth),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
    }

    /// Runs one workgroup. `resources` must be just those of the layout.
    pub fn dispatch<'r>(
        &self,
        pipeline: &ComputePipeline,
        resources: impl IntoIterator<Item = (u32, BindingResource<'r>)>,
    ) -> Result<(), String> {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        self.catching(|| {
            let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipeline.get_bind_group_layout(0),
                entries: &resources.into_iter().map(entry).collect::<Vec<_>>(),
            });
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(1, 1, 1);
            drop(pass);
            self.queue.submit([encoder.finish()]);
        })
    }

    /// Binds the buffers from 0 on, and gives the first after one workgroup.
    pub fn run(
        &self,
        source: &str,
        entry: &str,
        constants: &[(&str, f64)],
        buffers: &[Buffer],
    ) -> Result<Vec<u32>, String> {
        let pipeline = self.pipeline(export(source), entry, constants)?;
        self.dispatch(&pipeline, (0..).zip(buffers.iter().map(Buffer::as_entire_binding)))?;
        Ok(self.read(&buffers[0]))
    }

    pub fn read(&self, buffer: &Buffer) -> Vec<u32> {
        let readback = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: buffer.size(),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(buffer, 0, &readback, 0, None);
        let (sender, mapped) = std::sync::mpsc::channel();
        let done = move |result| sender.send(result).unwrap();
        encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., done);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        // Another test's thread may be the one that finishes the mapping.
        mapped.recv().unwrap().unwrap();
        let bytes = readback.get_mapped_range(..).unwrap();
        bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
    }

    /// A 2D texture that may be sampled, drawn to and copied.
    pub fn texture(
        &self,
        format: wgpu::TextureFormat,
        [width, height]: [u32; 2],
        texels: &[u8],
    ) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING
                | wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        self.device
            .create_texture_with_data(&self.queue, &descriptor, Default::default(), texels)
            .create_view(&Default::default())
    }
}
