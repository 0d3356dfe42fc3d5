//! Whether the stages of a pipeline must pass on w, and at which location.

use chiaro_ir::{BuiltinValue, Function, Io, Module, Op, Stage, Value};
use chiaro_transform::Mark;

/// Every device has this many locations between two stages.
const LOCATIONS: u32 = 16;
const W: u32 = 3;

pub(crate) fn w_location<'m>(modules: impl Iterator<Item = &'m Module> + Clone) -> Option<u32> {
    let entries =
        || modules.clone().flat_map(|module| module.entry_points().map(move |it| (module, it)));
    let needs_w = |(module, entry): (&Module, Function)| {
        module.shades_samples(entry) && may_read_w(module, entry)
    };
    let has = |stage| entries().any(|(module, entry)| module[entry].stage() == Some(stage));
    if !entries().any(needs_w)
        || !has(Stage::Vertex)
        || has(Stage::Mesh)
        || modules.clone().any(|module| Mark::PIXEL_CENTER.is_on(module))
    {
        return None;
    }
    let varyings = entries().flat_map(|(module, entry)| module.varyings(entry));
    let taken: Vec<_> =
        varyings.map(|(at, port)| at..at.saturating_add(port.location_count())).collect();
    (0..LOCATIONS).find(|location| !taken.iter().any(|range| range.contains(location)))
}

/// False if a fragment shader only ever takes other components of its position.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other use may read it")]
fn may_read_w(module: &Module, entry: Function) -> bool {
    let is_position = |io: Option<Io>| io.and_then(Io::builtin) == Some(BuiltinValue::Position);
    let members = |value: Value| module.types.members(module.type_of(value));
    // The position, and the structs and variables that hold it.
    let mut holders = vec![false; module.value_count()];
    for param in &module[entry].params {
        holders[param.value.index()] =
            is_position(param.io) || members(param.value).iter().any(|it| is_position(it.io));
    }
    for &variable in module.interface(entry) {
        holders[variable.index()] =
            module.as_global(variable).is_some_and(|it| is_position(module[it].io));
    }
    module.descendants(module[entry].body).any(|inst| {
        let mut uses_holder = false;
        module.for_each_operand(inst, |operand| uses_holder |= holders[operand.index()]);
        let (reads, holds) = match module.op(inst) {
            _ if !uses_holder => (false, false),
            Op::Member { base, index } => match members(base).get(index as usize) {
                Some(member) => (false, is_position(member.io)),
                None => (index == W, false),
            },
            Op::Swizzle { swizzle, .. } => (swizzle.components().contains(&(W as u8)), false),
            Op::Let(_) | Op::Load(_) => (false, true),
            _ => (true, false),
        };
        holders[inst.index()] = holds;
        reads
    })
}
