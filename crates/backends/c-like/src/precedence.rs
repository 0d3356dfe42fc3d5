//! Where an expression needs brackets.

use chiaro_ir::BinaryOp;

/// How loosely an expression may bind without brackets, in the place where it is written.
///
/// The levels are coarser than C's. Where C and WGSL differ, or where C's compilers warn,
/// operators do not mix without brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// Only what may stand before `.` or `[`: a name, a call, a member or an element.
    Postfix,
    /// Also `-a`, `!a`, `~a` and literals.
    Unary,
    /// Also `*`, `/` and `%`.
    Product,
    /// Also `+` and `-`.
    Sum,
    /// Also `==`, `<` and their kin.
    Comparison,
    /// Also shifts, and the bitwise and logical operators: all that may stand in a list.
    Argument,
    /// The expression stands alone, as after `=`.
    Any,
}

impl Precedence {
    /// How loosely an operator binds, and how loosely its left and right operands may.
    ///
    /// `repeats` says whether the left operand has the same operator, as in `a & b & c`.
    pub(crate) fn of(op: BinaryOp, repeats: impl Fn() -> bool) -> (Self, [Self; 2]) {
        use BinaryOp::*;
        use Precedence::{Argument, Comparison, Product, Sum, Unary};
        match op {
            Add | Subtract => (Sum, [Sum, Product]),
            Multiply | Divide | Remainder => (Product, [Product, Unary]),
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => {
                (Comparison, [Sum, Sum])
            }
            And | Or | Xor if repeats() => (Argument, [Argument, Unary]),
            And | Or | Xor | ShiftLeft | ShiftRight => (Argument, [Unary, Unary]),
        }
    }
}
