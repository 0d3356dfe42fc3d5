//! Exports, with which a vertex or fragment shader ends.

use std::collections::BTreeMap;

use chiaro_ir::{AddressSpace, BuiltinValue, Io, Slot, Value};
use chiaro_shader_args::{Generation, Name};

use super::code::{Operand, flag, int};
use super::{Printed, Printer};
use crate::exports::interface;
use crate::{PRIMITIVE_INDEX_PARAMETER, unsupported};

// The targets of an export. Those below `DEPTH` are the colour attachments.
const DEPTH: u32 = 8;
const NOTHING: u32 = 9;
const POSITION: u32 = 12;
const PARAMETER: u32 = 32;

/// For each target, what each channel is given.
type Channels = BTreeMap<u32, [Option<Operand>; 4]>;

/// Fills channels from `first` on, and runs over into the next target.
fn place(exports: &mut Channels, target: u32, first: u32, scalars: Vec<Operand>) {
    for (at, scalar) in (first..).zip(scalars) {
        exports.entry(target + at / 4).or_default()[at as usize % 4] = Some(scalar);
    }
}

impl Printer<'_> {
    fn outputs(&mut self) -> Vec<(Value, Io, Vec<Operand>)> {
        let module = self.module;
        interface(module, self.entry, AddressSpace::Output)
            .map(|(variable, io)| {
                let (value, ty) = (self.load(variable), module.type_of(variable).pointee());
                let scalars = match module.types.part_count(ty).filter(|_| !ty.is_vector()) {
                    Some(count) => {
                        (0..count).map(|at| self.code.part("float", &value, at)).collect()
                    }
                    None => self.code.components(&value),
                };
                (variable, io, scalars)
            })
            .collect()
    }

    /// Writes some exports. If `is_final`, the last of them tells the hardware that no more follow.
    fn export(
        &mut self,
        exports: impl Iterator<Item = (u32, [Option<Operand>; 4])>,
        is_final: bool,
    ) {
        let mut exports = exports.peekable();
        while let Some((target, channels)) = exports.next() {
            let mask =
                (0..).zip(&channels).map(|(at, channel)| u32::from(channel.is_some()) << at).sum();
            let values = channels.map(|channel| {
                channel.map_or(Operand::new("float", "poison"), |value| {
                    self.code.cast("bitcast", &value, "float")
                })
            });
            let is_done = is_final && exports.peek().is_none();
            // With this bit, a fragment's last export also says which lanes are still alive. Navi
            // 1x needs it on `POS0` too, or it skips that export when no lane is active, and then
            // hangs.
            let has_valid_mask = match target {
                POSITION => self.options.is_navi_1x(),
                _ => is_done && target < POSITION,
            };
            let flags = [flag(is_done), flag(has_valid_mask)];
            self.code.call(
                "void",
                "amdgcn.exp.f32",
                &[&[int(target), int(mask)], &values[..], &flags].concat(),
            );
        }
    }

    pub(super) fn export_vertex(&mut self) -> Printed {
        let (mut positions, mut parameters) = (Channels::new(), Channels::new());
        for (variable, io, scalars) in self.outputs() {
            match io.slot {
                Slot::Builtin(BuiltinValue::Position) => {
                    place(&mut positions, POSITION, 0, scalars)
                }
                Slot::Builtin(BuiltinValue::ClipDistances) => {
                    place(&mut positions, POSITION + 1, 0, scalars)
                }
                Slot::Location(location) if location < PRIMITIVE_INDEX_PARAMETER => {
                    place(&mut parameters, PARAMETER + location, 0, scalars)
                }
                Slot::Builtin(_) | Slot::Location(_) | Slot::Color(_) => {
                    return Err(unsupported(
                        self.module.span(variable),
                        &format!("a location past {}", PRIMITIVE_INDEX_PARAMETER - 1),
                    ));
                }
            }
        }
        if self.exports.primitive_index {
            place(
                &mut parameters,
                PARAMETER + PRIMITIVE_INDEX_PARAMETER,
                0,
                vec![self.arg(Name::VsPrimitiveId)],
            );
        }
        self.export(positions.into_iter(), true);
        self.export(parameters.into_iter(), false);
        Ok(())
    }

    pub(super) fn export_fragment(&mut self) -> Printed {
        let (mut depth, mut colors) = (Channels::new(), Channels::new());
        for (variable, io, scalars) in self.outputs() {
            let span = self.module.span(variable);
            if io.blend_src.is_some() && self.generation >= Generation::Gfx11 {
                return Err(unsupported(span, "`@blend_src` on GFX11"));
            }
            match (io.slot, self.exports.color_target(io)) {
                (Slot::Builtin(BuiltinValue::FragDepth), _) => place(&mut depth, DEPTH, 0, scalars),
                (Slot::Builtin(BuiltinValue::SampleMask), _) => {
                    place(&mut depth, DEPTH, 2, scalars)
                }
                (Slot::Builtin(builtin), _) => {
                    return Err(unsupported(span, &format!("`{builtin}`")));
                }
                (Slot::Location(location), Some(target)) if location < DEPTH => {
                    place(&mut colors, target, 0, scalars)
                }
                _ => {
                    return Err(unsupported(
                        span,
                        &format!("a colour attachment past {}", DEPTH - 1),
                    ));
                }
            }
        }
        // A fragment shader must export something. GFX11 has no target for nothing, so there it
        // exports a colour with no channels.
        if depth.is_empty() && colors.is_empty() {
            colors
                .entry(if self.generation >= Generation::Gfx11 { 0 } else { NOTHING })
                .or_default();
        }
        self.export(depth.into_iter().chain(colors), true);
        Ok(())
    }
}
