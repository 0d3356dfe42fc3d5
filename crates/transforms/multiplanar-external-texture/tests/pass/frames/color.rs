//! The matrices and curves, against the figures of the ITU's recommendations and reports.

use chiaro_multiplanar_external_texture::{
    ColorConversion, Curve, Params, Primaries, Range, Transfer, YuvMatrix,
};

use super::{Rgb, assert_near, plane, show};

const HLG: Transfer = Transfer::Hlg { system_gamma: 1.2 };

/// White, yellow, cyan, green, magenta, red, blue and black.
const BARS: [[u8; 3]; 8] =
    [[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1], [0, 0, 0]];

/// The colour of a frame of one pixel.
fn color(params: Params, first: Rgb, second: Rgb) -> Rgb {
    let planes = [first, second].map(|texel| plane([1, 1], |_, _| texel));
    let pixel = show(planes, &params.to_bytes(), [1, 1])[0];
    assert_eq!(pixel.load, pixel.nearest);
    pixel.load
}

fn eight_bits(params: Params, codes: [u16; 3]) -> Rgb {
    let [y, u, v] = codes.map(|code| f32::from(code) / 255.0);
    color(params, [y, 0.0, 0.0], [u, v, 0.0])
}

fn ten_bits(params: Params, codes: [u16; 3]) -> Rgb {
    let [y, u, v] = codes.map(|code| f32::from(code << 6) / 65535.0);
    color(params, [y, 0.0, 0.0], [u, v, 0.0])
}

fn convert(conversion: ColorConversion, signal: Rgb) -> Rgb {
    color(Params::rgba([1, 1]).with_conversion(conversion), signal, signal)
}

/// To linear light, with the same primaries.
fn to_light(transfer: Transfer) -> ColorConversion {
    ColorConversion::new(Primaries::Bt2020, transfer)
        .with_destination_primaries(Primaries::Bt2020)
        .with_destination_curve(Curve::Linear)
}

/// Rounding to codes moves blue by up to 1.4 codes.
#[test]
fn the_codes_of_full_colour_bars() {
    let bt601 = [
        [235, 128, 128],
        [210, 16, 146],
        [170, 166, 16],
        [145, 54, 34],
        [106, 202, 222],
        [81, 90, 240],
        [41, 240, 110],
        [16, 128, 128],
    ];
    let bt709 = [
        [940, 512, 512],
        [877, 64, 553],
        [754, 615, 64],
        [691, 167, 105],
        [313, 857, 919],
        [250, 409, 960],
        [127, 960, 471],
        [64, 512, 512],
    ];
    let bt2020 = [
        [940, 512, 512],
        [888, 64, 548],
        [710, 637, 64],
        [658, 189, 100],
        [346, 835, 924],
        [294, 387, 960],
        [116, 960, 476],
        [64, 512, 512],
    ];
    for (at, bar) in BARS.map(|bar| bar.map(f32::from)).into_iter().enumerate() {
        let params = Params::nv12([1, 1], YuvMatrix::Bt601, Range::Limited);
        assert_near(eight_bits(params, bt601[at]), bar, 1.4 / 219.0);
        for (matrix, codes) in [(YuvMatrix::Bt709, bt709), (YuvMatrix::Bt2020, bt2020)] {
            let params = Params::p010([1, 1], matrix, Range::Limited);
            assert_near(ten_bits(params, codes[at]), bar, 1.4 / 876.0);
        }
    }
}

/// Each recommendation gives the weights of luma, and the divisors of the colour differences.
#[test]
fn luma_and_colour_differences() {
    for (matrix, weights, [blue_divisor, red_divisor]) in [
        (YuvMatrix::Bt601, [0.299, 0.587, 0.114], [1.772, 1.402]),
        (YuvMatrix::Bt709, [0.2126, 0.7152, 0.0722], [1.8556, 1.5748]),
        (YuvMatrix::Bt2020, [0.2627, 0.6780, 0.0593], [1.8814, 1.4746]),
    ] {
        let eight = |range| eight_bits(Params::nv12([1, 1], matrix, range), [100, 90, 200]);
        let ten = |range| ten_bits(Params::p010([1, 1], matrix, range), [400, 360, 800]);
        for ([r, g, b], expected) in [
            (eight(Range::Full), [100.0 / 255.0, -38.0 / 255.0, 72.0 / 255.0]),
            (ten(Range::Full), [400.0 / 1023.0, -152.0 / 1023.0, 288.0 / 1023.0]),
            (eight(Range::Limited), [84.0 / 219.0, -38.0 / 224.0, 72.0 / 224.0]),
            (ten(Range::Limited), [84.0 / 219.0, -38.0 / 224.0, 72.0 / 224.0]),
        ] {
            let y = weights[0] * r + weights[1] * g + weights[2] * b;
            assert_near([y, (b - y) / blue_divisor, (r - y) / red_divisor], expected, 1e-6);
        }
    }
}

#[test]
fn the_matrices_between_primaries() {
    // BT.2087's, and BT.2407's.
    let widening = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]];
    let narrowing =
        [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]];
    // These follow from the chromaticities of BT.601 and of Display P3.
    let lines_525 =
        [[0.9395, 0.0502, 0.0103], [0.0178, 0.9658, 0.0164], [-0.0016, -0.0044, 1.0060]];
    let lines_625 = [[1.0440, -0.0440, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0118, 0.9882]];
    let p3 = [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0983]];
    for (from, to, rows) in [
        (Primaries::Bt709, Primaries::Bt2020, widening),
        (Primaries::Bt2020, Primaries::Bt709, narrowing),
        (Primaries::Bt601Ntsc, Primaries::Bt709, lines_525),
        (Primaries::Bt601Pal, Primaries::Bt709, lines_625),
        (Primaries::DisplayP3, Primaries::Bt709, p3),
    ] {
        let conversion = ColorConversion::new(from, Transfer::Gamma(Curve::Linear))
            .with_destination_primaries(to)
            .with_destination_curve(Curve::Linear);
        for at in 0..3 {
            let primary = [0, 1, 2].map(|channel| f32::from(channel == at));
            assert_near(convert(conversion, primary), rows.map(|row| row[at]), 6e-5);
        }
    }
}

#[test]
fn gamma_curves_in_both_directions() {
    for (curve, light, signal) in [
        (Curve::Bt709, [0.01, 0.18, 1.0], [0.045, 0.409_01, 1.0]),
        (Curve::Bt709, [0.0, 0.0179, 0.5], [0.0, 0.080_55, 0.705_52]),
        (Curve::Srgb, [0.002, 0.214_04, 1.0], [0.025_84, 0.5, 1.0]),
        (Curve::Power(2.4), [0.0, 0.189_46, 1.0], [0.0, 0.5, 1.0]),
    ] {
        assert_near(convert(to_light(Transfer::Gamma(curve)), signal), light, 2e-5);
        let encoding = to_light(Transfer::Gamma(Curve::Linear)).with_destination_curve(curve);
        assert_near(convert(encoding, light), signal, 2e-5);
    }
}

/// BT.2408 puts a grey card at 26 cd/m² and reference white at 203.
#[test]
fn the_levels_of_pq_in_candelas() {
    let candelas = |signal| convert(to_light(Transfer::Pq).with_gain(10_000.0), signal);
    assert_near(candelas([0.3800, 0.5081, 0.5807]), [26.0, 100.0, 203.0], 0.1);
    assert_near(candelas([0.7518, 1.0, 1.1]), [1000.0, 10_000.0, 10_000.0], 1.0);
    assert_eq!(candelas([0.0, -0.01, -1.0]), [0.0; 3]);
}

#[test]
fn the_levels_of_hlg() {
    let scene = to_light(Transfer::Hlg { system_gamma: 1.0 });
    assert_near(convert(scene, [0.25, 0.5, 1.0]), [1.0 / 48.0, 1.0 / 12.0, 1.0], 1e-5);

    // BT.2408's grey card and reference white on a display of 1,000 cd/m², and white on two others.
    for (system_gamma, peak, signal, candelas) in [
        (1.2, 1000.0, 0.38, 26.0),
        (1.2, 1000.0, 0.75, 203.0),
        (1.033, 400.0, 0.75, 101.0),
        (1.326, 2000.0, 0.75, 343.0),
    ] {
        let display = to_light(Transfer::Hlg { system_gamma }).with_gain(peak);
        assert_near(convert(display, [signal; 3]), [candelas; 3], 0.8);
    }
    // The system gamma works on luminance, and not on each channel.
    assert_near(convert(to_light(HLG), [1.0, 0.0, 0.0]), [0.2627f32.powf(0.2), 0.0, 0.0], 1e-4);
}

#[test]
fn hlg_below_black_is_black() {
    let params = Params::nv12([1, 1], YuvMatrix::Bt2020, Range::Limited)
        .with_conversion(ColorConversion::new(Primaries::Bt2020, HLG));
    for (luma, grey) in [(1, 0.0), (8, 0.0), (12, 0.0), (16, 0.0), (20, 0.0002), (31, 0.0055)] {
        assert_near(eight_bits(params, [luma, 128, 128]), [grey; 3], 5e-5);
    }
    // One such channel adds nothing to the luminance either.
    let light = |signal| convert(to_light(HLG), signal);
    assert_eq!(light([-0.4, 0.3, 0.2]), light([0.0, 0.3, 0.2]));
}
