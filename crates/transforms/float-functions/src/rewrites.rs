//! Which rewrite an operation gets, and what each rewrite builds.

use chiaro_ir::{Builder, Builtin, Op, Scalar, Type, UnaryOp, Value};
use smallvec::SmallVec;

use crate::FloatFunctions;

const SIGN_BIT: u32 = 1 << 31;

/// A builtin function, or the one operator that may be rewritten.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Call(Builtin),
    Negate,
}

impl Operation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Call(function) => function.name(),
            Self::Negate => "negate",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Rewrite {
    UnpackSnorm,
    UnpackUnorm,
    /// The same operation in `f32`.
    Widen,
    /// The same operation on each component.
    ByComponent,
    MinOfMax,
    MaxOfMin,
    FlipSign,
    ClearSign,
    Length,
    Distance,
    Reflect,
    Trunc,
}

impl Rewrite {
    /// Whether it builds so much that a call in its place can save code.
    pub(crate) fn is_long(self) -> bool {
        !matches!(self, Self::MinOfMax | Self::Length | Self::Distance)
    }
}

impl FloatFunctions {
    /// The rewrite for an operation whose first argument has the type `ty`.
    #[expect(clippy::wildcard_enum_match_arm, reason = "any other function stays as it is")]
    pub(crate) fn choose(&self, operation: Operation, ty: Type) -> Option<Rewrite> {
        use Builtin::*;
        let is_half = ty.scalar() == Some(Scalar::F16);
        // An `f64` stays as it is, because its bits would need 64-bit integers.
        let on_sign_bit = |rewrite| match is_half {
            _ if !self.sign_bit => None,
            true => Some(Rewrite::Widen),
            false => (ty.scalar() == Some(Scalar::F32)).then_some(rewrite),
        };
        let Operation::Call(function) = operation else { return on_sign_bit(Rewrite::FlipSign) };
        Some(match function {
            Unpack2x16snorm if self.unpack_snorm => Rewrite::UnpackSnorm,
            Unpack2x16unorm if self.unpack_unorm => Rewrite::UnpackUnorm,
            _ if !ty.is_float() => return None,
            Abs => on_sign_bit(Rewrite::ClearSign)?,
            Tanh if self.half_tanh && is_half => Rewrite::Widen,
            Saturate if self.half_saturate && is_half && ty.is_vector() => Rewrite::MaxOfMin,
            Min | Max | Clamp | Saturate if self.by_component && ty.is_vector() => {
                Rewrite::ByComponent
            }
            Clamp if self.clamp => Rewrite::MinOfMax,
            Length if self.scalar_geometry && ty.is_scalar() => Rewrite::Length,
            Distance if self.scalar_geometry && ty.is_scalar() => Rewrite::Distance,
            Reflect if self.reflect && ty == Type::vector(Scalar::F32, 2) => Rewrite::Reflect,
            Trunc if self.trunc => Rewrite::Trunc,
            _ => return None,
        })
    }

    /// Builds an operation, rewritten if a switch asks for that. Each rewrite leads to a narrower
    /// type or a simpler function, so this ends after a few steps.
    fn operate(&self, b: &mut Builder, operation: Operation, args: &[Value]) -> Value {
        match (self.choose(operation, b.type_of(args[0])), operation) {
            (Some(rewrite), _) => self.build(b, rewrite, operation, args),
            (None, Operation::Call(function)) => b.builtin(function, args),
            (None, Operation::Negate) => b.unary(UnaryOp::Negate, args[0]),
        }
    }

    fn call(&self, b: &mut Builder, function: Builtin, args: &[Value]) -> Value {
        self.operate(b, Operation::Call(function), args)
    }

    pub(crate) fn build(
        &self,
        b: &mut Builder,
        rewrite: Rewrite,
        operation: Operation,
        args: &[Value],
    ) -> Value {
        use Builtin::*;
        let (e, ty) = (args[0], b.type_of(args[0]));
        let bits = ty.with_scalar(Scalar::U32);
        match rewrite {
            Rewrite::UnpackSnorm => {
                let ratio = fraction(b, signed_halves(b, e), i16::MAX);
                let lowest = b.number(b.type_of(ratio), -1);
                self.call(b, Max, &[ratio, lowest])
            }
            Rewrite::UnpackUnorm => {
                let halves = [b.and(e, b.u32(0xffff)), b.shr(e, b.u32(16))];
                fraction(b, b.construct(ty.with_width(2), &halves), u16::MAX)
            }
            Rewrite::Widen => {
                let wide = b.convert(ty.with_scalar(Scalar::F32), e);
                let result = self.operate(b, operation, &[wide]);
                b.convert(ty, result)
            }
            Rewrite::ByComponent => {
                let part = |at| {
                    let args: SmallVec<[_; 3]> =
                        args.iter().map(|&arg| component(b, arg, at)).collect();
                    self.operate(b, operation, &args)
                };
                let parts: SmallVec<[_; 4]> = (0..ty.width()).map(part).collect();
                b.construct(ty, &parts)
            }
            Rewrite::MinOfMax => {
                let raised = self.call(b, Max, &args[..2]);
                self.call(b, Min, &[raised, args[2]])
            }
            Rewrite::MaxOfMin => {
                let (zero, one) = (b.zero(ty), b.number(ty, 1));
                let lowered = self.call(b, Min, &[e, one]);
                let inside = self.call(b, Max, &[lowered, zero]);
                // In this order a NaN becomes 1, where a driver's own `saturate` gives 0.
                b.select(zero, inside, b.eq(e, e))
            }
            Rewrite::FlipSign => b.bitcast(ty, b.xor(b.bitcast(bits, e), b.number(bits, SIGN_BIT))),
            Rewrite::ClearSign => {
                b.bitcast(ty, b.and(b.bitcast(bits, e), b.number(bits, !SIGN_BIT)))
            }
            Rewrite::Length => self.call(b, Abs, &[e]),
            Rewrite::Distance => {
                let difference = b.sub(e, args[1]);
                self.call(b, Abs, &[difference])
            }
            Rewrite::Reflect => b.add(e, b.mul(b.mul(b.f32(-2.0), b.builtin(Dot, args)), args[1])),
            Rewrite::Trunc => {
                b.select(b.builtin(Floor, &[e]), b.builtin(Ceil, &[e]), b.lt(e, b.zero(ty)))
            }
        }
    }
}

/// The low and the high half of a word, each extended with its sign.
fn signed_halves(b: &Builder, word: Value) -> Value {
    let pair = Type::vector(Scalar::U32, 2);
    let at_top = b.construct(pair, &[b.shl(word, b.u32(16)), word]);
    b.shr(b.bitcast(pair.with_scalar(Scalar::I32), at_top), b.number(pair, 16))
}

/// A pair of integers as floats, divided by the integer that stands for 1.
fn fraction(b: &Builder, pair: Value, one: impl Into<f64>) -> Value {
    let ty = Type::vector(Scalar::F32, 2);
    b.div(b.convert(ty, pair), b.number(ty, one))
}

/// One component of a vector. If the vector was made from that scalar, nothing is built.
#[expect(clippy::wildcard_enum_match_arm, reason = "any vector can be taken apart")]
fn component(b: &mut Builder, vector: Value, at: u32) -> Value {
    let module = b.module();
    let width = module.type_of(vector).width() as usize;
    match module.op(vector) {
        Op::Splat(scalar) => scalar,
        Op::Construct(parts) if module.list(parts).len() == width => {
            module.list(parts)[at as usize]
        }
        _ => b.member(vector, at),
    }
}
