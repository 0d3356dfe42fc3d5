//! Stage inputs and outputs, whether they are parameters and results or variables.

use std::collections::BTreeMap;

use chiaro_ir::{Io, Literal, Slot, Type, Types};

use crate::layout;

/// The scalars of each input or output, in order. `@blend_src(1)` counts as location 1.
pub type Slots = BTreeMap<Slot, Vec<Literal>>;

/// What a vertex or fragment invocation gave.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outputs {
    /// The outputs of the entry point. There are none if it was discarded.
    pub slots: Slots,
    /// Whether the fragment ran a `discard`.
    pub discarded: bool,
}

/// The slot, type and offset of a bare input or output, or of each member of a struct of them.
fn fields(types: &Types, ty: Type, io: Option<Io>) -> impl Iterator<Item = (Slot, Type, usize)> {
    let members =
        types.members(ty).iter().map(|member| (member.io, member.ty, member.offset as usize));
    members.chain([(io, ty, 0)]).filter_map(|(io, ty, offset)| {
        io.map(|io| (if io.blend_src == Some(1) { Slot::Location(1) } else { io.slot }, ty, offset))
    })
}

/// The bytes of an input of type `ty`, filled from the slots that it names.
pub(crate) fn scatter(types: &Types, ty: Type, io: Option<Io>, inputs: &Slots) -> Vec<u8> {
    let mut bytes = vec![0; types.size(ty) as usize];
    for (slot, ty, start) in fields(types, ty, io) {
        let mut given = inputs.get(&slot).into_iter().flatten();
        layout::for_each_scalar(types, ty, start, &mut |scalar, offset| {
            let Some(&literal) = given.next() else { return };
            let converted = chiaro_eval::compute::convert(&literal.into(), scalar).value;
            layout::write_bits(&mut bytes, scalar, offset, converted.bits(0));
        });
    }
    bytes
}

/// Adds the scalars of an output of type `ty` to the slots that it names.
pub(crate) fn gather(types: &Types, ty: Type, io: Option<Io>, bytes: &[u8], outputs: &mut Slots) {
    for (slot, ty, start) in fields(types, ty, io) {
        let scalars = outputs.entry(slot).or_default();
        layout::for_each_scalar(types, ty, start, &mut |scalar, offset| {
            scalars.push(Literal::from_bits(scalar, layout::read_bits(bytes, scalar, offset)));
        });
    }
}
