//! The unary and binary operators, and the types of their results.

use crate::keyword::keywords;
use crate::{Scalar, Type};

keywords! {
    /// An operator with one operand. The names are those of the text form.
    UnaryOp {
        Negate = "neg",
        /// `!`, on booleans.
        Not = "not",
        /// `~`, on integers.
        Complement = "complement",
    }
}

keywords! {
    /// An operator with two operands. The names are those of the text form.
    BinaryOp {
        Add = "add",
        Subtract = "sub",
        Multiply = "mul",
        Divide = "div",
        Remainder = "rem",
        /// `&`, on integers or booleans.
        And = "and",
        /// `|`, on integers or booleans.
        Or = "or",
        Xor = "xor",
        ShiftLeft = "shl",
        ShiftRight = "shr",
        Equal = "eq",
        NotEqual = "ne",
        Less = "lt",
        LessEqual = "le",
        Greater = "gt",
        GreaterEqual = "ge",
    }
}

impl UnaryOp {
    /// Its symbol in WGSL and C.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Not => "!",
            Self::Complement => "~",
        }
    }

    /// The type of the result, if the operator takes this operand.
    pub fn result(self, operand: Type) -> Option<Type> {
        let scalar = operand.scalar().filter(|_| !operand.is_matrix())?;
        let allowed = match self {
            Self::Negate => scalar.is_signed_integer() || scalar.is_float(),
            Self::Not => scalar == Scalar::Bool,
            Self::Complement => scalar.is_integer(),
        };
        allowed.then_some(operand)
    }
}

impl BinaryOp {
    /// Its symbol in WGSL and C.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::And => "&",
            Self::Or => "|",
            Self::Xor => "^",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessEqual => "<=",
            Self::Greater => ">",
            Self::GreaterEqual => ">=",
        }
    }

    /// Whether this is `+`, `-`, `*`, `/` or `%`.
    pub const fn is_arithmetic(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Remainder)
    }

    /// Whether this is `<<` or `>>`.
    pub const fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    /// Whether this is `==`, `!=`, `<`, `<=`, `>` or `>=`.
    pub const fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
    }

    /// The type of the result, if the operator takes these operands without conversion.
    pub fn result(self, left: Type, right: Type) -> Option<Type> {
        let scalar = left.scalar().filter(|&scalar| self.takes(scalar))?;
        if self.is_shift() {
            return (right == left.with_scalar(Scalar::U32)).then_some(left);
        }
        if right.scalar() != Some(scalar) {
            return None;
        }
        if left.is_matrix() || right.is_matrix() {
            return self.matrix_result(left, right);
        }
        if left == right {
            return Some(if self.is_comparison() { left.with_scalar(Scalar::Bool) } else { left });
        }
        // Only arithmetic may mix a scalar with a vector.
        let mixes = self.is_arithmetic() && (left.is_scalar() || right.is_scalar());
        mixes.then_some(if left.is_scalar() { right } else { left })
    }

    /// Whether the left operand may be made of this scalar.
    fn takes(self, scalar: Scalar) -> bool {
        use BinaryOp::*;
        match self {
            Equal | NotEqual => true,
            And | Or => !scalar.is_float(),
            Xor | ShiftLeft | ShiftRight => scalar.is_integer(),
            Add | Subtract | Multiply | Divide | Remainder => scalar != Scalar::Bool,
            Less | LessEqual | Greater | GreaterEqual => scalar != Scalar::Bool,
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
