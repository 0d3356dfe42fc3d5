//! Long chains of operators, such as `a + b - c + d`, which are written without recursion.
//!
//! In a function the plan limits how deeply an expression nests. But the parts of an
//! override-expression cannot be given names, so there a chain can be of any length.

use std::iter::successors;

use chiaro_c_like::{Expressions, Precedence};
use chiaro_ir::{BinaryOp, Op, Value};

use super::Printer;

/// A chain of at most this many operators is left to the usual recursion.
const SHORT_CHAIN: usize = 8;

/// Operators that WGSL lets follow each other without brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Sum,
    Product,
    Bitwise(BinaryOp),
    ShortCircuit(BinaryOp),
}

impl Printer<'_> {
    pub(super) fn is_long_chain(&self, inst: Value) -> bool {
        self.links(inst).nth(SHORT_CHAIN).is_some()
    }

    /// The operations of the chain that ends in `inst`, from right to left.
    fn links(&self, inst: Value) -> impl Iterator<Item = Value> {
        successors(Some(inst), |&link| {
            let (group, left) = group_and_left(self.module.op(link))?;
            let (left_group, _) = group_and_left(self.module.op(left))?;
            (left_group == group && self.w.ident_of(left).is_none()).then_some(left)
        })
    }

    pub(super) fn chain(&mut self, inst: Value, within: Precedence) {
        let mut links: Vec<_> = self.links(inst).collect();
        let Some(first) = links.pop() else { return };
        self.bracketed(within < Precedence::Argument, |this| {
            this.c_operation(first, Precedence::Any);
            links.into_iter().rev().for_each(|link| this.operator_and_right(link));
        });
    }

    fn operator_and_right(&mut self, link: Value) {
        let module = self.module;
        if let Op::Binary { op, right, .. } = module.op(link) {
            let is_sum = matches!(op, BinaryOp::Add | BinaryOp::Subtract);
            self.w.push(" ").push(op.symbol()).push(" ");
            self.expression(right, if is_sum { Precedence::Product } else { Precedence::Unary });
        } else if let Op::ShortCircuit { op, right, .. } = module.op(link)
            && let Some(Op::Yield(right)) = module.last(right).map(|end| module.op(end))
        {
            self.w.push(if op == BinaryOp::And { " && " } else { " || " });
            self.expression(right, Precedence::Unary);
        }
    }
}

/// The group of an operation that can be part of a chain, and its left operand.
fn group_and_left(operation: Op) -> Option<(Group, Value)> {
    use BinaryOp::*;
    if let Op::ShortCircuit { op, left, .. } = operation {
        return Some((Group::ShortCircuit(op), left));
    }
    let Op::Binary { op, left, .. } = operation else { return None };
    let group = match op {
        Add | Subtract => Group::Sum,
        Multiply | Divide | Remainder => Group::Product,
        And | Or | Xor => Group::Bitwise(op),
        ShiftLeft | ShiftRight | Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => {
            return None;
        }
    };
    Some((group, left))
}
