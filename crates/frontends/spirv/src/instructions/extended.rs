//! `OpExtInst`, and all of `GLSL.std.450`.

use chiaro_ir::{Builtin, Scalar, Type, Value};
use rspirv::spirv::GlslStd450Op as Glsl;

use super::arithmetic::Reading;
use super::formulas;
use crate::binary::{Inst, first, split};
use crate::reader::Reader;
use crate::refusal::{Result, decode, invalid, require, unsupported};
use crate::values::Values;

/// The builtin function with the same arguments and meaning.
fn same_builtin(op: Glsl) -> Option<(Builtin, Reading)> {
    use {Builtin::*, Reading::*};
    let function = match op {
        Glsl::SAbs => return Some((Abs, Signed)),
        Glsl::SSign => return Some((Sign, Signed)),
        Glsl::SMin => return Some((Min, Signed)),
        Glsl::SMax => return Some((Max, Signed)),
        Glsl::SClamp => return Some((Clamp, Signed)),
        Glsl::FindSMsb => return Some((FirstLeadingBit, Signed)),
        Glsl::UMin => return Some((Min, Unsigned)),
        Glsl::UMax => return Some((Max, Unsigned)),
        Glsl::UClamp => return Some((Clamp, Unsigned)),
        Glsl::FindUMsb => return Some((FirstLeadingBit, Unsigned)),
        Glsl::UnpackSnorm2x16 => return Some((Unpack2x16snorm, Unsigned)),
        Glsl::UnpackUnorm2x16 => return Some((Unpack2x16unorm, Unsigned)),
        Glsl::UnpackHalf2x16 => return Some((Unpack2x16float, Unsigned)),
        Glsl::UnpackSnorm4x8 => return Some((Unpack4x8snorm, Unsigned)),
        Glsl::UnpackUnorm4x8 => return Some((Unpack4x8unorm, Unsigned)),
        Glsl::Round | Glsl::RoundEven => Round,
        Glsl::Trunc => Trunc,
        Glsl::FAbs => Abs,
        Glsl::FSign => Sign,
        Glsl::Floor => Floor,
        Glsl::Ceil => Ceil,
        Glsl::Fract => Fract,
        Glsl::Radians => Radians,
        Glsl::Degrees => Degrees,
        Glsl::Sin => Sin,
        Glsl::Cos => Cos,
        Glsl::Tan => Tan,
        Glsl::Asin => Asin,
        Glsl::Acos => Acos,
        Glsl::Atan => Atan,
        Glsl::Sinh => Sinh,
        Glsl::Cosh => Cosh,
        Glsl::Tanh => Tanh,
        Glsl::Asinh => Asinh,
        Glsl::Acosh => Acosh,
        Glsl::Atanh => Atanh,
        Glsl::Atan2 => Atan2,
        Glsl::Pow => Pow,
        Glsl::Exp => Exp,
        Glsl::Log => Log,
        Glsl::Exp2 => Exp2,
        Glsl::Log2 => Log2,
        Glsl::Sqrt => Sqrt,
        Glsl::InverseSqrt => InverseSqrt,
        Glsl::Determinant => Determinant,
        // The IR, too, gives the other operand if one is a NaN.
        Glsl::FMin | Glsl::NMin => Min,
        Glsl::FMax | Glsl::NMax => Max,
        Glsl::FClamp | Glsl::NClamp => Clamp,
        Glsl::FMix => Mix,
        Glsl::Step => Step,
        Glsl::SmoothStep => Smoothstep,
        Glsl::Fma => Fma,
        Glsl::PackSnorm4x8 => Pack4x8snorm,
        Glsl::PackUnorm4x8 => Pack4x8unorm,
        Glsl::PackSnorm2x16 => Pack2x16snorm,
        Glsl::PackUnorm2x16 => Pack2x16unorm,
        Glsl::PackHalf2x16 => Pack2x16float,
        Glsl::Length => Length,
        Glsl::Distance => Distance,
        Glsl::Cross => Cross,
        Glsl::Normalize => Normalize,
        Glsl::FaceForward => FaceForward,
        Glsl::Reflect => Reflect,
        Glsl::Refract => Refract,
        Glsl::FindILsb => FirstTrailingBit,
        _ => return None,
    };
    Some((function, AsIs))
}

impl Reader<'_> {
    pub(super) fn extended_instruction(&mut self, inst: Inst) -> Result {
        let ([ty, id, set, number], operands) = split(inst.operands)?;
        if self.outline.is_glsl(set) {
            let (op, ty) =
                (decode(Glsl::from_u32, number, "GLSL instruction")?, self.data_type(ty)?);
            let value = self.glsl(op, ty, operands)?;
            return self.define_as(id, value, ty);
        }
        match &*self.outline.set_name(set)? {
            "NonSemantic.DebugPrintf" => self.print(operands),
            // By definition, a shader means the same without these.
            set if set.starts_with("NonSemantic.") => Ok(()),
            set => Err(unsupported(format_args!("the instruction set `{set}`"))),
        }
    }

    fn glsl(&mut self, op: Glsl, ty: Type, operands: &[u32]) -> Result<Value> {
        if let Some((function, reading)) = same_builtin(op) {
            let mut args = self.all_values(operands)?;
            self.reinterpret(reading, &mut args)?;
            return self.math(function, ty, args);
        }
        match op {
            Glsl::MatrixInverse => {
                let matrix = self.value_as(first::<1>(operands)?[0], ty)?;
                require(
                    ty.matrix_shape().is_some_and(|(columns, rows)| columns == rows),
                    "the matrix is not square",
                )?;
                self.call_helper(("inverse", None), &[("m", matrix)], ty, |reader, params| {
                    Ok(Some(formulas::inverse(&reader.b(), params[0])))
                })
            }
            Glsl::Modf | Glsl::ModfStruct => self.two_parts(Builtin::Modf, ty, operands),
            Glsl::Frexp | Glsl::FrexpStruct => self.two_parts(Builtin::Frexp, ty, operands),
            Glsl::Ldexp => {
                let [value, exponent] = self.values(operands)?;
                let exponent = self.signed(exponent)?;
                let exponent = self.narrow(exponent)?;
                let exponent = self.signed(exponent)?;
                self.builtin(Builtin::Ldexp, &[value, exponent])
            }
            Glsl::PackDouble2x32 | Glsl::UnpackDouble2x32 => {
                self.operation(rspirv::spirv::Op::Bitcast, ty, operands)
            }
            Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset => {
                self.interpolate(op, ty, operands)
            }
            _ => Err(invalid(format_args!("`{op:?}` is reserved"))),
        }
    }

    /// WGSL has the geometric functions only for vectors. A scalar is one with a second component of 0.
    fn math(&mut self, function: Builtin, ty: Type, mut args: Values) -> Result<Value> {
        use Builtin::{FaceForward, Normalize, Reflect, Refract};
        if let (Refract, [_, _, ratio]) = (function, &mut args[..]) {
            *ratio = self.checked_conversion(*ratio, ty.with_width(1))?;
        }
        if !ty.is_scalar() || !matches!(function, Normalize | FaceForward | Reflect | Refract) {
            return self.builtin(function, &args);
        }
        for arg in args.iter_mut().take(if function == Refract { 2 } else { 3 }) {
            let zero = self.module.zero(ty);
            *arg = self.construct(ty.with_width(2), &[*arg, zero])?;
        }
        let vector = self.builtin(function, &args)?;
        self.extract(vector, 0)
    }

    /// `modf` or `frexp`. The second part goes through a pointer if there is one, and else into a struct.
    fn two_parts(&mut self, function: Builtin, ty: Type, operands: &[u32]) -> Result<Value> {
        let ([value], pointer) = split(operands)?;
        let value = self.value(value)?;
        let both = self.builtin(function, &[value])?;
        let (first, second) = (self.extract(both, 0)?, self.extract(both, 1)?);
        let Some(&pointer) = pointer.first() else {
            let second = self
                .checked_conversion(second, self.module.types.part(ty, 1).unwrap_or(Type::VOID))?;
            return self.construct(ty, &[first, second]);
        };
        let (place, stored) =
            (self.place(pointer)?, self.data_type(self.outline.pointee_of(pointer)?)?);
        require(stored.scalar() != Some(Scalar::Bool), "the operands do not suit the instruction")?;
        let second = self.checked_conversion(second, stored)?;
        self.write(place, second)?;
        Ok(first)
    }
}
