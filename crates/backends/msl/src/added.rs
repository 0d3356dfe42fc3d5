//! The buffers that are no resources of the shader's own, and so have a slot to themselves.

use chiaro_ir::{Binding, Module};
use chiaro_lowering::requirements::Role;
use chiaro_lowering::{Modules, Options};

// A pass adds each of these as a uniform, so it needs a binding. The host sees only its slot.
const GROUP: u32 = u32::MAX;
pub(crate) const SIZE_TABLE: Binding = Binding::new(GROUP, 0);
pub(crate) const DEPTH_RANGE: Binding = Binding::new(GROUP, 1);
pub(crate) const ZERO: Binding = Binding::new(GROUP, 2);

/// The role of each uniform that this back end has added to a module, by its binding.
#[derive(Default)]
pub(crate) struct Added(pub(crate) Vec<(Binding, Role)>);

impl Added {
    pub(crate) fn role(&self, binding: Binding) -> Option<Role> {
        self.0.iter().find(|it| it.0 == binding).map(|it| it.1)
    }
}

/// Which resources lie in argument buffers, and where the slots of all others start.
pub(crate) struct Arguments {
    vertex_buffers: Vec<Binding>,
    /// The slot after that of the highest bind group, which all stages agree on.
    pub(crate) first_free_slot: u32,
}

impl Arguments {
    pub(crate) fn new(modules: Modules, shared: &Options) -> Self {
        let bindings = |module: &'_ Module| -> Vec<_> {
            module.globals().filter_map(|global| module[global].binding).collect()
        };
        let planes = shared.external_textures.iter().flat_map(|it| [it.plane_1, it.params]);
        let all = modules.iter().flat_map(bindings).chain(planes);
        let ends = all.map(|binding| shared.moved(binding).group.saturating_add(1));
        Self {
            vertex_buffers: shared.vertex_buffers().collect(),
            first_free_slot: ends.max().unwrap_or(0),
        }
    }

    pub(crate) fn holds(&self, binding: Binding) -> bool {
        binding.group != GROUP && !self.vertex_buffers.contains(&binding)
    }
}
