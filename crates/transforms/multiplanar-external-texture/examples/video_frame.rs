//! Decodes an NV12 frame through `texture_external`, in the interpreter, and writes it as a PNG.
//!
//!     cargo run -p chiaro-multiplanar-external-texture --example video_frame -- frame.png

use std::error::Error;
use std::fs::File;

use chiaro_interpreter::{AddressMode, Filter, Image, Program, Resources, Sampler};
use chiaro_ir::{Binding, TexelFormat};
use chiaro_multiplanar_external_texture::{
    ColorConversion, Curve, MultiplanarExternalTexture, Params, Primaries, Range, Transfer,
    Transform, YuvMatrix,
};

const SHADER: &str = "
    @group(0) @binding(0) var video: texture_external;
    @group(0) @binding(1) var bilinear: sampler;
    @group(0) @binding(2) var<storage, read_write> pixels: array<u32>;

    @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
        let size = textureDimensions(video);
        let color = textureSampleBaseClampToEdge(video, bilinear, (vec2f(id.xy) + 0.5) / vec2f(size));
        pixels[id.y * size.x + id.x] = pack4x8unorm(color);
    }";

const SIZE: [u32; 2] = [160, 96];

/// Y′, Cb and Cr of BT.709's 75% colour bars.
const BARS: [[u8; 3]; 8] = [
    [180, 128, 128],
    [168, 44, 136],
    [145, 147, 44],
    [133, 63, 52],
    [63, 193, 204],
    [51, 109, 212],
    [28, 212, 120],
    [16, 128, 128],
];

/// Bars above a grey ramp.
fn test_card(x: u32, y: u32) -> [u8; 3] {
    if y < SIZE[1] * 3 / 4 {
        BARS[(x * 8 / SIZE[0]) as usize]
    } else {
        [(16 + x * 219 / SIZE[0]) as u8, 128, 128]
    }
}

fn plane(format: TexelFormat, step: u32, channels: std::ops::Range<usize>) -> Image {
    let [width, height] = SIZE.map(|side| side / step);
    let texels = (0..width * height)
        .flat_map(|at| test_card(at % width * step, at / width * step)[channels.clone()].to_vec());
    Image::new(format, [width, height, 1], texels.collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut module =
        chiaro_wgsl_reader::parse(SHADER).map_err(|mut errors| errors.remove(0))?.module;
    let planes = MultiplanarExternalTexture::at_free_bindings(&module, []).run(&mut module)?[0];

    let to_srgb = ColorConversion::new(Primaries::Bt709, Transfer::Gamma(Curve::Bt709));
    let params = Params::nv12(SIZE, YuvMatrix::Bt709, Range::Limited).with_conversion(to_srgb);
    let ([width, height], pixels) = (params.apparent_size(), Binding::new(0, 2));
    let mut resources = Resources::default();
    resources.textures.insert(planes.texture, plane(TexelFormat::R8Unorm, 1, 0..1));
    resources.textures.insert(planes.plane_1, plane(TexelFormat::Rg8Unorm, 2, 1..3));
    resources.buffers.insert(planes.params, params.to_bytes().into());
    resources
        .samplers
        .insert(Binding::new(0, 1), Sampler::new(Filter::Linear, AddressMode::ClampToEdge));
    resources.buffers.insert(pixels, vec![0; (4 * width * height) as usize]);
    Program::new(&module, None, &Default::default())?
        .dispatch(&mut resources, [width / 8, height / 8, 1])?;

    let path = std::env::args().nth(1).unwrap_or("frame.png".into());
    let mut encoder = png::Encoder::new(File::create(&path)?, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&resources.buffers[&pixels])?;
    println!("wrote {path}");
    Ok(())
}
