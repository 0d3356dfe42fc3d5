//! 8-bit integers, which the IR lacks.
//!
//! Compilers also use them just to pack and unpack a word: a conversion and a bitcast, one after the other.
//! Such a pair is read as one, at its second instruction. Any other use of the first one's result is refused.

use chiaro_ir::{Builtin, Type, Value};
use rspirv::spirv::Op;

use crate::binary::{Id, Inst};
use crate::reader::Reader;
use crate::refusal::{Result, unsupported};
use crate::values::{signed, unsigned};

impl Reader<'_> {
    fn is_of_bytes(&self, mut ty: Id) -> Result<bool> {
        if let Inst { op: Op::TypeVector, operands: &[_, component, _], .. } =
            self.outline.definition(ty)?
        {
            ty = component;
        }
        Ok(matches!(
            self.outline.definition(ty)?,
            Inst { op: Op::TypeInt, operands: [_, 8, _], .. }
        ))
    }

    /// Reads a bitcast or a conversion if it makes or takes bytes, and says whether it does.
    pub(super) fn byte_conversion(&mut self, inst: Inst) -> Result<bool> {
        let [ty, id, source] = inst.first()?;
        if self.is_of_bytes(ty)? {
            self.refuse_uses(id, inst.blame(unsupported("8-bit integers")))?;
            return Ok(true);
        }
        if !self.is_of_bytes(self.outline.type_of(source)?)? {
            return Ok(false);
        }
        let (ty, first) = (self.data_type(ty)?, self.outline.definition(source)?);
        if !matches!(first.op, Op::Bitcast | Op::SConvert | Op::UConvert) {
            return Err(unsupported("8-bit integers"));
        }
        let wide = self.value(first.first::<3>()?[2])?;
        let value = self.through_bytes([first.op, inst.op], wide, ty)?;
        self.define_as(id, value, ty).map(|()| true)
    }

    fn through_bytes(&mut self, ops: [Op; 2], wide: Value, ty: Type) -> Result<Value> {
        let is_signed = ops[1] == Op::SConvert;
        let extended = match ops {
            [Op::Bitcast, Op::Bitcast] => return self.bitcast_value(wide, ty),
            [_, Op::Bitcast] => {
                let components = self.count(wide)?;
                let word = self.builtin(Builtin::Pack4xU8, &[components])?;
                return self.bitcast_value(word, ty);
            }
            [Op::Bitcast, _] => {
                let word = self.bitcast_value(wide, Type::U32)?;
                let word = self.cast(word, Type::U32)?;
                self.builtin(
                    if is_signed { Builtin::Unpack4xI8 } else { Builtin::Unpack4xU8 },
                    &[word],
                )?
            }
            _ => {
                let words = self.count(wide)?;
                let words = if is_signed { self.signed(words)? } else { words };
                let (start, count) = (self.b().u32(0), self.b().u32(8));
                self.builtin(Builtin::ExtractBits, &[words, start, count])?
            }
        };
        self.checked_conversion(extended, if is_signed { signed(ty) } else { unsigned(ty) })
    }
}
