//! Short names for common constants, operators and builtin functions.

use crate::{BinaryOp, Builder, Builtin, Literal, UnaryOp, Value};

macro_rules! operators {
    ($($name:ident: $op:ident),*) => {$(
        #[doc = concat!("[`BinaryOp::", stringify!($op), "`].")]
        pub fn $name(&self, left: Value, right: Value) -> Value {
            self.binary(BinaryOp::$op, left, right)
        }
    )*};
}

impl Builder<'_> {
    operators!(add: Add, sub: Subtract, mul: Multiply, div: Divide, rem: Remainder);
    operators!(and: And, or: Or, xor: Xor, shl: ShiftLeft, shr: ShiftRight);
    operators!(eq: Equal, ne: NotEqual, lt: Less, le: LessEqual, gt: Greater, ge: GreaterEqual);

    /// A constant `bool`.
    pub fn bool(&self, value: bool) -> Value {
        self.constant(Literal::Bool(value))
    }

    /// A constant `i32`.
    pub fn i32(&self, value: i32) -> Value {
        self.constant(Literal::I32(value))
    }

    /// A constant `u32`.
    pub fn u32(&self, value: u32) -> Value {
        self.constant(Literal::U32(value))
    }

    /// A constant `f32`.
    pub fn f32(&self, value: f32) -> Value {
        self.constant(Literal::F32(value))
    }

    /// `!value`.
    pub fn not(&self, value: Value) -> Value {
        self.unary(UnaryOp::Not, value)
    }

    /// WGSL's `min`.
    pub fn min(&self, first: Value, second: Value) -> Value {
        self.builtin(Builtin::Min, &[first, second])
    }

    /// WGSL's `max`.
    pub fn max(&self, first: Value, second: Value) -> Value {
        self.builtin(Builtin::Max, &[first, second])
    }

    /// WGSL's `clamp`.
    pub fn clamp(&self, value: Value, low: Value, high: Value) -> Value {
        self.builtin(Builtin::Clamp, &[value, low, high])
    }

    /// WGSL's `select`, with its order of arguments.
    pub fn select(&self, if_false: Value, if_true: Value, condition: Value) -> Value {
        self.builtin(Builtin::Select, &[if_false, if_true, condition])
    }
}
