//! How warnings tell places, memory and invocations apart, and what they call them.

use std::fmt::Write;

use chiaro_ir::{Module, Span, Type, Value};

/// A place in the source, at which there is at most one warning of a kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Site {
    Source(Span),
    /// An instruction that has no span, as in SPIR-V without lines.
    Instruction(usize),
}

impl Site {
    pub(super) fn of(module: &Module, inst: Value) -> Self {
        let span = module.span(inst);
        if span.is_none() { Self::Instruction(inst.index()) } else { Self::Source(span) }
    }
}

/// One variable, or one resource of a binding array.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    pub(crate) variable: Value,
    pub(crate) element: u32,
}

impl Memory {
    pub(crate) fn name(self, module: &Module) -> String {
        let name = module.name_str(self.variable).unwrap_or("_");
        match module.types.binding_array_length(module.type_of(self.variable)) {
            Some(_) => format!("{name}[{}]", self.element),
            None => name.into(),
        }
    }
}

/// The way to the part of type `wanted` at a byte offset, such as `lights[2].color`. In a `buffer`,
/// which has no parts, it is the name alone.
pub(crate) fn path(module: &Module, memory: Memory, mut offset: usize, wanted: Type) -> String {
    let types = &module.types;
    let mut path = memory.name(module);
    let mut ty = types.resource(module.type_of(memory.variable)).pointee();
    while ty != wanted {
        if let Some(member) = types.members(ty).iter().rfind(|it| it.offset as usize <= offset) {
            let _ = write!(path, ".{}", &module.names[member.name]);
            (ty, offset) = (member.ty, offset - member.offset as usize);
        } else if let (Some(element), Some(stride @ 1..)) = (types.element(ty), types.stride(ty)) {
            let _ = write!(path, "[{}]", offset / stride as usize);
            (ty, offset) = (element, offset % stride as usize);
        } else {
            break;
        }
    }
    path
}

pub(super) fn triple([x, y, z]: [u32; 3]) -> String {
    format!("({x}, {y}, {z})")
}
