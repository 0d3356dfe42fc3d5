//! The uniform, as the host fills it.

use crate::{ColorConversion, Range, YuvMatrix};

type Point = [f64; 2];

/// Tells the shader that the chroma plane has coordinates of its own. `external.wgsl` has the same
/// number.
const CHROMA_TAG: u32 = 0x4554_4953;

/// How far a frame is turned clockwise for display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// The frame is shown as it is stored.
    #[default]
    None,
    /// By 90 degrees.
    Quarter,
    /// By 180 degrees.
    Half,
    /// By 270 degrees.
    ThreeQuarters,
}

/// Where each chroma sample lies among the two by two pixels that it covers.
///
/// In this order, these are the values 0 to 5 of `Chroma420SampleLocType` in ITU-T H.273. Only
/// filtering depends on them: a load reads the sample that covers its pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChromaSiting {
    /// Halfway between the two left pixels. MPEG-2, H.264 and H.265 assume this by default.
    Left,
    /// In the middle of all four, as in JPEG and MPEG-1.
    #[default]
    Center,
    /// On the upper left pixel, as in BT.2020 and BT.2100.
    TopLeft,
    /// Halfway between the two upper pixels.
    Top,
    /// On the lower left pixel.
    BottomLeft,
    /// Halfway between the two lower pixels.
    Bottom,
}

impl ChromaSiting {
    /// What is added to a position among the chroma texels, so that filtering finds each sample at
    /// its site.
    fn shift(self) -> Point {
        // With exactly a quarter, the centre of every other pixel would lie on the edge between two
        // texels, and a nearest sampler could take either. GPUs commonly filter in steps of 1/256
        // of a texel.
        let quarter = 0.25 - 1.0 / 256.0;
        match self {
            Self::Left => [quarter, 0.0],
            Self::Center => [0.0, 0.0],
            Self::TopLeft => [quarter, quarter],
            Self::Top => [0.0, quarter],
            Self::BottomLeft => [quarter, -quarter],
            Self::Bottom => [0.0, -quarter],
        }
    }
}

/// Describes a frame, and gives the bytes of its uniform. They have Dawn's layout.
///
/// The shader sees the frame cropped, then rotated, then mirrored, then scaled to its display size.
///
/// ```
/// use chiaro_multiplanar_external_texture::{Params, Range, Rotation, YuvMatrix};
///
/// let params = Params::nv12([1920, 1088], YuvMatrix::Bt709, Range::Limited)
///     .with_crop([0, 0], [1920, 1080])
///     .with_rotation(Rotation::Quarter);
/// assert_eq!(params.apparent_size(), [1080, 1920]);
/// let bytes: [u8; 288] = params.to_bytes();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Params {
    size: [u32; 2],
    /// `None` for one plane of RGBA.
    yuv_to_rgb: Option<[[f64; 4]; 3]>,
    origin: [u32; 2],
    visible: [u32; 2],
    rotation: Rotation,
    mirrored: bool,
    display_size: Option<[u32; 2]>,
    siting: ChromaSiting,
    conversion: Option<ColorConversion>,
}

impl Params {
    /// The uniform's size in bytes.
    pub const SIZE: usize = 288;

    /// One plane of RGBA, of this width and height.
    pub fn rgba(size: [u32; 2]) -> Self {
        let size = size.map(|side| side.max(1));
        Self {
            size,
            yuv_to_rgb: None,
            origin: [0; 2],
            visible: size,
            rotation: Rotation::None,
            mirrored: false,
            display_size: None,
            siting: ChromaSiting::Center,
            conversion: None,
        }
    }

    /// An `r8unorm` plane of luma of this size, and an `rg8unorm` plane of chroma half as wide and
    /// high, rounded up.
    pub fn nv12(size: [u32; 2], matrix: YuvMatrix, range: Range) -> Self {
        Self { yuv_to_rgb: Some(matrix.weights(range, 8, 255.0)), ..Self::rgba(size) }
    }

    /// As [`nv12`](Self::nv12), with ten bits at the top of `r16unorm` and `rg16unorm` texels.
    pub fn p010(size: [u32; 2], matrix: YuvMatrix, range: Range) -> Self {
        Self { yuv_to_rgb: Some(matrix.weights(range, 10, 65535.0 / 64.0)), ..Self::rgba(size) }
    }

    /// Shows only this rectangle of the first plane. It is cut to fit, and keeps at least one
    /// texel.
    #[must_use]
    pub fn with_crop(self, origin: [u32; 2], size: [u32; 2]) -> Self {
        let origin = [0, 1].map(|axis| origin[axis].min(self.size[axis] - 1));
        Self {
            origin,
            visible: [0, 1].map(|axis| size[axis].clamp(1, self.size[axis] - origin[axis])),
            ..self
        }
    }

    /// Turns the picture clockwise, after it is cropped.
    #[must_use]
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// Swaps left and right.
    #[must_use]
    pub fn with_mirror(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// Scales the picture, once it is cropped and rotated, to this width and height. That is for
    /// frames whose pixels are not square. A load then reads the nearest texel.
    #[must_use]
    pub fn with_display_size(self, size: [u32; 2]) -> Self {
        Self { display_size: Some(size.map(|side| side.max(1))), ..self }
    }

    /// Without this, each chroma sample lies at the centre of its four pixels.
    #[must_use]
    pub fn with_chroma_siting(self, siting: ChromaSiting) -> Self {
        Self { siting, ..self }
    }

    /// Without this, the shader sees the frame's own R′G′B′.
    #[must_use]
    pub fn with_conversion(self, conversion: ColorConversion) -> Self {
        Self { conversion: Some(conversion), ..self }
    }

    /// What `textureDimensions` gives.
    pub fn apparent_size(&self) -> [u32; 2] {
        let [width, height] = self.visible;
        self.display_size.unwrap_or(match self.rotation {
            Rotation::None | Rotation::Half => [width, height],
            Rotation::Quarter | Rotation::ThreeQuarters => [height, width],
        })
    }

    /// The contents of the uniform buffer at [`Planes::params`](crate::Planes::params).
    pub fn to_bytes(&self) -> [u8; Self::SIZE] {
        let mut bytes = Bytes([0; Self::SIZE]);
        bytes
            .words(0, [1 + u32::from(self.yuv_to_rgb.is_some()), self.conversion.is_none().into()]);
        bytes.floats(16, self.yuv_to_rgb.into_iter().flatten().flatten());
        if let Some(conversion) = &self.conversion {
            let (mode, decoding) = conversion.source_transfer.decoding();
            bytes.words(64, [mode]);
            bytes.floats(68, decoding);
            bytes.floats(100, conversion.destination_curve.encoding());
            bytes.floats(128, conversion.gamut().into_iter().flat_map(|[x, y, z]| [x, y, z, 0.0]));
            bytes.floats(272, conversion.ootf());
        }
        let (size, apparent) = (self.size.map(f64::from), self.apparent_size());
        bytes.floats(176, columns(|uv| both(|axis| self.in_plane(uv)[axis] / size[axis])));
        bytes.floats(
            200,
            columns(|texel| {
                self.in_plane(both(|axis| (texel[axis] + 0.5) / f64::from(apparent[axis])))
                    .map(|at| at - 0.5)
            }),
        );
        bytes.floats(224, self.rectangle(1));
        bytes.floats(240, self.rectangle(2));
        bytes.words(256, apparent.map(|side| side - 1));
        bytes.floats(264, [0.5; 2]);
        if let Some([scale, [x, y]]) = self.chroma_coordinates() {
            bytes.floats(8, scale);
            bytes.floats(140, [x]);
            bytes.floats(156, [y]);
            bytes.words(172, [CHROMA_TAG]);
        }
        bytes.0
    }

    /// Where a point of the picture, from 0 to 1, lies among the first plane's texels.
    fn in_plane(&self, [u, v]: Point) -> Point {
        let u = if self.mirrored { 1.0 - u } else { u };
        let turned = match self.rotation {
            Rotation::None => [u, v],
            Rotation::Quarter => [v, 1.0 - u],
            Rotation::Half => [1.0 - u, 1.0 - v],
            Rotation::ThreeQuarters => [1.0 - v, u],
        };
        both(|axis| f64::from(self.origin[axis]) + turned[axis] * f64::from(self.visible[axis]))
    }

    /// The scale and the offset from the first plane's coordinates to the second's, unless they are
    /// the same.
    fn chroma_coordinates(&self) -> Option<[Point; 2]> {
        let texels = self.size.map(|side| f64::from(side.div_ceil(2)));
        let scale = both(|axis| f64::from(self.size[axis]) / 2.0 / texels[axis]);
        let offset = both(|axis| self.siting.shift()[axis] / texels[axis]);
        (self.yuv_to_rgb.is_some() && (scale, offset) != ([1.0; 2], [0.0; 2]))
            .then_some([scale, offset])
    }

    /// The centres of the first and the last texel of the crop, in a plane that has one texel for
    /// `step` pixels. Filtering between them reads nothing outside.
    fn rectangle(&self, step: u32) -> impl Iterator<Item = f64> {
        let last = [0, 1].map(|axis| self.origin[axis] + (self.visible[axis] - 1));
        let centre = |pixel: [u32; 2]| {
            both(|axis| {
                (f64::from(pixel[axis] / step) + 0.5) / f64::from(self.size[axis].div_ceil(step))
            })
        };
        [centre(self.origin), centre(last)].into_iter().flatten()
    }
}

fn both(along: impl Fn(usize) -> f64) -> Point {
    [along(0), along(1)]
}

/// The `mat3x2f` of an affine map.
fn columns(map: impl Fn(Point) -> Point) -> impl Iterator<Item = f64> {
    let origin = map([0.0, 0.0]);
    let [x, y] = [[1.0, 0.0], [0.0, 1.0]].map(|unit| both(|axis| map(unit)[axis] - origin[axis]));
    [x, y, origin].into_iter().flatten()
}

struct Bytes([u8; Params::SIZE]);

impl Bytes {
    fn words(&mut self, offset: usize, words: impl IntoIterator<Item = u32>) {
        self.0[offset..]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(words)
            .for_each(|(bytes, word)| *bytes = word.to_le_bytes());
    }

    fn floats(&mut self, offset: usize, floats: impl IntoIterator<Item = f64>) {
        self.words(offset, floats.into_iter().map(|float| (float as f32).to_bits()));
    }
}
