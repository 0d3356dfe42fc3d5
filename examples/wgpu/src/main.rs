//! Runs a compute shader on wgpu, with Chiaro as the front end, and checks the result.

use std::borrow::Cow;
use std::error::Error;

use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const WGSL: &str = include_str!("sums.wgsl");
const WIDTH: usize = 64;

fn main() -> Result<()> {
    // These two lines stand for `ShaderSource::Wgsl(WGSL.into())`.
    let module = chiaro::Shader::from_wgsl(WGSL)?.into_naga31(&Default::default())?;
    let source = wgpu::ShaderSource::Naga(Cow::Owned(module));

    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let numbers: Vec<u32> = (0..4 * WIDTH as u32).map(|at| at * at % 97).collect();
    let found = dispatch(&adapter, source, &numbers)?;

    let sum_up_to = |at: usize| numbers[at - at % WIDTH..=at].iter().sum();
    assert_eq!(found, (0..numbers.len()).map(sum_up_to).collect::<Vec<u32>>());
    println!("{} running sums are right on {}", found.len(), adapter.get_info().name);
    Ok(())
}

/// The buffer after one invocation for each number.
fn dispatch(
    adapter: &wgpu::Adapter,
    source: wgpu::ShaderSource,
    numbers: &[u32],
) -> Result<Vec<u32>> {
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &[("width", WIDTH as f64)],
            ..Default::default()
        },
        cache: None,
    });

    let contents: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let [storage, readback] = [
        BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        BufferUsages::MAP_READ | BufferUsages::COPY_DST,
    ]
    .map(|usage| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents: &contents, usage })
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: storage.as_entire_binding() }],
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups((numbers.len() / WIDTH) as u32, 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&storage, 0, &readback, 0, None);
    // If the mapping fails, so does `get_mapped_range`.
    encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;

    let bytes = readback.get_mapped_range(..)?;
    Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}
