//! Where the resources go that the shared passes add.
//!
//! The stages of a pipeline may be compiled separately, and from different files. A binding that is
//! free in one file may then be taken in the other. So, unless both stages are known, the defaults
//! lie beyond the bindings that WebGPU allows a shader.

use std::borrow::Cow;
use std::collections::BTreeSet;

use chiaro_ir::{AddressSpace, Binding, Contents, Diagnostic, Feature, Module, Stage};

use crate::{Options, Planes};

/// By WebGPU's default limits every binding is below this, so added ones start here.
const FIRST_ADDED_BINDING: u32 = 1000;

/// By WebGPU's default limits every bind group is below this, so added ones start here.
const FIRST_ADDED_GROUP: u32 = 4;

/// Which bindings a target can have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingRange {
    /// Any number will do.
    #[default]
    Any,
    /// Bindings become slots, of which there are few, so added ones must be as low as possible.
    Low,
}

/// The modules that a back end knows of: the one that it compiles and, if that is a stage of a
/// pipeline, the one with the other stage.
#[derive(Clone, Copy, Debug)]
pub struct Modules<'m> {
    own: &'m Module,
    partner: Option<&'m Module>,
}

impl<'m> Modules<'m> {
    /// Verifies `partner`. The caller must have verified `own`.
    pub fn new(own: &'m Module, partner: Option<&'m Module>) -> Result<Self, Diagnostic> {
        partner.map(Module::verify_if_edited).transpose()?;
        Ok(Self { own, partner })
    }

    /// The one or two modules.
    pub fn iter(self) -> impl Iterator<Item = &'m Module> {
        [self.own].into_iter().chain(self.partner)
    }
}

impl Options {
    /// Returns these options, completed with a binding or group for every resource that the shared
    /// passes add to any of `modules`.
    #[doc(hidden)]
    pub fn placed(&self, modules: Modules, range: BindingRange) -> Cow<'_, Self> {
        let holds = |feature| modules.iter().any(|module| module.may_contain(feature));
        let mut options = Cow::Borrowed(self);
        if self.external_textures.is_empty() && holds(Feature::Type(Contents::EXTERNAL_TEXTURE)) {
            options.to_mut().external_textures = self.planes(modules, range);
        }
        if self.pixel_local.group.is_none() && holds(Feature::Space(AddressSpace::PixelLocal)) {
            options.to_mut().pixel_local.group = Some(self.fragment_group(modules));
        }
        options
    }

    /// The bind group for the resources that are added to a fragment shader. If the vertex shader
    /// is among `modules`, it is the lowest free group. Otherwise it lies beyond WebGPU's default
    /// limit, where no vertex shader can have taken it.
    #[doc(hidden)]
    pub fn fragment_group(&self, modules: Modules) -> u32 {
        let has_vertex_shader =
            modules.iter().any(|module| module.entry_points_of(Stage::Vertex).next().is_some());
        self.free_group(modules, if has_vertex_shader { 0 } else { FIRST_ADDED_GROUP })
    }

    /// The lowest bind group from `first` on that neither the modules nor these options name.
    #[doc(hidden)]
    pub fn free_group(&self, modules: Modules, first: u32) -> u32 {
        let groups = self.bindings(modules).map(|binding| binding.group);
        let taken: BTreeSet<u32> = groups.filter(|&group| group >= first).collect();
        (first..).find(|group| !taken.contains(group)).unwrap_or(first)
    }

    /// Where a binding is after [`remap_bindings`](Self::remap_bindings).
    pub fn moved(&self, binding: Binding) -> Binding {
        self.remap_bindings.iter().find(|each| each.from == binding).map_or(binding, |each| each.to)
    }

    /// The final binding of each vertex buffer that is pulled.
    #[doc(hidden)]
    pub fn vertex_buffers(&self) -> impl Iterator<Item = Binding> {
        self.vertex_pulling.bindings().map(|binding| self.moved(binding))
    }

    /// Where an external texture's bindings are after [`remap_bindings`](Self::remap_bindings).
    pub fn moved_planes(&self, planes: Planes) -> Planes {
        Planes {
            texture: self.moved(planes.texture),
            plane_1: self.moved(planes.plane_1),
            params: self.moved(planes.params),
        }
    }

    /// Free bindings for the second plane and the parameters of each external texture.
    fn planes(&self, modules: Modules, range: BindingRange) -> Vec<Planes> {
        let externals = modules.iter().flat_map(|module| {
            let is_external = |ty| module.types.contains(ty, Contents::EXTERNAL_TEXTURE);
            let globals = module.globals().filter(move |&it| is_external(module.global_type(it)));
            globals.filter_map(|global| module[global].binding)
        });
        let mut taken: BTreeSet<Binding> = self.bindings(modules).collect();
        let mut last: Option<Binding> = None;
        let mut take = |texture: Binding| {
            let first = match range {
                BindingRange::Any => {
                    texture.binding.wrapping_mul(2).wrapping_add(FIRST_ADDED_BINDING)
                }
                BindingRange::Low => 0,
            };
            // The textures come in order, so the search can resume at the last binding that was
            // given out: any earlier candidate is already taken.
            let searched = last.filter(|it| it.group == texture.group).map_or(0, |it| it.binding);
            let mut binding = Binding::new(texture.group, first.max(searched));
            while !taken.insert(binding) {
                binding.binding = binding.binding.wrapping_add(1);
            }
            *last.insert(binding)
        };
        let planes = |texture| Planes { texture, plane_1: take(texture), params: take(texture) };
        externals.collect::<BTreeSet<_>>().into_iter().map(planes).collect()
    }

    /// Every binding that the modules or these options name.
    fn bindings(&self, modules: Modules) -> impl Iterator<Item = Binding> {
        let declared = modules
            .iter()
            .flat_map(|module| module.globals().filter_map(|global| module[global].binding));
        let moved = self.remap_bindings.iter().map(|each| [each.from, each.to]);
        let planes = self.external_textures.iter().map(|planes| [planes.plane_1, planes.params]);
        declared.chain(moved.chain(planes).flatten()).chain(self.vertex_pulling.bindings())
    }
}
