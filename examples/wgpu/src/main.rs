//! Moves particles in a compute shader, draws them from the same buffer, and checks the picture.
//!
//! Every struct, layout and slot comes from the shader. Give a struct other padding or a resource
//! another binding, and this file stays right.

mod picture;

mod scene {
    chiaro_macros::include_bindings!("shaders/scene.wesl");
}

use std::borrow::Cow;
use std::error::Error;

use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use self::picture::{Picture, SIZE};
use self::scene::{Particle, View, World};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SECONDS: f32 = 2.0;
const BRIGHTNESS: f32 = 0.2;

fn main() -> Result<()> {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

    let particle =
        |position, velocity, color| Particle { position, velocity, color, ..Default::default() };
    let particles = [
        particle([0.0, 0.0], [3.0, 1.0], [1.0, 2.0, 0.0]),
        particle([50.0, 9.0], [-4.0, 6.0], [0.0, 5.0, 3.0]),
        particle([20.0, 58.0], [1.0, -7.0], [4.0, 0.0, 5.0]),
    ];
    let picture = Picture::new(&device);
    draw(&device, &queue, &particles, &picture)?;

    let found = picture.read(&device, &queue)?;
    for (pixel, found) in (0..).zip(found) {
        let (x, y) = (pixel % SIZE, pixel / SIZE);
        assert_eq!(found, expected(&particles, [x, y]), "at {x}, {y}");
    }
    println!("the picture is right on {}", adapter.get_info().name);
    Ok(())
}

fn draw(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    particles: &[Particle],
    picture: &Picture,
) -> Result<()> {
    // With wgpu's feature `wgsl`, `ShaderSource::Wgsl(scene::WGSL.into())` does too.
    let module = chiaro::Shader::from_wgsl(scene::WGSL)?.into_naga31(&Default::default())?;
    let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });

    let overrides = scene::Overrides { batch: 2 };
    let stepping = scene::step::create_pipeline(device, &module, &overrides);
    let drawing = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&scene::shade::create_pipeline_layout(device)),
        vertex: scene::place::state(
            &module,
            &scene::place::buffers(wgpu::VertexStepMode::Instance),
        ),
        fragment: Some(scene::shade::state(&module, &[Some(picture::FORMAT.into())])),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });

    let buffer = |contents: &[u8], usage| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let scale = 2.0 / SIZE as f32;
    let view = View::new(BRIGHTNESS, [[scale, 0.0, 0.0], [0.0, -scale, 0.0], [-1.0, 1.0, 1.0]]);
    let view = buffer(bytemuck::bytes_of(&view), BufferUsages::UNIFORM);
    let world = World::new(SECONDS).to_bytes(particles);
    let world = buffer(&world, BufferUsages::STORAGE | BufferUsages::VERTEX);

    let mut encoder = device.create_command_encoder(&Default::default());
    let count = particles.len() as u32;

    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&stepping);
    let resources = scene::BindGroup1Resources { world: world.as_entire_buffer_binding() };
    scene::BindGroup1::new(device, resources).set(&mut pass);
    let [x, y, z] = scene::step::workgroup_count([count, 1, 1], &overrides);
    pass.dispatch_workgroups(x, y, z);
    drop(pass);

    let mut pass = picture.begin_pass(&mut encoder);
    pass.set_pipeline(&drawing);
    let resources = scene::BindGroup0Resources { view: view.as_entire_buffer_binding() };
    scene::BindGroup0::new(device, resources).set(&mut pass);
    pass.set_vertex_buffer(scene::place::slots::particle, world.slice(World::OFFSET as u64..));
    pass.draw(0..4, 0..count);
    drop(pass);

    queue.submit([encoder.finish()]);
    Ok(())
}

/// The colour of a pixel, worked out on the CPU.
fn expected(particles: &[Particle], pixel: [u32; 2]) -> [u8; 4] {
    let covers = |particle: &&Particle| {
        (0..2).all(|axis| {
            let start = (particle.position[axis] + particle.velocity[axis] * SECONDS) as u32;
            (start..start + scene::constants::side).contains(&pixel[axis])
        })
    };
    particles.iter().find(covers).map_or([0; 4], |particle| {
        let [red, green, blue] = particle.color.map(|it| (it * BRIGHTNESS * 255.0).round() as u8);
        [red, green, blue, 255]
    })
}
