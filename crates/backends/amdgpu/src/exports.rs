//! What a stage hands on to the next, where that does not follow from each output alone.

use chiaro_ir::{AddressSpace, Function, Io, Module, Slot, Stage, Value};

#[derive(Default)]
pub(crate) struct Exports {
    /// The location and blend source of each colour export. The hardware numbers them without gaps.
    pub(crate) colors: Vec<(u32, u32)>,
    /// Whether a fragment shader exports its depth or its sample mask.
    pub(crate) depth: bool,
    pub(crate) primitive_index: bool,
}

impl Exports {
    /// Finds the exports of a lowered entry point.
    pub(crate) fn of(module: &Module, entry: Function, wants_primitive_index: bool) -> Self {
        let mut exports = Self::default();
        match module[entry].stage() {
            Some(Stage::Vertex) => exports.primitive_index = wants_primitive_index,
            Some(Stage::Fragment) => {
                for (_, io) in interface(module, entry, AddressSpace::Output) {
                    exports.colors.extend(color(io));
                    exports.depth |= io.builtin().is_some();
                }
                exports.colors.sort_unstable();
            }
            Some(Stage::Compute | Stage::Task | Stage::Mesh) | None => {}
        }
        exports
    }

    /// The number of the render target (`MRT`) of a fragment output, if that is a colour.
    pub(crate) fn color_target(&self, io: Io) -> Option<u32> {
        self.colors.binary_search(&color(io)?).ok().map(|at| at as u32)
    }

    /// A fragment shader must export something, so one with no outputs exports an empty colour.
    pub(crate) fn has_color(&self) -> bool {
        !self.colors.is_empty() || !self.depth
    }
}

fn color(io: Io) -> Option<(u32, u32)> {
    let Slot::Location(location) = io.slot else { return None };
    Some((location, io.blend_src.map_or(0, u32::from)))
}

/// The variables that hold an entry point's inputs or its outputs, once those are lowered.
pub(crate) fn interface(
    module: &Module,
    entry: Function,
    space: AddressSpace,
) -> impl Iterator<Item = (Value, Io)> {
    let variables = module[entry].entry_point.iter().flat_map(|entry| &entry.interface);
    variables
        .filter(move |&&variable| module.type_of(variable).space() == Some(space))
        .filter_map(|&variable| Some((variable, module[module.as_global(variable)?].io?)))
}
