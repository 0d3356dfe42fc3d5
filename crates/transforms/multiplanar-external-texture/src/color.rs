//! Colour spaces, and the numbers that stand for them in the uniform.

use chiaro_transform::setters;

type Vector = [f64; 3];
/// By rows.
type Matrix = [Vector; 3];

/// The standard whose luma weights a frame was encoded with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum YuvMatrix {
    /// Standard-definition video.
    Bt601,
    /// High-definition video.
    Bt709,
    /// Ultra-high-definition video, with non-constant luminance.
    Bt2020,
}

/// The code values that a frame uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Range {
    /// Every code value: in eight bits, 0 to 255.
    Full,
    /// In eight bits, 16 to 235 for luma and 16 to 240 for chroma.
    Limited,
}

/// The red, green and blue of a colour space. All have a D65 white.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Primaries {
    /// BT.601 for 525 lines.
    Bt601Ntsc,
    /// BT.601 for 625 lines.
    Bt601Pal,
    /// Also those of sRGB.
    Bt709,
    /// The wide gamut of ultra-high-definition and HDR video.
    Bt2020,
    /// The wide gamut of many phones and laptops.
    DisplayP3,
}

/// A transfer function that is a power, perhaps with a straight piece near black.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Curve {
    /// The signal is the light.
    Linear,
    /// The curve of sRGB, which Display P3 has too.
    Srgb,
    /// The camera's curve of BT.601, BT.709 and BT.2020.
    Bt709,
    /// Light is the signal to this power: 2.4 for BT.1886.
    Power(f32),
}

/// How a frame's signal stands for light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transfer {
    /// One of the curves of standard dynamic range.
    Gamma(Curve),
    /// BT.2100's hybrid log-gamma.
    Hlg {
        /// 1.2 for a display of 1,000 cd/m². With 1, the result is the light of the scene.
        system_gamma: f32,
    },
    /// BT.2100's perceptual quantizer. A light of 1 is 10,000 cd/m².
    Pq,
}

/// From a frame's colour space to the one that the shader wants.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColorConversion {
    /// The primaries in which the frame was encoded.
    pub source_primaries: Primaries,
    /// How the frame's signal is turned into light.
    pub source_transfer: Transfer,
    /// The primaries that the shader sees.
    pub destination_primaries: Primaries,
    /// How light is turned into the values that the shader sees.
    pub destination_curve: Curve,
    /// Multiplies the light. For PQ, `10_000.0 / 203.0` puts reference white at 1.
    pub gain: f32,
}

setters!(ColorConversion {
    with_destination_primaries: destination_primaries: Primaries,
    with_destination_curve: destination_curve: Curve,
    with_gain: gain: f32,
});

impl ColorConversion {
    /// From this colour space to sRGB.
    pub fn new(source_primaries: Primaries, source_transfer: Transfer) -> Self {
        Self {
            source_primaries,
            source_transfer,
            destination_primaries: Primaries::Bt709,
            destination_curve: Curve::Srgb,
            gain: 1.0,
        }
    }

    /// The columns of the matrix from the source's light to the destination's.
    pub(crate) fn gamut(&self) -> Matrix {
        let (source, from_xyz) = (
            transpose(self.source_primaries.to_xyz()),
            inverse(self.destination_primaries.to_xyz()),
        );
        source.map(|column| apply(from_xyz, column).map(|entry| entry * f64::from(self.gain)))
    }

    /// The weights of luminance, and the power of it that scales the light.
    pub(crate) fn ootf(&self) -> [f64; 4] {
        let [_, [red, green, blue], _] = self.source_primaries.to_xyz();
        match self.source_transfer {
            Transfer::Hlg { system_gamma } => [red, green, blue, f64::from(system_gamma) - 1.0],
            Transfer::Gamma(_) | Transfer::Pq => [0.0; 4],
        }
    }
}

impl YuvMatrix {
    /// For red, green and blue, the weights of (Y, U, V, 1). A sample of 1.0 has the code value
    /// `top`.
    pub(crate) fn weights(self, range: Range, bits: i32, top: f64) -> [[f64; 4]; 3] {
        let (red, blue) = match self {
            Self::Bt601 => (0.299, 0.114),
            Self::Bt709 => (0.2126, 0.0722),
            Self::Bt2020 => (0.2627, 0.0593),
        };
        let (step, green) = (2f64.powi(bits - 8), 1.0 - red - blue);
        let (black, luma, chroma) = match range {
            Range::Full => (0.0, 256.0 * step - 1.0, 256.0 * step - 1.0),
            Range::Limited => (16.0 * step, 219.0 * step, 224.0 * step),
        };
        let (from_v, from_u) = (2.0 * (1.0 - red), 2.0 * (1.0 - blue));
        [(0.0, from_v), (-from_u * blue / green, -from_v * red / green), (from_u, 0.0)].map(
            |(u, v)| {
                [
                    top / luma,
                    u * top / chroma,
                    v * top / chroma,
                    -black / luma - (u + v) * 128.0 * step / chroma,
                ]
            },
        )
    }
}

impl Primaries {
    fn to_xyz(self) -> Matrix {
        let xyz = |[x, y]: [f64; 2]| [x / y, 1.0, (1.0 - x - y) / y];
        let corners = match self {
            Self::Bt601Ntsc => [[0.630, 0.340], [0.310, 0.595], [0.155, 0.070]],
            Self::Bt601Pal => [[0.640, 0.330], [0.290, 0.600], [0.150, 0.060]],
            Self::Bt709 => [[0.640, 0.330], [0.300, 0.600], [0.150, 0.060]],
            Self::Bt2020 => [[0.708, 0.292], [0.170, 0.797], [0.131, 0.046]],
            Self::DisplayP3 => [[0.680, 0.320], [0.265, 0.690], [0.150, 0.060]],
        };
        let unscaled = transpose(corners.map(xyz));
        // The three must add up to white.
        let scales = apply(inverse(unscaled), xyz([0.3127, 0.3290]));
        unscaled.map(|row| std::array::from_fn(|at| row[at] * scales[at]))
    }
}

impl Curve {
    /// The power, the offset, the slope of the straight piece, and the light at which that ends.
    fn shape(self) -> [f64; 4] {
        match self {
            Self::Linear => [1.0, 0.0, 1.0, f32::MAX.into()],
            Self::Srgb => [2.4, 0.055, 12.92, 0.003_130_8],
            Self::Bt709 => [1.0 / 0.45, 0.099, 4.5, 0.018],
            // Zero stays out of `pow`, which need not define it.
            Self::Power(power) => [power.into(), 0.0, 1.0, f32::MIN_POSITIVE.into()],
        }
    }

    /// The curve from light to signal, as the parameters A to G that `external.wgsl` takes.
    pub(crate) fn encoding(self) -> [f64; 7] {
        let [power, offset, slope, knee] = self.shape();
        [(1.0 + offset).powf(power), 0.0, slope, knee, -offset, 0.0, 1.0 / power]
    }
}

impl Transfer {
    /// The function from signal to light, as the mode and the parameters A to G of `external.wgsl`.
    pub(crate) fn decoding(self) -> (u32, [f64; 7]) {
        match self {
            Self::Gamma(curve) => {
                let [power, offset, slope, knee] = curve.shape();
                (
                    0,
                    [
                        1.0 / (1.0 + offset),
                        offset / (1.0 + offset),
                        1.0 / slope,
                        knee * slope,
                        0.0,
                        0.0,
                        power,
                    ],
                )
            }
            Self::Hlg { .. } => {
                (1, [0.178_832_77, 0.284_668_92, 0.559_910_73, 0.5, 3.0, 12.0, 0.0])
            }
            Self::Pq => (
                2,
                [
                    2610.0 / 16384.0,
                    2523.0 / 32.0,
                    3424.0 / 4096.0,
                    2413.0 / 128.0,
                    2392.0 / 128.0,
                    0.0,
                    0.0,
                ],
            ),
        }
    }
}

fn apply(matrix: Matrix, vector: Vector) -> Vector {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}

fn transpose(matrix: Matrix) -> Matrix {
    std::array::from_fn(|at| matrix.map(|row| row[at]))
}

fn inverse(matrix: Matrix) -> Matrix {
    let entry = |row: usize, column: usize| matrix[row % 3][column % 3];
    let cofactors: Matrix = std::array::from_fn(|r| {
        std::array::from_fn(|c| {
            entry(r + 1, c + 1) * entry(r + 2, c + 2) - entry(r + 1, c + 2) * entry(r + 2, c + 1)
        })
    });
    let determinant = apply(cofactors, matrix[0])[0];
    transpose(cofactors).map(|row| row.map(|cofactor| cofactor / determinant))
}
