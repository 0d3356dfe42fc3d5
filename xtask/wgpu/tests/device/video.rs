//! External textures on a device that has none.

use chiaro::naga31::Options;
use chiaro_multiplanar_external_texture::{Params, Range, YuvMatrix};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureFormat;

use crate::GPU;

/// The buffer after a shader has seen a frame of 5 by 2 pixels, whose blue rises with each chroma texel.
fn show(binding: u32, body: &str) -> Result<Vec<f32>, String> {
    let source = format!(
        "@group(0) @binding({binding}) var frame: texture_external;
        @group(0) @binding(1) var nearest: sampler;
        @group(0) @binding(2) var<storage, read_write> out: array<vec2f, 5>;
        fn blue(t: texture_external, x: u32) -> f32 {{ return textureLoad(t, vec2(x, 0)).b; }}
        @compute @workgroup_size(5) fn main(@builtin(local_invocation_index) x: u32) {{ _ = nearest; {body} }}"
    );
    let options = Options::default().with_lower_external_textures(true);
    let shader = chiaro::Shader::from_wgsl(&source).unwrap();
    let output = shader.into_naga31_with(&Default::default(), &options).unwrap();
    let planes = output.external_textures[0];

    let luma = GPU.texture(TextureFormat::R8Unorm, [5, 2], &[128; 10]);
    let chroma = GPU.texture(TextureFormat::Rg8Unorm, [3, 1], &[128, 128, 148, 128, 188, 128]);
    let params = GPU.buffer(&Params::nv12([5, 2], YuvMatrix::Bt709, Range::Full).to_bytes());
    let (nearest, out) = (GPU.device.create_sampler(&Default::default()), GPU.buffer(&[0; 40]));
    let resources = [
        (planes.texture.binding, TextureView(&luma)),
        (planes.plane_1.binding, TextureView(&chroma)),
        (planes.params.binding, params.as_entire_binding()),
        (1, Sampler(&nearest)),
        (2, out.as_entire_binding()),
    ];
    GPU.dispatch(&GPU.pipeline(output.module, "main", &[])?, resources)?;
    Ok(GPU.read(&out).into_iter().map(f32::from_bits).collect())
}

#[test]
fn a_frame_of_odd_width_is_loaded_and_sampled_at_any_binding() {
    let body = "let centre = (vec2f(f32(x), 0) + 0.5) / vec2f(textureDimensions(frame));
        out[x] = vec2(blue(frame, x), textureSampleBaseClampToEdge(frame, nearest, centre).b);";
    for binding in [0, 249, 250, 500, 999] {
        let found = show(binding, body).unwrap();
        for (pixel, u) in found.chunks(2).zip([0.0, 0.0, 20.0, 20.0, 60.0]) {
            let blue = (128.0 + 1.8556 * u) / 255.0;
            assert!(pixel.iter().all(|it| (it - blue).abs() < 1e-3), "{found:?}");
        }
    }
}

#[test]
fn the_layout_has_all_three_parts_however_few_are_read() {
    assert_eq!(show(0, "out[x] = vec2f(textureDimensions(frame));"), Ok([5.0, 2.0].repeat(5)));
    assert_eq!(show(0, "_ = frame; out[x] = vec2(1);"), Ok(vec![1.0; 10]));
    assert_eq!(show(0, "return; out[x].x = blue(frame, x);"), Ok(vec![0.0; 10]));
}
