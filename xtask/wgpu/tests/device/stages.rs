//! Render pipelines, of stages from Chiaro's front end and from naga's.

use wgpu::{ShaderModule, TextureFormat, naga};

use crate::{GPU, export};

/// The one pixel of an `r32float` target, after a triangle that covers it.
fn draw(vertex: &ShaderModule, fragment: &ShaderModule) -> Result<f32, String> {
    let view = GPU.texture(TextureFormat::R32Float, [1, 1], &[0; 4]);
    let pixel = GPU.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage: wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    GPU.catching(|| {
        let pipeline = GPU.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(TextureFormat::R32Float.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let mut encoder = GPU.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.draw(0..3, 0..1);
        drop(pass);
        let target = wgpu::TexelCopyBufferInfo { buffer: &pixel, layout: Default::default() };
        encoder.copy_texture_to_buffer(view.texture().as_image_copy(), target, Default::default());
        GPU.queue.submit([encoder.finish()]);
    })?;
    Ok(f32::from_bits(GPU.read(&pixel)[0]))
}

/// The corners have the values 4, 8 and 12, which give 7 at the pixel's centre.
fn vertex(attribute: &str) -> String {
    format!(
        "struct Varyings {{ @builtin(position) position: vec4f, @location(0) {attribute} value: f32 }}
        @vertex fn vs(@builtin(vertex_index) at: u32) -> Varyings {{
            return Varyings(vec4(f32(at & 1) * 4 - 1, f32(at & 2) * 2 - 1, 0, 1), f32(at + 1) * 4);
        }}"
    )
}

fn fragment(attribute: &str) -> String {
    format!(
        "@fragment fn fs(@location(0) {attribute} value: f32) -> @location(0) f32 {{ return value; }}"
    )
}

#[test]
fn a_default_matches_its_full_spelling() {
    let ours = |source: String| GPU.module(export(&source));
    let theirs = |source: String| GPU.module(naga::front::wgsl::parse_str(&source).unwrap());
    for (short, long, expected) in [
        ("@interpolate(flat)", "@interpolate(flat, first)", 4.0),
        ("", "@interpolate(perspective)", 7.0),
        ("", "@interpolate(perspective, center)", 7.0),
        ("@interpolate(linear)", "@interpolate(linear, center)", 7.0),
    ] {
        for (at, [vs, fs]) in [
            [ours(vertex(short)), ours(fragment(long))],
            [ours(vertex(long)), ours(fragment(short))],
            [theirs(vertex(short)), ours(fragment(long))],
            [ours(vertex(long)), theirs(fragment(short))],
        ]
        .iter()
        .enumerate()
        {
            assert_eq!(draw(vs, fs), Ok(expected), "{long}, pair {at}");
        }
    }
    let [vs, fs] = [vertex("@interpolate(flat)"), fragment("@interpolate(flat, either)")].map(ours);
    assert!(draw(&vs, &fs).is_err());
}
