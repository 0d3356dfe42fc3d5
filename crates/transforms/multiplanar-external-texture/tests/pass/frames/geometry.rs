//! Which texels make up each pixel.

use chiaro_interpreter::Image;
use chiaro_multiplanar_external_texture::{ChromaSiting, Params, Range, Rotation, YuvMatrix};

use super::{Pixel, assert_near, is_near, plane, show};

const SITINGS: [(ChromaSiting, [f32; 2]); 6] = [
    (ChromaSiting::Left, [0.0, 0.5]),
    (ChromaSiting::Center, [0.5, 0.5]),
    (ChromaSiting::TopLeft, [0.0, 0.0]),
    (ChromaSiting::Top, [0.5, 0.0]),
    (ChromaSiting::BottomLeft, [0.0, 1.0]),
    (ChromaSiting::Bottom, [0.5, 1.0]),
];

fn nv12(size: [u32; 2]) -> Params {
    Params::nv12(size, YuvMatrix::Bt709, Range::Full)
}

/// Luma is `x + 100 y`, and each chroma texel holds its own column and row.
fn numbered(size: [u32; 2]) -> [Image; 2] {
    [
        plane(size, |x, y| [(x + 100 * y) as f32, 0.0, 0.0]),
        plane(size.map(|side| side.div_ceil(2)), |x, y| [x as f32, y as f32, 0.0]),
    ]
}

/// The uniform, with a matrix that passes on luma and chroma as they are.
fn unconverted(params: Params) -> [u8; Params::SIZE] {
    let mut bytes = params.to_bytes();
    for (at, word) in bytes[16..64].as_chunks_mut().0.iter_mut().enumerate() {
        *word = f32::from(at % 5 == 0).to_le_bytes();
    }
    bytes
}

fn sources(size: [u32; 2], params: Params) -> Vec<Pixel> {
    show(numbered(size), &unconverted(params), params.apparent_size())
}

#[test]
fn a_load_and_a_nearest_sample_agree_at_an_odd_width() {
    let luma = plane([5, 2], |_, _| [128.0 / 255.0; 3]);
    let chroma =
        plane([3, 1], |x, _| [[128.0, 148.0, 188.0][x as usize] / 255.0, 128.0 / 255.0, 0.0]);
    let pixels = show([luma, chroma], &nv12([5, 2]).to_bytes(), [5, 2]);
    for (pixel, blue) in pixels.iter().zip([0.5020, 0.5020, 0.6475, 0.6475, 0.9386]) {
        assert_near([pixel.load[2], pixel.nearest[2], 0.0], [blue, blue, 0.0], 1e-4);
    }
}

#[test]
fn each_chroma_texel_covers_two_pixels_at_any_size_crop_and_siting() {
    for size in [[1, 1], [2, 3], [5, 2], [7, 5], [8, 6]] {
        for (origin, visible) in
            [([0, 0], size), ([1, 1], size), ([1, 0], [2, 3]), ([2, 1], [1, 1])]
        {
            for (siting, _) in SITINGS {
                let params = nv12(size).with_crop(origin, visible).with_chroma_siting(siting);
                let [left, top] = [0, 1].map(|axis| origin[axis].min(size[axis] - 1));
                let [width, _] = params.apparent_size();
                for (at, pixel) in (0..).zip(sources(size, params)) {
                    let (x, y) = (left + at % width, top + at / width);
                    let expected = [x + 100 * y, x / 2, y / 2].map(|number| number as f32);
                    assert_eq!([pixel.load, pixel.nearest], [expected; 2], "{params:?}");
                }
            }
        }
    }
}

#[test]
fn filtering_finds_chroma_at_its_site_and_stays_in_the_crop() {
    for (siting, site) in SITINGS {
        for ([left, top], [width, height]) in [([0, 0], [9, 7]), ([3, 2], [4, 3])] {
            let params =
                nv12([9, 7]).with_crop([left, top], [width, height]).with_chroma_siting(siting);
            for (at, pixel) in (0..).zip(sources([9, 7], params)) {
                let (x, y) = (left + at % width, top + at / width);
                let chroma = |pixel: u32, site: f32, first: u32, count: u32| {
                    let [low, high] = [first, first + count - 1].map(|pixel| (pixel / 2) as f32);
                    ((pixel as f32 - site) / 2.0).clamp(low, high)
                };
                let expected = [
                    (x + 100 * y) as f32,
                    chroma(x, site[0], left, width),
                    chroma(y, site[1], top, height),
                ];
                assert!(
                    is_near(pixel.linear, expected, 0.004),
                    "{siting:?} at {x}, {y}: {pixel:?}"
                );
            }
        }
    }
}

#[test]
fn the_display_size_scales_the_cropped_and_rotated_picture() {
    let lumas = |params: Params| {
        let pixels = sources([7, 4], params);
        assert!(pixels.iter().all(|pixel| pixel.load == pixel.nearest), "{pixels:?}");
        pixels.iter().map(|pixel| pixel.load[0] as u32).collect::<Vec<_>>()
    };
    let cropped = nv12([7, 4]).with_crop([1, 1], [3, 2]);
    assert_eq!(cropped.with_display_size([0, 9]).apparent_size(), [1, 9]);
    assert_eq!(
        lumas(cropped.with_display_size([6, 2])),
        [101, 101, 102, 102, 103, 103, 201, 201, 202, 202, 203, 203]
    );
    assert_eq!(lumas(cropped.with_display_size([1, 2])), [102, 202]);
    let turned = cropped.with_display_size([4, 1]).with_rotation(Rotation::Quarter);
    assert_eq!(lumas(turned), [202, 202, 102, 102]);
    assert_eq!(lumas(turned.with_mirror(true)), [102, 102, 202, 202]);
}

#[test]
fn a_host_may_leave_anything_in_the_padding_of_dawns_layout() {
    let (params, padding) = (nv12([8, 6]), [8, 12, 140, 156, 172]);
    for filler in [0xff, 0x3f, 0x01] {
        let mut bytes = unconverted(params);
        for offset in padding {
            assert_eq!(bytes[offset..][..4], [0; 4]);
            bytes[offset..][..4].fill(filler);
        }
        assert_eq!(show(numbered([8, 6]), &bytes, [8, 6]), sources([8, 6], params));
    }
}
