//! Cases that read colour bars from external textures. The right colours come from the ITU-R
//! formulas, which are worked out here independently of the transform.

use chiaro_interpreter::Image;
use chiaro_ir::{Binding, Dimension, Scalar, TexelFormat, TextureClass};
use chiaro_multiplanar_external_texture::{
    ColorConversion, Curve, Params, Primaries, Range, Rotation, Transfer, YuvMatrix,
};

use super::{Buffer, Execution, Sampler, Texture};

type Rgb = [f64; 3];

const SIZE: [u32; 2] = [16, 8];

/// The default bindings of the second plane and of the parameters, for the texture at binding 1.
const PLANE_1: u32 = 1002;
const PARAMS: u32 = 1003;

/// The shader of every case. It loads and samples each pixel. Then it samples beyond each of the
/// four corners, loads one texel out of range, and reports the size.
const WGSL: &str = "
@group(0) @binding(0) var<storage, read_write> out: array<vec4f>;
@group(0) @binding(1) var video: texture_external;
@group(0) @binding(2) var nearest: sampler;
@group(0) @binding(3) var linear: sampler;

fn tap(frame: texture_external, how: sampler, uv: vec2f) -> vec4f {
  return textureSampleBaseClampToEdge(frame, how, uv);
}

@compute @workgroup_size(1) fn main() {
  let size = textureDimensions(video);
  let count = size.x * size.y;
  for (var i = 0u; i < count; i++) {
    let pixel = vec2(i % size.x, i / size.x);
    out[2 * i] = textureLoad(video, pixel);
    out[2 * i + 1] = tap(video, nearest, (vec2f(pixel) + 0.5) / vec2f(size));
  }
  for (var i = 0u; i < 4; i++) {
    out[2 * count + i] = tap(video, linear, vec2f(vec2(i % 2, i / 2)) * 1.5 - 0.25);
  }
  out[2 * count + 4] = textureLoad(video, vec2(500, 500));
  out[2 * count + 5] = vec4(vec2f(size), 0, 1);
}";

#[derive(Clone, Copy)]
struct Frame {
    /// How the frame is coded as YUV, or `None` for an RGBA frame.
    yuv: Option<(YuvMatrix, Range)>,
    conversion: Option<(Primaries, Transfer)>,
    crop: [[u32; 2]; 2],
    quarter_turns: usize,
    mirrored: bool,
}

pub(super) fn cases() -> Vec<Execution> {
    let rgba = Frame {
        yuv: None,
        conversion: None,
        crop: [[0, 0], SIZE],
        quarter_turns: 0,
        mirrored: false,
    };
    let nv12 = Frame { yuv: Some((YuvMatrix::Bt2020, Range::Limited)), ..rgba };
    let mut frames = vec![("rgba".to_owned(), rgba)];
    for matrix in [YuvMatrix::Bt601, YuvMatrix::Bt709, YuvMatrix::Bt2020] {
        let frame =
            |range| (format!("{matrix:?}-{range:?}"), Frame { yuv: Some((matrix, range)), ..rgba });
        frames.extend([Range::Full, Range::Limited].map(frame));
    }
    for (planes, frame) in [("rgba", rgba), ("nv12", nv12)] {
        for (name, primaries, transfer) in [
            ("gamma", Primaries::Bt709, Transfer::Gamma(Curve::Bt709)),
            ("hlg", Primaries::Bt2020, Transfer::Hlg { system_gamma: 1.2 }),
            ("pq", Primaries::Bt2020, Transfer::Pq),
        ] {
            frames.push((
                format!("{planes}-{name}"),
                Frame { conversion: Some((primaries, transfer)), ..frame },
            ));
        }
        for way in 0..8 {
            let frame = Frame {
                crop: [[2, 2], [10, 4]],
                quarter_turns: way % 4,
                mirrored: way >= 4,
                ..frame
            };
            frames.push((format!("{planes}-cropped-{way}"), frame));
        }
    }
    frames.into_iter().map(|(name, frame)| frame.case(format!("tests/video/{name}"))).collect()
}

/// The colour of the test picture at a texel. It has eight bars, each two texels wide, which get
/// less saturated with each pair of rows.
fn bar(x: u32, y: u32) -> Rgb {
    let (low, high) = (0.05 + 0.1 * f64::from(y / 2), 0.9 - 0.08 * f64::from(y / 2));
    [2, 4, 1].map(|bit| if (x / 2) & bit == 0 { high } else { low })
}

impl Frame {
    /// The constants of the YUV coding, or `None` for RGBA. They are the weights of red and blue in
    /// luma, the code value of black, and the spans of luma and of chroma in code values.
    fn coding(self) -> Option<[f64; 5]> {
        let (matrix, range) = self.yuv?;
        let (red, blue) = match matrix {
            YuvMatrix::Bt601 => (0.299, 0.114),
            YuvMatrix::Bt709 => (0.2126, 0.0722),
            _ => (0.2627, 0.0593),
        };
        Some(if range == Range::Full {
            [red, blue, 0.0, 255.0, 255.0]
        } else {
            [red, blue, 16.0, 219.0, 224.0]
        })
    }

    fn codes(self, x: u32, y: u32) -> [u8; 3] {
        let [r, g, b] = bar(x, y);
        let codes = self.coding().map_or(
            [r, g, b].map(|signal| 255.0 * signal),
            |[kr, kb, black, luma, chroma]| {
                let y = kr * r + (1.0 - kr - kb) * g + kb * b;
                [
                    black + luma * y,
                    128.0 + chroma * (b - y) / (2.0 - 2.0 * kb),
                    128.0 + chroma * (r - y) / (2.0 - 2.0 * kr),
                ]
            },
        );
        codes.map(|code| code.round() as u8)
    }

    fn color(self, x: u32, y: u32) -> Rgb {
        let codes = self.codes(x, y).map(f64::from);
        let signal = self.coding().map_or(
            codes.map(|code| code / 255.0),
            |[kr, kb, black, luma, chroma]| {
                let y = (codes[0] - black) / luma;
                let [r, b] = [(2, kr), (1, kb)]
                    .map(|(at, k)| y + (2.0 - 2.0 * k) * (codes[at] - 128.0) / chroma);
                [r, (y - kr * r - kb * b) / (1.0 - kr - kb), b]
            },
        );
        let Some((primaries, transfer)) = self.conversion else { return signal };
        let mut light = to_light(transfer, signal);
        if primaries == Primaries::Bt2020 {
            // BT.2407, equation 1.
            let rows = [
                [1.6605, -0.5876, -0.0728],
                [-0.1246, 1.1329, -0.0083],
                [-0.0182, -0.1006, 1.1187],
            ];
            light = rows.map(|row| dot(row, light));
        }
        let srgb =
            |l: f64| if l < 0.003_130_8 { 12.92 * l } else { 1.055 * l.powf(1.0 / 2.4) - 0.055 };
        light.map(|light| srgb(light.abs()).copysign(light))
    }

    /// The rows of the picture that the shader should see.
    fn picture(self) -> Vec<Vec<Rgb>> {
        let [[left, top], [width, height]] = self.crop;
        let mut rows: Vec<Vec<_>> = (top..top + height)
            .map(|y| (left..left + width).map(|x| self.color(x, y)).collect())
            .collect();
        for _ in 0..self.quarter_turns {
            rows =
                (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect();
        }
        rows.iter_mut().filter(|_| self.mirrored).for_each(|row| row.reverse());
        rows
    }

    fn params(self) -> Params {
        let params = self
            .yuv
            .map_or(Params::rgba(SIZE), |(matrix, range)| Params::nv12(SIZE, matrix, range));
        let rotation = [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters]
            [self.quarter_turns];
        let params = params
            .with_crop(self.crop[0], self.crop[1])
            .with_rotation(rotation)
            .with_mirror(self.mirrored);
        self.conversion.map_or(params, |(primaries, transfer)| {
            params.with_conversion(ColorConversion::new(primaries, transfer))
        })
    }

    fn plane(
        self,
        binding: u32,
        format: TexelFormat,
        step: u32,
        channels: std::ops::Range<usize>,
    ) -> Texture {
        let [width, height] = SIZE.map(|side| side / step);
        let texel = |at| {
            self.codes(at % width * step, at / width * step)
                .into_iter()
                .chain([255])
                .take(channels.end)
                .skip(channels.start)
        };
        let image =
            Image::new(format, [width, height, 1], (0..width * height).flat_map(texel).collect());
        let ty = chiaro_ir::Texture {
            dimension: Dimension::D2,
            class: TextureClass::Sampled(Scalar::F32),
        };
        Texture { place: Binding::new(0, binding), ty, image }
    }

    fn case(self, id: String) -> Execution {
        let rows = self.picture();
        let (right, bottom) = (rows[0].len() - 1, rows.len() - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom), (right, bottom)]
            .map(|(x, y)| rows[y][x]);
        let size = [rows[0].len() as f64, rows.len() as f64, 0.0];
        let colors =
            rows.concat().into_iter().flat_map(|color| [color; 2]).chain(corners).chain([size]);
        let floats: Vec<_> = colors.flat_map(|[r, g, b]| [r, g, b, 1.0]).collect();
        let after: Vec<_> = floats.iter().flat_map(|&float| (float as f32).to_le_bytes()).collect();
        let out = Buffer {
            space: "storage".into(),
            before: vec![0; after.len()],
            after,
            ..Buffer::default()
        };

        let params = Buffer {
            binding: PARAMS,
            space: "uniform".into(),
            before: self.params().to_bytes().into(),
            ..Buffer::default()
        };
        let buffers = vec![out.within(1.0 / 255.0), params];
        let mut case = Execution {
            id,
            wgsl: WGSL.into(),
            entry: "main".into(),
            workgroups: [1; 3],
            buffers,
            ..Execution::default()
        };
        let first = if self.yuv.is_some() {
            (TexelFormat::R8Unorm, 0..1)
        } else {
            (TexelFormat::Rgba8Unorm, 0..4)
        };
        case.scene.textures = vec![
            self.plane(1, first.0, 1, first.1),
            self.plane(PLANE_1, TexelFormat::Rg8Unorm, 2, 1..3),
        ];
        let sampler = |binding| Sampler {
            place: Binding::new(0, binding),
            is_linear: binding == 3,
            repeats: true,
            compares: false,
        };
        case.scene.samplers = [2, 3].map(sampler).into();
        case
    }
}

fn dot(a: Rgb, b: Rgb) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Turns a signal into linear light, by the inverse of BT.709's curve or by tables 4 and 5 of
/// BT.2100.
fn to_light(transfer: Transfer, signal: Rgb) -> Rgb {
    match transfer {
        Transfer::Pq => signal.map(|e| {
            let power = e.powf(4096.0 / (2523.0 * 128.0));
            ((power - 3424.0 / 4096.0).max(0.0) / (2413.0 / 128.0 - 2392.0 / 128.0 * power))
                .powf(16384.0 / 2610.0)
        }),
        Transfer::Hlg { system_gamma } => {
            let upper = |e: f64| (((e - 0.559_910_73) / 0.178_832_77).exp() + 0.284_668_92) / 12.0;
            let scene = signal.map(|e| if e <= 0.5 { e * e / 3.0 } else { upper(e) });
            scene.map(|light| {
                light * dot([0.2627, 0.678, 0.0593], scene).powf(f64::from(system_gamma) - 1.0)
            })
        }
        _ => {
            signal.map(|v| if v < 0.081 { v / 4.5 } else { ((v + 0.099) / 1.099).powf(1.0 / 0.45) })
        }
    }
}
