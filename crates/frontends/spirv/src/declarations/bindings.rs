//! Which bindings are taken, and where the samplers go that share one with a texture.

use chiaro_diagnostic::Severity;
use chiaro_ir::{Binding, Diagnostic, Name, Value};
use rspirv::spirv::{Op, StorageClass};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Kind;
use crate::binary::{Id, Outline};
use crate::reader::Reader;
use crate::refusal::{Result, invalid};
use crate::uses::{Use, Uses};
use crate::{Options, SamplerMove};

/// How far above its texture a sampler goes. A fixed distance gives the same binding in each stage.
const SAMPLER_DISTANCE: u32 = 500;
/// WebGPU's default `maxBindingsPerBindGroup`.
const BINDING_LIMIT: u32 = 1000;

const RESOURCE_CLASSES: [u32; 3] = [
    StorageClass::UniformConstant as u32,
    StorageClass::Uniform as u32,
    StorageClass::StorageBuffer as u32,
];

/// The bindings that are taken.
pub(super) struct Bindings {
    /// With each, whether anything but a sampler is there.
    declared: FxHashMap<Binding, bool>,
    /// Where the samplers go, as far as that is decided.
    moves: FxHashMap<Binding, Binding>,
    targets: FxHashSet<Binding>,
    /// The variable of each binding that several storage buffers of the binary are views of, once it is made.
    pub(super) viewed: FxHashMap<Binding, Option<Value>>,
}

impl Bindings {
    pub(super) fn of(outline: &Outline, uses: &Uses, options: &Options) -> Self {
        let mut bindings = Self {
            declared: FxHashMap::with_capacity_and_hasher(7, Default::default()),
            moves: options.samplers.iter().map(|it| (it.from, it.to)).collect(),
            targets: options.samplers.iter().map(|it| it.to).collect(),
            viewed: FxHashMap::default(),
        };
        let mut buffers = SmallVec::<[Binding; 8]>::new();
        for inst in outline.declarations.iter().filter(|inst| inst.op == Op::Variable) {
            if let Ok([_, id]) = inst.first()
                && inst.operands.get(2).is_some_and(|&class| RESOURCE_CLASSES.contains(&class))
                && let Ok(binding) = binding_of(outline, id)
            {
                let resource = outline.pointee_of(id).and_then(|ty| resource_of(outline, ty));
                *bindings.declared.entry(binding).or_default() |=
                    !matches!(resource, Ok((_, Kind::Sampler, _)));
                if matches!(resource, Ok((_, Kind::Struct(_), None)))
                    && uses.of(outline, id).contains(Use::NAMED)
                {
                    buffers.push(binding);
                }
            }
        }
        // Entry points may each have their own buffer at one binding, so only a single one surely means views.
        if outline.entry_points.len() == 1 {
            buffers.sort_unstable();
            bindings.viewed.extend(
                buffers.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| (pair[0], None)),
            );
        }
        bindings
    }

    fn free_for_sampler(&self, from: Binding) -> Option<Binding> {
        let usual = from.binding.checked_add(SAMPLER_DISTANCE).filter(|&it| it < BINDING_LIMIT);
        let all = usual.into_iter().chain((0..BINDING_LIMIT).rev());
        all.map(|number| Binding::new(from.group, number))
            .find(|it| !self.declared.contains_key(it) && !self.targets.contains(it))
    }
}

pub(super) fn binding_of(outline: &Outline, variable: Id) -> Result<Binding> {
    let decorations = outline.decorations(variable);
    match (decorations.set, decorations.binding) {
        (Some(group), Some(binding)) => Ok(Binding::new(group, binding)),
        _ => Err(invalid("a resource lacks a descriptor set or a binding")),
    }
}

/// The type of one resource of a variable, and the length if the variable is an array of them.
pub(super) fn resource_of<'b>(
    outline: &Outline<'b>,
    ty: Id,
) -> Result<(Id, Kind<'b>, Option<Option<Id>>)> {
    match outline.kind(ty)? {
        Kind::Array { element, length } => Ok((element, outline.kind(element)?, Some(length))),
        kind => Ok((ty, kind, None)),
    }
}

impl Reader<'_> {
    /// Where a sampler goes. DXC may give one the binding of a texture, to make a combined one of the two.
    pub(super) fn sampler_binding(
        &mut self,
        name: Name,
        from: Binding,
        bindings: &mut Bindings,
    ) -> Result<Binding> {
        if bindings.declared.get(&from) != Some(&true) {
            return Ok(from);
        }
        let name = &self.module.names[name];
        let to = bindings.moves.get(&from).copied().or_else(|| bindings.free_for_sampler(from));
        let to = to.ok_or_else(|| Diagnostic::error(format!("no binding is free for `{name}`")))?;
        if bindings.declared.contains_key(&to) {
            return Err(Diagnostic::error(format!("`{name}` cannot go to {to}, which is taken")));
        }
        bindings.moves.insert(from, to);
        bindings.targets.insert(to);
        let remark = format!("the sampler of the texture at {from} is `{name}`, at {to}");
        self.remarks.push(Diagnostic::new(Severity::Info, remark));
        self.samplers.push(SamplerMove { from, to });
        Ok(to)
    }
}
