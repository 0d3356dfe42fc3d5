//! Textures as PNG.

use chiaro_interpreter::Image;
use chiaro_interpreter::png::{Transfer, blank, decode, encode};
use chiaro_ir::{TexelFormat, Texture};
use png::BitDepth::{Eight, One, Sixteen};
use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

use crate::extensions::parse;

fn texture(ty: &str) -> Texture {
    let module = parse(&format!("@group(0) @binding(0) var t: texture_{ty};"));
    module.types.as_texture(module.global_type(module.globals().next().unwrap())).unwrap()
}

/// A PNG of one pixel. The second colour of its palette is (1, 2, 3), with an alpha of 4.
fn pixel(color: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == Indexed {
        encoder.set_palette(&[0, 0, 0, 1, 2, 3]);
        encoder.set_trns(&[0, 4]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

#[test]
fn each_kind_of_png_gives_its_texel() {
    let grey = pixel(Grayscale, Eight, &[51]);
    let cases: [(_, _, &[u8]); _] = [
        ("2d<f32>", grey.clone(), &[51, 51, 51, 255]),
        ("2d<f32>", pixel(Grayscale, One, &[0x80]), &[255; 4]),
        ("2d<f32>", pixel(GrayscaleAlpha, Eight, &[1, 2]), &[1, 1, 1, 2]),
        ("2d<f32>", pixel(Indexed, One, &[0x80]), &[1, 2, 3, 4]),
        ("2d<f32>", pixel(Rgb, Sixteen, &[1, 2, 3, 4, 5, 6]), &[2, 1, 4, 3, 6, 5, 255, 255]),
        ("1d<i32>", pixel(Rgba, Eight, &[200, 1, 2, 3]), &[200, 0, 1, 0, 2, 0, 3, 0]),
        ("storage_2d<bgra8unorm, read>", pixel(Rgb, Eight, &[1, 2, 3]), &[3, 2, 1, 255]),
        ("storage_2d<r32float, read>", grey.clone(), &0.2f32.to_le_bytes()),
        ("storage_2d<r32uint, read>", grey.clone(), &[51, 0, 0, 0]),
        ("storage_2d<rgba8sint, read>", grey, &[51, 51, 51, 127]),
    ];
    for (ty, file, texel) in cases {
        assert_eq!(decode(texture(ty), &[file], Transfer::None).unwrap().levels[0], texel, "{ty}");
    }
}

#[test]
fn every_sample_survives_the_way_out_and_in() {
    let samples: Vec<u8> = (0..=255).flat_map(|it| [it; 4]).collect();
    let file =
        encode(&Image::new(TexelFormat::Rgba8Unorm, [16, 8, 2], samples.clone()), Transfer::None);
    let file = [file.unwrap().file];
    for transfer in [Transfer::None, Transfer::Srgb] {
        let image = decode(texture("storage_2d<rgba32float, read>"), &file, transfer).unwrap();
        let texel: Vec<_> = image.levels[0].as_chunks().0[4 * 128..][..4].to_vec();
        let [red, alpha] = [0, 3].map(|at| (f32::from_le_bytes(texel[at]) * 1000.0).round());
        assert_eq!([red, alpha], [if transfer == Transfer::Srgb { 216.0 } else { 502.0 }, 502.0]);
        let encoded = encode(&image, transfer).unwrap();
        let back = decode(texture("storage_2d<rgba8unorm, read>"), &[encoded.file], Transfer::None);
        let expected = Image::new(TexelFormat::Rgba8Unorm, [16, 16, 1], samples.clone());
        assert_eq!((back.unwrap(), encoded.clamped), (expected, 0));
    }
}

#[test]
fn layers_stack_up_and_misfits_are_refused() {
    let [narrow, wide] = [pixel(Grayscale, Eight, &[9]), pixel(Grayscale, Sixteen, &[1, 0])];
    assert_eq!(
        decode(texture("cube<f32>"), &[&narrow; 6], Transfer::None).unwrap().size,
        [1, 1, 6]
    );
    let cases: [(_, &[&[u8]], _, _); _] = [
        ("cube<f32>", &[&narrow], 0, "has six square layers"),
        ("3d<f32>", &[&narrow, &wide], 1, "differs in size or bit depth"),
        ("3d<f32>", &[&narrow, &narrow[..40]], 1, "cannot read it as a PNG"),
        ("storage_2d<rgba8uint, read>", &[&wide], 0, "the pixel (0, 0) does not fit `rgba8uint`"),
        ("multisampled_2d<f32>", &[&narrow], 0, "multisampled"),
    ];
    for (ty, layers, layer, message) in cases {
        let (at, error) = decode(texture(ty), layers, Transfer::None).unwrap_err();
        assert!(at == layer && error.message().contains(message), "{ty}: {error}");
    }
    assert!(decode(texture("2d<u32>"), &[&narrow], Transfer::Srgb).is_err());
    for size in [[0, 1, 1], [8193, 8192, 1], [u32::MAX; 3]] {
        assert!(blank(texture("3d<f32>"), size).is_err());
    }
    let floats = [f32::NAN, 1.0, -0.5].map(f32::to_le_bytes).concat();
    let encoded = |format| encode(&Image::new(format, [3, 1, 1], floats.clone()), Transfer::None);
    assert_eq!(encoded(TexelFormat::R32Float).unwrap().clamped, 2);
    assert!(encoded(TexelFormat::R32Uint).unwrap_err().message().ends_with("holds 0 to 65535"));
}
