//! Checks the slots of a pair. The stages of a pipeline share their slots, so no two resources may
//! have the same one.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use chiaro::Output;
use chiaro_lowering::requirements::{Kind, Resource};

/// The resources that the pair's own entry points report.
fn resources(outputs: &[Output; 2]) -> impl Iterator<Item = (&Output, &Resource)> {
    outputs.iter().flat_map(|output| {
        let entries = output.requirements().entry_points.iter();
        entries.flat_map(|entry| &entry.resources).map(move |resource| (output, resource))
    })
}

/// Names the set of slots that a resource of this kind is numbered in, on the output's target.
fn table(output: &Output, kind: Kind) -> &'static str {
    use Kind::*;
    match (output, kind) {
        (_, ColorAttachment) => "attachment",
        (Output::Glsl(_), UniformBuffer) => "uniform buffer",
        (Output::Glsl(_), StorageBuffer | ReadOnlyStorageBuffer) => "storage buffer",
        (Output::Glsl(_), StorageTexture | ReadOnlyStorageTexture) => "image unit",
        (Output::Glsl(_), Texture) => "texture unit",
        (Output::Hlsl(_), UniformBuffer) => "register b",
        (Output::Hlsl(_), Texture | ReadOnlyStorageBuffer | ReadOnlyStorageTexture) => "register t",
        (Output::Hlsl(_), StorageBuffer | StorageTexture) => "register u",
        (Output::Glsl(_) | Output::Hlsl(_), Sampler) => "sampler",
        _ => "binding",
    }
}

/// Fails if the outputs report two things to bind at one slot.
pub(super) fn are_distinct(outputs: &[Output; 2]) -> Result<()> {
    let mut owners = BTreeMap::new();
    for (output, resource) in resources(outputs) {
        let (Some(slot), table) = (resource.slot, table(output, resource.kind)) else { continue };
        let own = (resource.role, resource.binding, resource.attachment);
        let owner = *owners.entry((table, resource.space, slot)).or_insert(own);
        ensure!(owner == own, "two resources share {table} {slot}: {owner:?} and {own:?}");
    }
    Ok(())
}

/// Fails unless each `binding` in the text of a GLSL output is declared only once, and is reported
/// in its requirements.
pub(super) fn are_reported(output: &Output) -> Result<()> {
    let entries = output.requirements().entry_points.iter();
    let mut reported: BTreeSet<_> = entries
        .flat_map(|entry| &entry.resources)
        .filter_map(|resource| Some((table(output, resource.kind), resource.slot?)))
        .collect();
    for line in output.text().unwrap_or_default().lines() {
        let Some((_, rest)) = line.split_once("binding = ") else { continue };
        let slot: u32 = rest.split([',', ')']).next().unwrap_or_default().parse()?;
        let declared = rest.rsplit_once(' ').map_or(rest, |(ty, _name)| ty);
        let table = match () {
            () if declared.contains(" buffer ") => "storage buffer",
            () if line.ends_with('{') => "uniform buffer",
            () if declared.contains("sampler") => "texture unit",
            () => "image unit",
        };
        ensure!(reported.remove(&(table, slot)), "no resource of its own is reported for `{line}`");
    }
    Ok(())
}
