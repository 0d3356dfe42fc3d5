//! The vertex buffers for `tests/state/attributes.wgsl`, in each format.

use std::ops::Range;

use anyhow::Result;
use chiaro_ir::Scalar;
use chiaro_lowering::{Attribute, StepMode, VertexBuffer, VertexFormat, VertexPulling};

use super::{Claim, Trial};
use crate::cases::VertexInput;

/// How many elements a buffer has, unless its stride is 0.
const ELEMENTS: u32 = 29;
const BASE_VERTEX: u32 = 5;
/// The bytes for each attribute in an element. A multiple of 8 would hide a wrong alignment.
const ROOM: u32 = 20;
/// A word for each `f16`. A conversion to `f32` would not do, as Mesa then skips the one to `f16`.
const BITS_OF_HALVES: &str = "vec4(bitcast<vec2u>(vec4(value.x, 0, value.y, 0)), \
    bitcast<vec2u>(vec4(value.z, 0, value.w, 0)))";

impl Trial {
    /// How many inputs `attributes.wgsl` records for each vertex.
    pub const INPUTS: usize = 12;
    /// The byte that fills its record before the draw.
    pub const UNWRITTEN: u8 = 0x5a;
}

pub(super) fn trials() -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for &format in VertexFormat::ALL {
        let numbers: &[_] = match &format.name()[..4] {
            "uint" => &[Scalar::U32],
            "sint" => &[Scalar::I32],
            _ => &[Scalar::F32, Scalar::F16],
        };
        for &number in numbers {
            // These are all the elements from the base on, out of order.
            let count = ELEMENTS - BASE_VERTEX;
            let indices = (0..count).map(|at| at * 7 % count).collect();
            let buffers = layout(format).map(|it| (it.clone(), edges_and_noise(&it, format)));
            let mut trial =
                pulling(number, buffers.into(), indices, Claim::AsFetched(format, number))?;
            // With an id outside `tests/`, `--quick` takes a sample.
            trial.case.id = format!("formats/{}-as-{}", format.name(), number.name());
            trials.push(trial);
        }
    }
    // No two vertices share a record. The last ones overflow when they are multiplied by the stride.
    let far = vec![0, 1000, 1 << 20 | 1, 1 << 28 | 2, 1 << 31 | 3, u32::MAX - 15];
    trials.push(outside(far, 1 << 30..(1 << 30) + 3)?.named("far-outside"));
    trials.push(outside(vec![23, 24, 25], 2..5)?.named("just-outside"));
    Ok(trials)
}

fn pulling(
    number: Scalar,
    buffers: Vec<(VertexBuffer, Vec<u8>)>,
    indices: Vec<u32>,
    claim: Claim,
) -> Result<Trial> {
    let mut trial = Trial::new("attributes", ["vs", "fs"], claim)?;
    let wgsl = &mut trial.case.wgsl;
    *wgsl = wgsl.replace("Number = f32", &format!("Number = {}", number.name()));
    if number == Scalar::F16 {
        *wgsl = format!("enable f16;\n{}", wgsl.replace("bitcast<vec4u>(value)", BITS_OF_HALVES));
    }
    let layouts = buffers.iter().map(|buffer| buffer.0.clone()).collect();
    trial.options.shared.vertex_pulling = VertexPulling::default().with_buffers(layouts);
    trial.draw_mut().instances = 2..5;
    trial.draw_mut().input = Some(VertexInput { buffers, indices, base_vertex: BASE_VERTEX });
    trial.bind("storage", vec![Trial::UNWRITTEN; 4 * 32 * Trial::INPUTS * 16]);
    Ok(trial)
}

/// A draw from buffers in which no two words are the same, and none is 0.
fn outside(indices: Vec<u32>, instances: Range<u32>) -> Result<Trial> {
    let marked = |(layout, number): (VertexBuffer, u32)| {
        let words = (0..size(&layout) / 4).map(|at| number << 24 | at);
        (layout, words.flat_map(u32::to_le_bytes).collect())
    };
    let buffers = layout(VertexFormat::Uint32x4).into_iter().zip(0xa0..).map(marked).collect();
    let mut trial = pulling(Scalar::U32, buffers, indices, Claim::ReadsInside)?;
    trial.draw_mut().instances = instances;
    Ok(trial)
}

/// Any four locations in a row have every alignment within a word that the format allows.
fn layout(format: VertexFormat) -> [VertexBuffer; 3] {
    let attributes = |locations: Range<u32>| {
        let skipped = |location| location * format.size().min(4) % 4;
        let place =
            |(at, location)| Attribute::new(location, at * ROOM + skipped(location), format);
        (0..).zip(locations).map(place).collect()
    };
    [
        VertexBuffer::new(7 * ROOM, StepMode::Vertex, attributes(0..7)),
        VertexBuffer::new(4 * ROOM, StepMode::Instance, attributes(7..11)),
        VertexBuffer::new(0, StepMode::Vertex, attributes(11..12)),
    ]
}

fn size(layout: &VertexBuffer) -> u32 {
    (layout.stride * ELEMENTS).max(ROOM)
}

/// Seeded bytes, with edge values in the attributes of every other element.
fn edges_and_noise(layout: &VertexBuffer, format: VertexFormat) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(layout.stride.into());
    let mut bytes: Vec<_> = (0..size(layout)).map(|_| random.u8(..)).collect();
    let length = format.size() as usize;
    for element in (1..ELEMENTS).step_by(2) {
        for attribute in &layout.attributes {
            let mut value = 0;
            for (component, width) in widths(format).into_iter().enumerate().rev() {
                let edges = edges(width);
                let turn = (element / 2 + attribute.location) as usize + component;
                value = value << width | u128::from(edges[turn % edges.len()]);
            }
            let start = (element * layout.stride + attribute.offset) as usize;
            bytes[start..start + length].copy_from_slice(&value.to_le_bytes()[..length]);
        }
    }
    bytes
}

/// The bits of each component. They come from the name, so as not to trust the pass's own table.
fn widths(format: VertexFormat) -> Vec<u32> {
    let numbers = format.name().split(|c: char| !c.is_ascii_digit());
    match numbers.filter_map(|number| number.parse().ok()).collect::<Vec<u32>>()[..] {
        [width, count] => vec![width; count as usize],
        ref each => each.to_vec(),
    }
}

/// The ends of the signed and unsigned ranges. As floats those are zeros, subnormals and NaNs, so
/// the greatest subnormal, the least normal, 1, the greatest number and infinity are added.
fn edges(width: u32) -> Vec<u32> {
    let (sign, all) = (1 << (width - 1), u32::MAX >> (32 - width));
    let floats: &[u32] = match width {
        16 => &[0x03ff, 0x0400, 0x3c00, 0x7bff, 0x7c00],
        32 => &[0x007f_ffff, 0x0080_0000, 0x3f80_0000, 0x7f7f_ffff, 0x7f80_0000],
        _ => &[],
    };
    [&[0, 1, sign - 1, sign, sign + 1, all - 1, all], floats].concat()
}
