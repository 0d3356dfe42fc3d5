//! Copies expressions, with each name or path as a local, the key of an item, or a predeclared name.

use smallvec::SmallVec;

use super::Linker;
use crate::ast::{Expr, ExprKind, Ident};
use crate::parser::scopes::templated_local;

impl<'a> Linker<'a, '_> {
    pub(super) fn expression(&mut self, old: &Expr) -> &'a Expr<'a> {
        use ExprKind::*;
        let kind = match old.kind {
            Literal(literal) => Literal(literal),
            String => String,
            Local(local) => Local(local),
            Name(name, template) => self.name(Ident { name, span: old.span }, template),
            Path((path, template)) => match self.resolve_path(path) {
                Ok(key) => Name(key, self.list(template)),
                // The error has been reported, so nothing will read this.
                Err(_) => String,
            },
            Call(parts) => Call(self.list(parts)),
            Unary(op, operand) => Unary(op, self.expression(operand)),
            AddressOf(operand) => AddressOf(self.expression(operand)),
            Deref(operand) => Deref(self.expression(operand)),
            Binary(..) => return self.chain(old),
            Index([base, index]) => Index([self.expression(base), self.expression(index)]),
            Member(base, member) => Member(self.expression(base), self.ident(member)),
        };
        self.arena.alloc(Expr { kind, span: self.span(old.span) })
    }

    pub(super) fn list(&mut self, old: &[&Expr]) -> &'a [&'a Expr<'a>] {
        if old.is_empty() {
            return &[];
        }
        self.arena.alloc_slice_fill_iter(old.iter().map(|expr| self.expression(expr)))
    }

    fn name(&mut self, name: Ident, template: &[&Expr]) -> ExprKind<'a> {
        let Some(local) = self.scopes.local(name.name) else {
            return ExprKind::Name(self.resolve_name(name), self.list(template));
        };
        if !template.is_empty() {
            let text = &self.modules[self.current].file.names[name.name];
            let declared = self.span(self.scopes.locals[local as usize].span);
            self.report.add(templated_local(text, self.span(name.span), declared));
        }
        ExprKind::Local(local)
    }

    /// Copies a chain such as `a + b + c` in a loop, as its tree is as deep as the chain is long.
    #[inline(never)]
    fn chain(&mut self, old: &Expr) -> &'a Expr<'a> {
        let (mut links, mut first) = (SmallVec::<[_; 8]>::new(), old);
        while let ExprKind::Binary(operator, [left, right]) = first.kind {
            links.push((operator, right, first.span));
            first = left;
        }
        links.into_iter().rev().fold(self.expression(first), |left, (operator, right, span)| {
            let kind = ExprKind::Binary(operator, [left, self.expression(right)]);
            self.arena.alloc(Expr { kind, span: self.span(span) })
        })
    }
}
