//! The builtin functions that one invocation computes alone, but for atomics and those on textures.

use chiaro_eval::{Numbers, ViewLayout, compute};
use chiaro_ir::{Builtin, BuiltinClass, List, Literal, Type, Value};

use super::Invocation;
use crate::datum::{Datum, Pointer};
use crate::error::{Result, malformed};
use crate::layout;
use crate::options::Hazard;
use crate::shared::Shared;

impl Invocation<'_> {
    pub(super) fn builtin(
        &mut self,
        shared: &mut Shared,
        inst: Value,
        function: Builtin,
        list: List,
        ty: Type,
    ) -> Result<Option<Datum>> {
        let pipeline = self.pipeline;
        let types = &self.module.types;
        let args = self.module.list(list);
        Ok(Some(match function.class() {
            BuiltinClass::Math => {
                let args = args
                    .iter()
                    .map(|&arg| self.numbers(shared, arg))
                    .collect::<Result<Vec<_>>>()?;
                match args.first().and_then(|arg| compute::split(function, arg)) {
                    Some(members) => {
                        layout::assemble(types, ty, &members.map(|m| layout::encode(types, &m)))
                            .into()
                    }
                    None => {
                        self.accept(compute::builtin(function, &args, ty).ok_or_else(malformed)?)?
                    }
                }
            }
            BuiltinClass::Derivative => pipeline.datum_of(&Numbers::from_bits(ty, |_| 0)),
            BuiltinClass::Sample | BuiltinClass::Texture => {
                let args = self.module.texture_args(function, list).ok_or_else(malformed)?;
                pipeline.datum_of(&self.texture(shared, function, args, ty)?)
            }
            BuiltinClass::Atomic if pipeline.blind_exchanges.contains(&inst) => {
                self.atomic(shared, Builtin::AtomicStore, args, ty)?
            }
            BuiltinClass::Atomic => self.atomic(shared, function, args, ty)?,
            BuiltinClass::Buffer => self.buffer(shared, function, args, ty)?,
            BuiltinClass::Hint => self.get(shared, args[0])?,
            BuiltinClass::Interlock => return Ok(None),
            // These come with extensions that the interpreter lacks.
            BuiltinClass::RayQuery | BuiltinClass::RayHit | BuiltinClass::Mesh => {
                return Err(malformed());
            }
            // An invocation pauses at these, and its workgroup carries them out.
            BuiltinClass::Barrier | BuiltinClass::Subgroup => return Err(malformed()),
        }))
    }

    /// The lengths of arrays and buffers, and views of buffers.
    fn buffer(
        &mut self,
        shared: &mut Shared,
        function: Builtin,
        args: &[Value],
        ty: Type,
    ) -> Result<Datum> {
        let (&buffer, rest) = args.split_first().ok_or_else(malformed)?;
        let pointer = self.pointer(shared, buffer)?;
        let rest = rest.iter().map(|&arg| Ok(self.numbers(shared, arg)?.bits(0) as usize));
        let rest = rest.collect::<Result<Vec<_>>>()?;
        let Some(&offset) = rest.first() else {
            let length = if function == Builtin::ArrayLength {
                self.count(shared, buffer)?
            } else {
                pointer.room() as u32
            };
            return Ok(self.pipeline.datum_of(&Literal::U32(length).into()));
        };
        let layout = ViewLayout::of(&self.module.types, ty);
        // WGSL rounds the offset down to the alignment, and the size down to whole elements.
        let offset = offset & !(layout.align as usize - 1);
        let size = match (rest.get(1), layout.array) {
            (Some(&size), Some((start, stride))) => {
                size - size.saturating_sub(start as usize) % stride as usize
            }
            _ => pointer.room().saturating_sub(offset),
        };
        let is_valid = size >= layout.min_size as usize && offset + size <= pointer.room();
        if !is_valid {
            let what = format_args!(
                "a view of {size} bytes from {offset} on, in a buffer of {}",
                pointer.room()
            );
            self.pipeline.options.meet(Hazard::Index, what)?;
            self.watch_bounds(&mut shared.watch, || format!("{what}, is out of bounds"));
        }
        let offset = pointer.offset + offset;
        Ok(Datum::Pointer(Pointer {
            offset,
            end: if is_valid { offset + size } else { 0 },
            is_stray: pointer.is_stray || !is_valid,
            ..pointer
        }))
    }
}
