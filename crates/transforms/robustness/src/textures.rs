//! The checks of texture functions. Those that take a sampler need none.

use chiaro_ir::{Builtin, List, Module, Op, TextureArgs, Value};

use crate::{below, unsigned};

pub(crate) const CHECKED: [Builtin; 3] =
    [Builtin::TextureLoad, Builtin::TextureStore, Builtin::TextureDimensions];

pub(crate) fn check(module: &mut Module, inst: Value, function: Builtin, args: List) {
    match module.texture_args(function, args) {
        Some(args) if function.writes_texture() => drop_if_outside(module, inst, &args),
        Some(args) => clamp(module, inst, function, args),
        None => {}
    }
}

fn clamp(module: &mut Module, inst: Value, function: Builtin, mut args: TextureArgs) {
    let texture = args.texture;
    for (slot, count) in [
        (&mut args.level, Builtin::TextureNumLevels),
        (&mut args.array_index, Builtin::TextureNumLayers),
        (&mut args.sample_index, Builtin::TextureNumSamples),
    ] {
        if let Some(value) = slot.filter(|&value| !module.is_zero(value)) {
            let b = module.before(inst);
            *slot = Some(below(&b, value, b.builtin(count, &[texture])));
        }
    }
    if let Some(coords) = args.coords.filter(|&coords| !module.is_zero(coords)) {
        let b = module.before(inst);
        let size = match args.level {
            Some(level) => b.builtin(Builtin::TextureDimensions, &[texture, level]),
            None => b.builtin(Builtin::TextureDimensions, &[texture]),
        };
        args.coords = Some(below(&b, coords, size));
    }
    let args = module.new_list(&args.values().collect::<Vec<_>>());
    module.set_op(inst, Op::Builtin { function, args });
}

/// Skips a write that is outside its texture. WGSL would allow a clamp too, but then the spare
/// invocations of a dispatch that is rounded up to whole workgroups would overwrite the edge.
fn drop_if_outside(module: &mut Module, inst: Value, args: &TextureArgs) {
    let Some(coords) = args.coords else { return };
    let mut b = module.before(inst);
    let is_below = |value, count| b.lt(unsigned(&b, value), b.builtin(count, &[args.texture]));
    let mut inside = is_below(coords, Builtin::TextureDimensions);
    if b.type_of(inside).is_vector() {
        inside = b.builtin(Builtin::All, &[inside]);
    }
    if let Some(layer) = args.array_index {
        inside = b.and(inside, is_below(layer, Builtin::TextureNumLayers));
    }
    let guard = b.if_then(inside, |_| {});
    if let Op::If { accept, .. } = module.op(guard) {
        module.move_to_end(inst, accept);
    }
}
