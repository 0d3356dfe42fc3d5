//! The options that do not depend on the target.

use std::collections::BTreeMap;

use chiaro_ir::{Binding, Module};
use chiaro_transform::setters;

use crate::{Format, Move, OverrideValue, Planes};

/// The options of every target. By default all entry points are kept, and every safety measure is on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Options {
    /// The entry point to compile. `None` is all of them.
    pub entry_point: Option<String>,
    /// The values of overrides, by name or by `@id` in decimal.
    pub overrides: BTreeMap<String, OverrideValue>,
    /// Keeps indices in range.
    pub bounds_checks: bool,
    /// Keeps texture coordinates, layers, levels and samples in range.
    pub texture_checks: bool,
    /// Makes every loop end.
    pub loop_guards: bool,
    /// Zeroes workgroup memory as a compute shader starts.
    pub zero_workgroup_memory: bool,
    /// The bindings of every external texture. If this is empty, each gets free ones in its own group.
    pub external_textures: Vec<Planes>,
    /// Where pixel local storage is kept.
    pub pixel_local: PixelLocalOptions,
    /// Moves resources to other bindings, after all other options have been applied.
    pub remap_bindings: Vec<Move>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            entry_point: None,
            overrides: BTreeMap::new(),
            bounds_checks: true,
            texture_checks: true,
            loop_guards: true,
            zero_workgroup_memory: true,
            external_textures: Vec::new(),
            pixel_local: PixelLocalOptions::default(),
            remap_bindings: Vec::new(),
        }
    }
}

setters!(Options {
    with_entry_point: entry_point: Option<String>,
    with_overrides: overrides: BTreeMap<String, OverrideValue>,
    with_bounds_checks: bounds_checks: bool,
    with_texture_checks: texture_checks: bool,
    with_loop_guards: loop_guards: bool,
    with_zero_workgroup_memory: zero_workgroup_memory: bool,
    with_external_textures: external_textures: Vec<Planes>,
    with_pixel_local: pixel_local: PixelLocalOptions,
    with_remap_bindings: remap_bindings: Vec<Move>,
});

impl Options {
    /// Sets one override, by name or by `@id`.
    #[must_use]
    pub fn with_override(
        mut self,
        key: impl Into<String>,
        value: impl Into<OverrideValue>,
    ) -> Self {
        self.overrides.insert(key.into(), value.into());
        self
    }

    /// The lowest bind group that neither the module nor these options name.
    pub fn free_group(&self, module: &Module) -> u32 {
        // Each binding takes one group at most, so one of the lowest is free.
        let named = 2 * (self.remap_bindings.len() + self.external_textures.len());
        let mut is_taken = vec![false; module.global_count() + named + 1];
        let bindings = module.globals().filter_map(|global| module[global].binding);
        bindings.chain(self.named_bindings()).for_each(|binding| {
            if let Some(it) = is_taken.get_mut(binding.group as usize) {
                *it = true;
            }
        });
        is_taken.iter().take_while(|&&it| it).count() as u32
    }

    pub(crate) fn named_bindings(&self) -> impl Iterator<Item = Binding> {
        let moved = self.remap_bindings.iter().map(|each| [each.from, each.to]);
        moved
            .chain(self.external_textures.iter().map(|planes| [planes.plane_1, planes.params]))
            .flatten()
    }
}

/// Where the members of a `pixel_local` variable are kept. They are counted from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PixelLocalOptions {
    /// For each member, the index of its attachment. If this is empty, they get the lowest that no output takes.
    pub attachments: BTreeMap<u32, u32>,
    /// For each member, its attachment's format. If this is empty, each gets that of its own type.
    pub formats: BTreeMap<u32, Format>,
    /// The bind group of the images, on targets that use them. `None` is the lowest free one.
    pub group: Option<u32>,
}

setters!(PixelLocalOptions {
    with_attachments: attachments: BTreeMap<u32, u32>,
    with_formats: formats: BTreeMap<u32, Format>,
    with_group: group: Option<u32>,
});
