//! The resources of the vertex and fragment shaders that may be drawn together, gathered before any
//! of them is lowered. A target without bind groups uses this to number its slots once for all
//! stages.

use std::collections::{BTreeMap, BTreeSet};

use chiaro_ir::{Binding, CallGraph, Module, ResourceUses, Stage, Value};

use crate::requirements::Kind;
use crate::{Modules, Options, Planes};

/// What the vertex and fragment shaders of some modules will use, at the final bindings.
#[derive(Debug, Default)]
pub struct Program {
    /// The resources, sorted by binding. One binding may appear with several kinds, from different
    /// entry points.
    resources: Vec<(Binding, Kind)>,
    /// The length of each binding array, where that is known before lowering.
    counts: BTreeMap<Binding, u32>,
    /// Whether any of the shaders uses immediate data.
    pub has_immediates: bool,
    /// Each pair of a texture and a sampler that samples it. A texture that is used without a
    /// sampler is also paired with `None`. Storage textures are left out.
    pub textures: BTreeSet<(Binding, Option<Binding>)>,
    /// The textures of which some shader [uses](ResourceUses::uses_levels) a mip level other than
    /// the first.
    pub textures_with_levels: BTreeSet<Binding>,
    /// Whether there is just one shader of each stage, so that all of these resources are
    /// bound at the same time.
    pub is_one_pair: bool,
}

impl Program {
    /// Gathers the resources, or returns `None` unless `modules` have both a vertex or mesh shader and
    /// a fragment or task shader. `options` must have been [placed](Options::placed).
    pub fn of(modules: Modules, options: &Options) -> Option<Self> {
        let count = |stage| -> usize {
            modules.iter().map(|module| module.entry_points_of(stage).count()).sum()
        };
        let vertices = count(Stage::Vertex) + count(Stage::Mesh);
        let others = count(Stage::Fragment).max(count(Stage::Task));
        if vertices == 0 || others == 0 {
            return None;
        }
        let mut program = Self { is_one_pair: [vertices, others] == [1, 1], ..Self::default() };
        let planes = options.external_textures.iter().map(|planes| (planes.texture, *planes));
        let planes = planes.collect();
        modules.iter().for_each(|module| program.add(module, options, &planes));
        program
            .resources
            .extend(options.vertex_buffers().map(|at| (at, Kind::ReadOnlyStorageBuffer)));
        program.resources.sort_by_key(|&(binding, kind)| (binding, kind as u8));
        program.resources.dedup();
        Some(program)
    }

    /// The bindings of the wanted kinds, in order. A binding with several such kinds is repeated.
    pub fn bindings(&self, is_wanted: impl Fn(Kind) -> bool) -> impl Iterator<Item = Binding> {
        self.resources.iter().filter(move |&&(_, kind)| is_wanted(kind)).map(|&(at, _)| at)
    }

    /// The same for a target that takes each binding array as one buffer.
    #[must_use]
    pub fn with_arrays_as_buffers(mut self) -> Self {
        let arrays = std::mem::take(&mut self.counts);
        let resources = self.resources.iter_mut().filter(|(at, _)| arrays.contains_key(at));
        resources.for_each(|(_, kind)| *kind = Kind::ReadOnlyStorageBuffer);
        self
    }

    /// The same with only the resources that are `wanted`.
    #[must_use]
    pub fn with_only(mut self, is_wanted: impl Fn(Binding) -> bool) -> Self {
        self.resources.retain(|&(at, _)| is_wanted(at));
        self
    }

    /// How many resources are at a binding: the length of a binding array if that is known, and
    /// else 1.
    pub fn count(&self, binding: Binding) -> u32 {
        self.counts.get(&binding).copied().unwrap_or(1)
    }

    fn add(&mut self, module: &Module, options: &Options, planes: &BTreeMap<Binding, Planes>) {
        let graph = CallGraph::new(module);
        let drawing = || module.entry_points().filter(|&it| module[it].stage().is_some_and(draws));
        let globals = graph.reachable(drawing()).into_iter().flat_map(|it| graph.globals(it));
        for &global in globals {
            if let Some(length) = module.types.binding_array_length(module.global_type(global))
                && let Some(binding) = module[global].binding
            {
                let count = self.counts.entry(options.moved(binding)).or_insert(1);
                let given = options.binding_array_sizes.iter().find(|it| it.binding == binding);
                *count = length.fixed().or(given.map(|it| it.size)).unwrap_or(1).max(*count);
            }
            let mut add = |binding, kind| self.resources.push((options.moved(binding), kind));
            match (Kind::of(module, module.global_type(global)), module[global].binding) {
                (Some(Kind::Constants), _) => self.has_immediates = true,
                (Some(Kind::ExternalTexture), Some(binding)) => {
                    add(binding, Kind::Texture);
                    if let Some(planes) = planes.get(&binding) {
                        add(planes.plane_1, Kind::Texture);
                        add(planes.params, Kind::UniformBuffer);
                    }
                }
                (Some(kind), Some(binding)) => add(binding, kind),
                _ => {}
            }
        }
        let uses = ResourceUses::new(module, &graph);
        let binding = |value: Value| module[module.as_global(value)?].binding;
        let used = drawing().flat_map(|entry| uses.textures(entry).map(move |it| (entry, it)));
        for (entry, (texture, sampler)) in used {
            let Some(own) = binding(texture) else { continue };
            if uses.uses_levels(entry, texture) {
                self.textures_with_levels.insert(options.moved(own));
            }
            let bindings = match Kind::of(module, module.type_of(texture)) {
                Some(Kind::Texture) => [Some(own), None],
                Some(Kind::ExternalTexture) => [Some(own), planes.get(&own).map(|it| it.plane_1)],
                _ => continue,
            };
            let sampler = sampler.and_then(binding).map(|it| options.moved(it));
            self.textures
                .extend(bindings.into_iter().flatten().map(|it| (options.moved(it), sampler)));
        }
    }
}

fn draws(stage: Stage) -> bool {
    match stage {
        Stage::Vertex | Stage::Task | Stage::Mesh | Stage::Fragment => true,
        Stage::Compute => false,
    }
}
