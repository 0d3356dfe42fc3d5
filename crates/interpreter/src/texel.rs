//! Texel formats: from bytes to the four channels that a shader sees, and back.

use chiaro_ir::{Literal, Scalar, TexelFormat};

/// Every channel of every format but `r64uint` is exact as an `f64`.
pub(crate) type Texel = [f64; 4];

#[derive(Clone, Copy)]
enum Encoding {
    Unorm,
    Snorm,
    Uint,
    Sint,
    Float,
}

/// Decodes and encodes the texels of one format.
pub(crate) struct Codec {
    /// Each channel, from the lowest bits up: its index in RGBA, and its width in bits.
    channels: Vec<(usize, u32)>,
    encoding: Encoding,
}

impl Codec {
    pub(crate) fn new(format: TexelFormat) -> Self {
        use TexelFormat::*;
        let encoding = match format {
            R8Unorm | R16Unorm | Rg8Unorm | Rg16Unorm | Rgba8Unorm | Rgba16Unorm | Bgra8Unorm
            | Rgb10a2Unorm => Encoding::Unorm,
            R8Snorm | R16Snorm | Rg8Snorm | Rg16Snorm | Rgba8Snorm | Rgba16Snorm => Encoding::Snorm,
            R8Uint | R16Uint | R32Uint | Rg8Uint | Rg16Uint | Rg32Uint | Rgba8Uint | Rgba16Uint
            | Rgba32Uint | Rgb10a2Uint | R64Uint => Encoding::Uint,
            R8Sint | R16Sint | R32Sint | Rg8Sint | Rg16Sint | Rg32Sint | Rgba8Sint | Rgba16Sint
            | Rgba32Sint => Encoding::Sint,
            R16Float | R32Float | Rg16Float | Rg32Float | Rgba16Float | Rgba32Float
            | Rg11b10Ufloat => Encoding::Float,
        };
        let in_order = |bits: &[u32]| bits.iter().copied().enumerate().collect();
        let channels = match format {
            R8Unorm | R8Snorm | R8Uint | R8Sint => in_order(&[8; 1]),
            R16Unorm | R16Snorm | R16Uint | R16Sint | R16Float => in_order(&[16; 1]),
            R32Uint | R32Sint | R32Float => in_order(&[32; 1]),
            R64Uint => in_order(&[64; 1]),
            Rg8Unorm | Rg8Snorm | Rg8Uint | Rg8Sint => in_order(&[8; 2]),
            Rg16Unorm | Rg16Snorm | Rg16Uint | Rg16Sint | Rg16Float => in_order(&[16; 2]),
            Rg32Uint | Rg32Sint | Rg32Float => in_order(&[32; 2]),
            Rgba8Unorm | Rgba8Snorm | Rgba8Uint | Rgba8Sint => in_order(&[8; 4]),
            Rgba16Unorm | Rgba16Snorm | Rgba16Uint | Rgba16Sint | Rgba16Float => in_order(&[16; 4]),
            Rgba32Uint | Rgba32Sint | Rgba32Float => in_order(&[32; 4]),
            Bgra8Unorm => vec![(2, 8), (1, 8), (0, 8), (3, 8)],
            Rgb10a2Unorm | Rgb10a2Uint => in_order(&[10, 10, 10, 2]),
            Rg11b10Ufloat => in_order(&[11, 11, 10]),
        };
        Self { channels, encoding }
    }

    /// The bytes in one texel.
    pub(crate) fn size(&self) -> usize {
        self.channels.iter().map(|&(_, bits)| bits as usize).sum::<usize>() / 8
    }

    /// How many channels there are, and the bits in the widest.
    #[cfg(feature = "png")]
    pub(crate) fn channels(&self) -> (usize, u32) {
        (self.channels.len(), self.channels.iter().map(|&(_, bits)| bits).max().unwrap_or(0))
    }

    pub(crate) fn decode(&self, bytes: &[u8]) -> Texel {
        let mut rest = bytes
            .iter()
            .take(self.size())
            .rev()
            .fold(0u128, |all, &byte| all << 8 | u128::from(byte));
        let mut texel = [0.0, 0.0, 0.0, 1.0];
        for &(channel, bits) in &self.channels {
            let most = u64::MAX >> (64 - bits);
            let unsigned = rest as u64 & most;
            let signed = ((unsigned << (64 - bits)) as i64 >> (64 - bits)) as f64;
            texel[channel] = match self.encoding {
                Encoding::Unorm => unsigned as f64 / most as f64,
                Encoding::Snorm => (signed / (most / 2) as f64).max(-1.0),
                Encoding::Uint => unsigned as f64,
                Encoding::Sint => signed,
                Encoding::Float if bits == 32 => Literal::from_bits(Scalar::F32, unsigned).to_f64(),
                Encoding::Float => {
                    Literal::from_bits(Scalar::F16, unsigned << dropped_bits(bits)).to_f64()
                }
            };
            rest >>= bits;
        }
        texel
    }

    pub(crate) fn encode(&self, texel: Texel) -> Vec<u8> {
        let all = self.channels.iter().rev().fold(0u128, |all, &(channel, bits)| {
            let value = texel[channel];
            let mask = u64::MAX >> (64 - bits);
            let most = mask as f64;
            let half = (mask / 2) as f64;
            let field = match self.encoding {
                Encoding::Unorm => (value.clamp(0.0, 1.0) * most).round_ties_even() as u64,
                Encoding::Snorm => (value.clamp(-1.0, 1.0) * half).round_ties_even() as i64 as u64,
                Encoding::Uint => value.min(most) as u64,
                Encoding::Sint => value.clamp(-half - 1.0, half) as i64 as u64,
                Encoding::Float if bits == 32 => Literal::from_f64(Scalar::F32, value).to_bits(),
                Encoding::Float if bits < 16 && value < 0.0 => 0,
                Encoding::Float => {
                    Literal::from_f64(Scalar::F16, value).to_bits() >> dropped_bits(bits)
                }
            };
            all << bits | u128::from(field & mask)
        });
        all.to_le_bytes()[..self.size()].to_vec()
    }
}

/// A float of 10 or 11 bits is an `f16` without its sign and without this many of its lowest bits.
fn dropped_bits(bits: u32) -> u32 {
    15u32.saturating_sub(bits)
}

#[test]
fn every_format_keeps_zero_and_one() {
    for &format in TexelFormat::ALL {
        let codec = Codec::new(format);
        assert_eq!(
            codec.decode(&codec.encode([1.0, 0.0, 0.0, 1.0])),
            [1.0, 0.0, 0.0, 1.0],
            "{format:?}"
        );
    }
    assert_eq!(Codec::new(TexelFormat::Bgra8Unorm).encode([1.0, 0.2, 0.0, 0.0]), [0, 51, 255, 0]);
    assert_eq!(Codec::new(TexelFormat::Rgb10a2Uint).encode([1.0, 0.0, 0.0, 9.0]), [1, 0, 0, 0xc0]);
}

#[test]
fn each_encoding_has_its_bytes() {
    use TexelFormat::*;
    let cases: [(_, Texel, &[u8]); _] = [
        (R16Unorm, [0.2, 0.0, 0.0, 1.0], &[0x33, 0x33]),
        (Rg8Snorm, [-1.0, 1.0, 0.0, 1.0], &[0x81, 0x7f]),
        (Rgba8Sint, [-128.0, -1.0, 2.0, 127.0], &[0x80, 0xff, 2, 0x7f]),
        (Rg16Float, [1.0, -2.0, 0.0, 1.0], &[0, 0x3c, 0, 0xc0]),
        (R32Float, [-2.0, 0.0, 0.0, 1.0], &[0, 0, 0, 0xc0]),
        (Rg11b10Ufloat, [1.0, 2.0, 0.5, 1.0], &[0xc0, 0x03, 0x20, 0x70]),
    ];
    for (format, texel, bytes) in cases {
        let codec = Codec::new(format);
        assert_eq!((&codec.encode(texel)[..], codec.decode(bytes)), (bytes, texel), "{format}");
    }
    assert_eq!(Codec::new(Rg8Sint).encode([-999.0, 999.0, 0.0, 0.0]), [0x80, 0x7f]);
    assert_eq!(Codec::new(Rg11b10Ufloat).encode([-1.0; 4]), [0; 4]);
}
