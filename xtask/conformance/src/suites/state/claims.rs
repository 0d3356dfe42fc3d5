//! Judges what a trial drew.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use chiaro_ir::{Binding, Literal, Scalar};
use chiaro_lowering::{VertexFormat, VertexPulling};

use super::drivers::Driver;
use crate::cases::{Claim, Memory, Trial};
use crate::runner::Verdict;

/// How far z and w may be from the pixel's. Both are below 1, and reach the centre by other
/// roundings than the driver's own: this is four steps of an `f32` just below 1.
const POSITION_TOLERANCE: f32 = 2.0 * f32::EPSILON;

/// By how many steps of its type a `unorm` or `snorm` component may differ. One side may divide
/// where the other multiplies by a rounded reciprocal.
const NORM_STEPS: u32 = 1;

/// Draws a trial without the pass `without`, and judges it. References are drawn with every pass.
pub(super) fn check(
    trial: &Trial,
    driver: Driver,
    without: Option<&'static str>,
) -> Result<Verdict> {
    if let Some(why) = driver.obstacle(trial)? {
        return Ok(Verdict::Apart(why));
    }
    match trial.claim {
        Claim::Depths | Claim::Centers => trial.case.judge(&driver.draw(trial, without)?)?,
        Claim::PositionsOfPixels(components) => {
            let mut by_pixel = trial.clone();
            by_pixel.case.entry = "by_pixel".into();
            let by_pixel = driver.draw(&by_pixel, None)?;
            same_positions(components, &driver.draw(trial, without)?, &by_pixel)?;
        }
        Claim::Mask(mask) => {
            let found = driver.mask(trial, without)?;
            ensure!(found == Some(mask), "the mask is {found:?}, not {mask}");
        }
        Claim::AsFetched(format, scalar) => {
            let mut fetching = trial.clone();
            fetching.options.shared.vertex_pulling = VertexPulling::default();
            let fetched = records(trial, &driver.fetcher().draw(&fetching, None)?)?;
            same_inputs(format, scalar, &records(trial, &driver.draw(trial, without)?)?, &fetched)?;
        }
        Claim::ReadsInside => reads_inside(trial, &records(trial, &driver.draw(trial, without)?)?)?,
    }
    Ok(Verdict::Pass)
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

fn words_at(memory: &Memory, binding: u32) -> Result<Vec<u32>> {
    Ok(words(memory.get(&Binding::new(0, binding)).context("no bytes came back")?))
}

/// For each pixel, the position that each of its invocations saw.
fn positions(memory: &Memory) -> Result<Vec<Vec<[f32; 4]>>> {
    let seen = words_at(memory, 1)?;
    let list = |(count, four): (u32, &[[u32; 4]])| {
        four.iter().take(count as usize).map(|position| position.map(f32::from_bits)).collect()
    };
    Ok(words_at(memory, 0)?.into_iter().zip(seen.as_chunks().0.chunks(4)).map(list).collect())
}

fn same_positions(components: &str, by_sample: &Memory, by_pixel: &Memory) -> Result<()> {
    let (by_sample, by_pixel) = (positions(by_sample)?, positions(by_pixel)?);
    ensure!(by_sample.iter().any(|seen| seen.len() == 4), "no pixel is shaded for each sample");
    let mut worst = [0.0; 4];
    for (pixel, (samples, once)) in by_sample.iter().zip(&by_pixel).enumerate() {
        let is_alike = once.len() == samples.len().min(1);
        ensure!(is_alike, "pixel {pixel} is shaded at {samples:?}, and by pixel at {once:?}");
        for (at, worst) in worst.iter_mut().enumerate() {
            let errors = samples.iter().map(|sample| (sample[at] - once[0][at]).abs());
            *worst = errors.chain([*worst]).max_by(f32::total_cmp).unwrap_or(*worst);
        }
    }
    let limits = [0.0, 0.0, POSITION_TOLERANCE, POSITION_TOLERANCE];
    let is_right = |at: usize| worst[at] <= limits[at];
    let wrong = "xyzw".char_indices().filter(|&(at, it)| components.contains(it) && !is_right(at));
    let wrong: String = wrong.map(|(_, name)| name).collect();
    ensure!(wrong.is_empty(), "the position is wrong in {wrong}, by up to {worst:?}");
    Ok(())
}

/// The inputs of one vertex of one instance, by location.
struct Record {
    instance: u32,
    vertex: u32,
    inputs: Vec<[u32; 4]>,
}

/// What `attributes.wgsl` recorded. A vertex that left no record has [`Trial::UNWRITTEN`] in it, which is in
/// no vertex buffer.
fn records(trial: &Trial, memory: &Memory) -> Result<Vec<Record>> {
    let (seen, draw) = (words_at(memory, 0)?, trial.draw());
    let (input, mut records) = (draw.input.as_ref().context("no indices")?, Vec::new());
    for instance in draw.instances.clone() {
        for vertex in input.indices.iter().map(|index| index + input.base_vertex) {
            let start = (instance % 4 * 32 + vertex % 32) as usize * Trial::INPUTS;
            let inputs = seen.as_chunks().0[start..start + Trial::INPUTS].to_vec();

            records.push(Record { instance, vertex, inputs });
        }
    }
    Ok(records)
}

fn same_inputs(
    format: VertexFormat,
    scalar: Scalar,
    pulled: &[Record],
    fetched: &[Record],
) -> Result<()> {
    let number = |bits: u32| Literal::from_bits(scalar, bits.into()).to_f64();
    let steps = if format.name().contains("norm") { NORM_STEPS } else { 0 };
    let is_same = |(&pulled, &fetched): (&u32, &u32)| {
        // Vulkan, OpenGL and WebGPU all make the least `snorm` -1, but Mesa's fetch can go below.
        if format.name().starts_with("snorm") && number(fetched) < -1.0 {
            return number(pulled) == -1.0;
        }
        // Neither WGSL nor a fetch need keep the bits of a NaN.
        pulled.abs_diff(fetched) <= steps || (number(pulled).is_nan() && number(fetched).is_nan())
    };
    for (Record { instance, vertex, inputs }, fetched) in pulled.iter().zip(fetched) {
        let is_written = inputs[0] != [u32::from_le_bytes([Trial::UNWRITTEN; 4]); 4];
        ensure!(is_written, "vertex {vertex} of instance {instance} left no record");
        for (location, (pulled, fetched)) in inputs.iter().zip(&fetched.inputs).enumerate() {
            ensure!(
                pulled.iter().zip(fetched).all(is_same),
                "location {location} is pulled as {pulled:08x?} but fetched as {fetched:08x?}, \
                 in vertex {vertex} of instance {instance}"
            );
        }
    }
    Ok(())
}

fn reads_inside(trial: &Trial, records: &[Record]) -> Result<()> {
    for (layout, bytes) in trial.draw().vertex_buffers() {
        let inside: BTreeSet<_> = words(&bytes).into_iter().collect();
        for Record { instance, vertex, inputs } in records {
            for location in layout.attributes.iter().map(|attribute| attribute.location) {
                let found = inputs[location as usize];
                ensure!(
                    found.iter().all(|word| inside.contains(word)),
                    "location {location} is not from its buffer, but {found:08x?}, \
                     in vertex {vertex} of instance {instance}"
                );
            }
        }
    }
    Ok(())
}
