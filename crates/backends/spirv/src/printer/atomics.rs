//! Atomic operations on memory and on texels.

use chiaro_ir::{AddressSpace, Builtin, Builtin::*, List, Scalar, TextureArgs, Type, Value};
use spirv::{Capability, MemorySemantics, Op, Scope, StorageClass};

use super::expressions::by_scalar;
use super::{Id, Ids, NO_RESULT, Printer};

impl Printer<'_> {
    pub(super) fn atomic(&mut self, function: Builtin, ty: Type, args: List) -> Option<Id> {
        let args: &[Value] = self.module.list(args);
        let number = args.get(1).map_or(ty, |&value| self.module.type_of(value));
        let op = self.atomic_opcode(function, number)?;
        let in_buffer = self.module.type_of(args[0]).space() == Some(AddressSpace::Storage);
        let scope = if in_buffer { Scope::Device } else { Scope::Workgroup };
        let relaxed = self.u32(MemorySemantics::RELAXED.bits());
        let mut operands =
            Ids::from_slice(&[self.address(args[0]), self.u32(scope as u32), relaxed]);
        match *args {
            [_, expected, value] => {
                let (new, expected) = (self.id(value), self.id(expected));
                operands.extend([relaxed, new, expected]);
                let old = self.emit(op, number, &operands);
                let exchanged = self.emit(Op::IEqual, Type::BOOL, &[old, expected]);
                return Some(self.emit(Op::CompositeConstruct, ty, &[old, exchanged]));
            }
            // SPIR-V can only add floats.
            [_, value] if function == AtomicSub && number.is_float() => {
                operands.push(self.apply(Op::FNegate, number, &[value]));
            }
            _ => operands.extend(self.ids(&args[1..])),
        }
        if function == AtomicStore {
            self.out.body.push(op, &operands);
            return Some(NO_RESULT);
        }
        Some(self.emit(op, ty, &operands))
    }

    pub(super) fn texture_atomic(&mut self, function: Builtin, args: &TextureArgs) -> Option<Id> {
        let (value, number) = (args.value?, Type::of(args.ty.scalar()));
        let op = self.atomic_opcode(function, number)?;
        let place = [
            self.address(args.texture),
            self.coordinates(args.coords?, args.array_index),
            self.u32(0),
        ];
        let pointee = self.ty(number);
        let pointer = self.pointer(StorageClass::Image, pointee);
        let texel = self.emit_typed(Op::ImageTexelPointer, pointer, &place);
        self.mark_as(texel, args.texture);
        let (scope, relaxed) =
            (self.u32(Scope::Device as u32), self.u32(MemorySemantics::RELAXED.bits()));
        let operands = [texel, scope, relaxed, self.id(value)];
        self.emit(op, number, &operands);
        Some(NO_RESULT)
    }

    /// The instruction for a function on this type. The capability that it needs is declared.
    #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
    fn atomic_opcode(&mut self, function: Builtin, number: Type) -> Option<Op> {
        if matches!(number.scalar(), Some(Scalar::I64 | Scalar::U64)) {
            self.need(Capability::Int64Atomics);
        }
        let by_sign = |signed, unsigned| by_scalar(number, None, Some(signed), Some(unsigned));
        Some(match function {
            AtomicLoad => Op::AtomicLoad,
            AtomicStore => Op::AtomicStore,
            AtomicExchange => Op::AtomicExchange,
            AtomicCompareExchangeWeak => Op::AtomicCompareExchange,
            AtomicAdd | AtomicSub if number.is_float() => {
                self.need(Capability::AtomicFloat32AddEXT);
                Op::AtomicFAddEXT
            }
            AtomicAdd | TextureAtomicAdd => Op::AtomicIAdd,
            AtomicSub => Op::AtomicISub,
            AtomicMax | TextureAtomicMax => by_sign(Op::AtomicSMax, Op::AtomicUMax)?,
            AtomicMin | TextureAtomicMin => by_sign(Op::AtomicSMin, Op::AtomicUMin)?,
            AtomicAnd | TextureAtomicAnd => Op::AtomicAnd,
            AtomicOr | TextureAtomicOr => Op::AtomicOr,
            AtomicXor | TextureAtomicXor => Op::AtomicXor,
            _ => return None,
        })
    }
}
