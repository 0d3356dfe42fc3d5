//! Textures as PNG.
//!
//! A texture of floats sees a sample as a number from 0 to 1, and a texture of integers sees the
//! sample itself. Grey is the same in red, green and blue, and a missing alpha is opaque. Only
//! [`Transfer`] changes colours: the gamma and the colour profile of a file are not read.

use std::io::Cursor;

use chiaro_ir::{Diagnostic, Dimension, Scalar, TexelFormat, Texture, TextureClass};
use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

use crate::error::Result;
use crate::image::Image;
use crate::texel::{Codec, Texel};

/// The most texels that a texture may have, in all its layers. It is 8,192 by 8,192.
const MAX_TEXELS: u64 = 1 << 26;

/// How the samples of a PNG stand to the numbers that the shader sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transfer {
    /// They are the same, as with the format `rgba8unorm`.
    #[default]
    None,
    /// The samples are sRGB and the shader sees linear light, as with the format `rgba8unorm-srgb`.
    /// Alpha stays as it is.
    Srgb,
}

impl Transfer {
    fn check(self, scalar: Scalar) -> Result<()> {
        if self == Self::Srgb && !scalar.is_float() {
            return Err(Diagnostic::error("a texture of integers cannot be sRGB"));
        }
        Ok(())
    }

    fn apply(self, [r, g, b, alpha]: Texel, curve: fn(f64) -> f64) -> Texel {
        match self {
            Self::None => [r, g, b, alpha],
            Self::Srgb => [curve(r), curve(g), curve(b), alpha],
        }
    }
}

fn to_linear(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(value: f64) -> f64 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}

/// A texture of zeros for a variable of this type. `size` is the width, the height, and the depth
/// or the layers.
pub fn blank(texture: Texture, size: [u32; 3]) -> Result<Image> {
    let format = format_for(texture, BitDepth::Eight, Transfer::None);
    let texels = vec![0; count_texels(texture, size)? * Image::texel_size(format)];
    Ok(Image::new(format, size, texels))
}

/// The texture for a variable of this type, with a PNG for each layer, face or slice.
///
/// A storage texture gets the format that it declares, and any other one a format that loses
/// nothing. An error comes with the index of the file that it is about.
pub fn decode(
    texture: Texture,
    layers: &[impl AsRef<[u8]>],
    transfer: Transfer,
) -> Result<Image, (usize, Diagnostic)> {
    transfer.check(texture.scalar()).map_err(|error| (0, error))?;
    let mut whole: Option<(Image, BitDepth)> = None;
    for (at, file) in layers.iter().enumerate() {
        let mut add = || {
            let picture = Picture::read(file.as_ref(), texture, layers.len() as u32)?;
            let format = format_for(texture, picture.depth, transfer);
            let first = || (Image::new(format, picture.size, Vec::new()), picture.depth);
            let (image, depth) = whole.get_or_insert_with(first);
            if (image.size, *depth) != (picture.size, picture.depth) {
                return Err(Diagnostic::error(
                    "it differs in size or bit depth from the first layer",
                ));
            }
            picture.convert(format, transfer, &mut image.levels[0])
        };
        add().map_err(|error| (at, error))?;
    }
    Ok(whole.ok_or_else(|| (0, Diagnostic::error("a texture needs at least one PNG")))?.0)
}

/// Refuses a size that the type cannot have, or that is over the limit.
fn count_texels(texture: Texture, size @ [width, height, depth]: [u32; 3]) -> Result<usize> {
    let (fits, rule) = match texture.dimension {
        Dimension::D1 => (height == 1 && depth == 1, "is one row"),
        Dimension::D2 => (depth == 1, "has one layer"),
        Dimension::Cube => (width == height && depth == 6, "has six square layers"),
        Dimension::CubeArray => (width == height && depth % 6 == 0, "has six square layers a cube"),
        Dimension::D2Array | Dimension::D3 => (true, ""),
    };
    let count = size.into_iter().map(u64::from).fold(1, u64::saturating_mul);
    let problem = if texture.is_multisampled() {
        return Err(Diagnostic::error("a multisampled texture cannot be made from a picture"));
    } else if !fits {
        format!("a `{}` texture {rule}", texture.dimension)
    } else if !(1..=MAX_TEXELS).contains(&count) {
        format!("a texture has from 1 to {MAX_TEXELS} texels")
    } else {
        return Ok(count as usize);
    };
    Err(Diagnostic::error(format!("{problem}, but this one would be {width}x{height}x{depth}")))
}

fn format_for(texture: Texture, depth: BitDepth, transfer: Transfer) -> TexelFormat {
    use TexelFormat::*;
    let [narrow, wide] = match () {
        () if let TextureClass::Storage { format, .. } = texture.class => return format,
        () if transfer == Transfer::Srgb => return Rgba32Float,
        () if texture.scalar().is_float() => [Rgba8Unorm, Rgba16Unorm],
        () if texture.scalar().is_signed_integer() => [Rgba16Sint, Rgba32Sint],
        () => [Rgba8Uint, Rgba16Uint],
    };
    if depth == BitDepth::Sixteen { wide } else { narrow }
}

/// The samples of one PNG, with 8 or 16 bits each and no palette.
struct Picture {
    /// The size of the texture that it is a layer of.
    size: [u32; 3],
    channels: usize,
    depth: BitDepth,
    samples: Vec<u8>,
}

impl Picture {
    fn read(file: &[u8], texture: Texture, layers: u32) -> Result<Self> {
        let unreadable = |error| Diagnostic::error(format!("cannot read it as a PNG: {error}"));
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::EXPAND);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let size = [reader.info().width, reader.info().height, layers];
        count_texels(texture, size)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
        if [frame.width, frame.height, layers] != size {
            return Err(Diagnostic::error("its first frame does not fill it"));
        }
        Ok(Self { size, channels: frame.color_type.samples(), depth: frame.bit_depth, samples })
    }

    fn convert(&self, format: TexelFormat, transfer: Transfer, texels: &mut Vec<u8>) -> Result<()> {
        let (codec, bytes) = (Codec::new(format), self.depth as usize / 8);
        let most = greatest(self.depth);
        for (at, pixel) in self.samples.chunks_exact(self.channels * bytes).enumerate() {
            let sample = |channel: usize| {
                pixel[channel * bytes..][..bytes]
                    .iter()
                    .fold(0.0, |sum, &it| sum * 256.0 + f64::from(it))
            };
            let texel = match self.channels {
                1 => [sample(0), sample(0), sample(0), most],
                2 => [0, 0, 0, 1].map(sample),
                3 => [sample(0), sample(1), sample(2), most],
                _ => [0, 1, 2, 3].map(sample),
            };
            if format.scalar().is_float() {
                texels.extend(codec.encode(transfer.apply(texel.map(|it| it / most), to_linear)));
                continue;
            }
            let encoded = codec.encode(texel);
            // An alpha that the file lacks is as opaque as the format can be.
            let given = codec.channels().0.min(if matches!(self.channels, 2 | 4) { 4 } else { 3 });
            if codec.decode(&encoded)[..given] != texel[..given] {
                let place = position(at, self.size[0]);
                return Err(Diagnostic::error(format!(
                    "the pixel {place} does not fit `{format}`"
                )));
            }
            texels.extend(encoded);
        }
        Ok(())
    }
}

fn greatest(depth: BitDepth) -> f64 {
    f64::from((1u32 << depth as u32) - 1)
}

fn position(index: usize, width: u32) -> String {
    let width = width.max(1) as usize;
    format!("({}, {})", index % width, index / width)
}

/// A texture as a PNG.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encoded {
    /// The bytes of the file.
    pub file: Vec<u8>,
    /// How many texels had a float that was not from 0 to 1, and was clamped.
    pub clamped: usize,
}

/// The first level of a texture as a PNG, with its layers from top to bottom.
///
/// A format of one channel gives grey, and one of more than 8 bits gives 16. An integer that a PNG
/// cannot hold is an error.
pub fn encode(image: &Image, transfer: Transfer) -> Result<Encoded> {
    let (codec, is_float) = (Codec::new(image.format), image.format.scalar().is_float());
    transfer.check(image.format.scalar())?;
    let color = match codec.channels().0 {
        1 => ColorType::Grayscale,
        4 => ColorType::Rgba,
        _ => ColorType::Rgb,
    };
    let depth = if codec.channels().1 > 8 { BitDepth::Sixteen } else { BitDepth::Eight };
    let ([width, height, layers], most) = (image.size, greatest(depth));
    let (mut samples, mut clamped) = (Vec::new(), 0);
    let texels = image.levels.first().into_iter().flat_map(|it| it.chunks_exact(codec.size()));
    for (at, bytes) in texels.enumerate() {
        let mut texel = codec.decode(bytes);
        if is_float {
            texel = transfer.apply(texel, to_srgb).map(|value| (value * most).round());
        }
        let texel = &texel[..color.samples()];
        if let Some(value) = texel.iter().find(|value| !(0.0..=most).contains(*value)) {
            clamped += 1;
            if !is_float {
                let place = position(at, width);
                return Err(Diagnostic::error(format!(
                    "the texel {place} has the value {value}, and this PNG holds 0 to {most}"
                )));
            }
        }
        for value in texel {
            samples
                .extend(&(value.clamp(0.0, most) as u16).to_be_bytes()[2 - depth as usize / 8..]);
        }
    }
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height.saturating_mul(layers));
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&samples).and_then(|()| writer.finish()))
        .map_err(|error| Diagnostic::error(format!("cannot write it as a PNG: {error}")))?;
    Ok(Encoded { file, clamped })
}
