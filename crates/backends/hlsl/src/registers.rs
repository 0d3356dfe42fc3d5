//! The registers that each resource takes.
//!
//! A binding array takes a register for each element, which would run into the next bindings of its
//! group. So it has a register space of its own. That follows from its binding alone, so that stages
//! which are compiled apart agree on it.

use chiaro_ir::{AddressSpace, Binding, Contents, Diagnostic, Feature, Global, Module};
use chiaro_lowering::requirements::Kind;

use crate::Options;

/// The arrays of one group have this many spaces. Those of group 0 start at this number too.
const SPACES_IN_GROUP: u32 = 10_000;

/// Direct3D keeps the spaces from this one on for itself.
const FIRST_RESERVED_SPACE: u32 = 0xffff_fff0;

/// A kind of register. Each has numbers of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    ConstantBuffer,
    ShaderResource,
    UnorderedAccess,
    Sampler,
}

impl Class {
    pub(crate) const ALL: [Self; 4] =
        [Self::ConstantBuffer, Self::ShaderResource, Self::UnorderedAccess, Self::Sampler];

    #[expect(clippy::wildcard_enum_match_arm, reason = "whatever else is bound is only read")]
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::UniformBuffer | Kind::Constants => Self::ConstantBuffer,
            Kind::StorageBuffer | Kind::StorageTexture => Self::UnorderedAccess,
            Kind::Sampler => Self::Sampler,
            _ => Self::ShaderResource,
        }
    }

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::ConstantBuffer => "b",
            Self::ShaderResource => "t",
            Self::UnorderedAccess => "u",
            Self::Sampler => "s",
        }
    }
}

/// The places of the constant buffers that this back end adds.
#[derive(Clone, Copy)]
pub(crate) struct Added {
    pub(crate) draw_parameters: Option<Binding>,
    pub(crate) immediates: Binding,
}

impl Added {
    /// The binding of a resource, or the place of the immediate data.
    pub(crate) fn place_of(self, module: &Module, global: Global) -> Option<Binding> {
        let is_immediate = module.global_type(global).space() == Some(AddressSpace::Immediate);
        module[global].binding.or(is_immediate.then_some(self.immediates))
    }
}

/// Some registers of one class and space that follow one another.
pub(crate) struct Range {
    pub(crate) class: Class,
    /// The space and the first register.
    pub(crate) first: Binding,
    /// The register after the last.
    end: u64,
}

/// Where the first element of the binding array at `binding` goes.
pub(crate) fn of_array(options: &Options, binding: Binding) -> Binding {
    let chosen = options.binding_arrays.iter().find(|each| each.from == binding);
    chosen.map_or_else(
        || {
            let first = binding.group.saturating_add(1).saturating_mul(SPACES_IN_GROUP);
            Binding::new(first.saturating_add(binding.binding), 0)
        },
        |each| each.to,
    )
}

/// The registers of a resource at `binding`. An array without a size takes the rest of its space.
pub(crate) fn range(module: &Module, options: &Options, global: Global, binding: Binding) -> Range {
    let whole = module.global_type(global);
    let length = module.types.binding_array_length(whole);
    let class = Kind::of(module, whole).map_or(Class::ShaderResource, Class::of);
    let first = if length.is_some() { of_array(options, binding) } else { binding };
    let end = match length.map_or(Some(1), |length| length.fixed()) {
        Some(count) => u64::from(first.binding) + u64::from(count),
        None => 1 << 32,
    };
    Range { class, first, end }
}

/// Fails if a binding array has no room, or shares a register with a resource at another binding.
pub(crate) fn check(module: &Module, options: &Options, added: Added) -> Result<(), Diagnostic> {
    if !module.may_contain(Feature::Type(Contents::BINDING_ARRAY)) {
        return Ok(());
    }
    let placed = module.globals().filter_map(|global| {
        Some((global, range(module, options, global, added.place_of(module, global)?)))
    });
    let all: Vec<_> = placed.collect();
    let is_array = |global| module.types.binding_array_length(module.global_type(global)).is_some();
    for (array, own) in all.iter().filter(|(global, _)| is_array(*global)) {
        let overlaps = |(other, theirs): &&(Global, Range)| {
            module[*other].binding != module[*array].binding
                && (theirs.class, theirs.first.group) == (own.class, own.first.group)
                && u64::from(theirs.first.binding.max(own.first.binding)) < theirs.end.min(own.end)
        };
        let error = match all.iter().find(overlaps) {
            Some(&(other, _)) => Diagnostic::error(format!(
                "this binding array and `{}` share a register of space {} in HLSL",
                module.global_name(other),
                own.first.group
            )),
            None if own.first.group >= FIRST_RESERVED_SPACE || own.end > 1 << 32 => {
                Diagnostic::error("HLSL has no registers for this binding array")
            }
            None => continue,
        };
        let help = "choose its registers with the option `binding_arrays`";
        return Err(error.at(module.span(module[*array].value)).with_help(help));
    }
    Ok(())
}
