//! The types of results. The builder, the verifier and the front end share these rules.

use smallvec::SmallVec;

use crate::{BinaryOp, Module, Op, Scalar, Type, UnaryOp};

impl UnaryOp {
    /// The type of the result, if the operator takes this operand.
    #[inline]
    pub fn result(self, operand: Type) -> Option<Type> {
        let scalar = operand.scalar().filter(|_| !operand.is_matrix())?;
        let allowed = match self {
            Self::Negate => !matches!(scalar, Scalar::Bool | Scalar::U32),
            Self::Not => scalar == Scalar::Bool,
            Self::Complement => scalar.is_integer(),
        };
        allowed.then_some(operand)
    }
}

impl BinaryOp {
    /// The type of the result, if the operator takes these operands without conversion.
    #[inline]
    pub fn result(self, left: Type, right: Type) -> Option<Type> {
        let scalar = left.scalar()?;
        if self.is_shift() {
            return (scalar.is_integer() && right == left.with_scalar(Scalar::U32)).then_some(left);
        }
        if left.is_matrix() || right.is_matrix() {
            return self.matrix_result(left, right).filter(|_| right.scalar() == Some(scalar));
        }
        let allowed = match self {
            Self::Equal | Self::NotEqual => true,
            Self::And | Self::Or => !scalar.is_float(),
            Self::Xor => scalar.is_integer(),
            _ => scalar != Scalar::Bool,
        };
        match () {
            () if !allowed => None,
            () if left == right => {
                Some(if self.is_comparison() { left.with_scalar(Scalar::Bool) } else { left })
            }
            () if !self.is_arithmetic() || right.scalar() != Some(scalar) => None,
            () if left.is_scalar() => Some(right),
            () => right.is_scalar().then_some(left),
        }
    }

    fn matrix_result(self, left: Type, right: Type) -> Option<Type> {
        if self != Self::Multiply {
            return (matches!(self, Self::Add | Self::Subtract) && left == right).then_some(left);
        }
        match (left.matrix_shape(), right.matrix_shape()) {
            (Some((inner, rows)), Some((columns, other))) => {
                (inner == other).then_some(Type::matrix(left.scalar()?, columns, rows))
            }
            _ if left.is_scalar() => Some(right),
            _ if right.is_scalar() => Some(left),
            (Some((columns, rows)), None) => {
                (right.width() == columns).then_some(right.with_width(rows))
            }
            (None, Some((columns, rows))) => {
                (left.width() == rows).then_some(left.with_width(columns))
            }
            (None, None) => None,
        }
    }
}

impl Module {
    /// The type that an operation's operands imply.
    ///
    /// `None` if they do not fit it, or if it makes a type of the caller's choice, as `Convert` does.
    pub fn infer(&self, op: Op) -> Option<Type> {
        let ty = |value| self.type_of(value);
        match op {
            Op::Load(pointer) => ty(pointer).is_pointer().then(|| ty(pointer).pointee()),
            Op::Member { base, index } => {
                Some(ty(base).with_pointee(self.types.part(ty(base).pointee(), index)?))
            }
            Op::Index { base, .. } => {
                Some(ty(base).with_pointee(self.types.element(ty(base).pointee())?))
            }
            Op::Swizzle { vector, swizzle } => {
                Some(ty(vector).with_width(swizzle.components().len() as u32))
            }
            Op::Unary { op, value } => op.result(ty(value)),
            Op::Binary { op, left, right } => op.result(ty(left), ty(right)),
            Op::ShortCircuit { .. } => Some(Type::BOOL),
            Op::Builtin { function, args } => {
                self.builtin_result(function, &self.types_of(self.list(args)))
            }
            Op::Call { function, .. } => Some(self[function].result),
            Op::Let(value) | Op::Alias(value) => Some(ty(value)),
            Op::Constant(_)
            | Op::Global(_)
            | Op::Param
            | Op::BlockEnd
            | Op::Override { .. }
            | Op::Var { .. }
            | Op::Construct(_)
            | Op::Splat(_)
            | Op::Convert(_)
            | Op::Bitcast(_) => None,
            _ => Some(Type::VOID),
        }
    }

    pub(crate) fn types_of(&self, values: &[crate::Value]) -> SmallVec<[Type; 8]> {
        let mut types = SmallVec::new();
        values.iter().for_each(|&value| types.push(self.type_of(value)));
        types
    }
}
