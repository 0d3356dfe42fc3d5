//! Copies the statements that conditions leave, and declares their locals.

use bumpalo::collections::Vec as ArenaVec;

use super::Linker;
use crate::ast::{self, Arm, Block, Clause, Ident, Local, Loop, Statement, StatementKind, Switch};
use crate::parser::scopes::declared_twice;
use crate::parser::take_from;

impl<'a> Linker<'a, '_> {
    pub(super) fn declare(&mut self, name: Ident) -> Local {
        let (local, rival) = self.scopes.declare(name);
        if let Some(first) = rival {
            let text = &self.modules[self.current].file.names[name.name];
            self.report.add(declared_twice(text, self.span(name.span), self.span(first)));
        }
        local
    }

    /// Copies statements into the current scope.
    pub(super) fn statements(&mut self, old: &[Statement]) -> &'a [Statement<'a>] {
        let first = self.statements.len();
        for statement in old {
            let copy = self.statement(statement);
            self.statements.extend(copy);
        }
        take_from(self.arena, &mut self.statements, first)
    }

    /// Copies a block, in a scope of its own.
    fn block(&mut self, old: Block) -> Block<'a> {
        let scope = self.scopes.enter();
        let statements = self.statements(old.statements);
        self.scopes.leave(scope);
        Block { filters: old.filters, statements }
    }

    /// `None` if a condition removes it.
    fn statement(&mut self, old: &Statement) -> Option<Statement<'a>> {
        use StatementKind::*;
        let kind = match old.kind {
            Conditional(condition, _) if !self.holds(condition) => return None,
            Conditional(_, &Statement { kind: Block(statements), span, filters }) => {
                let scope = self.scopes.enter();
                let kind = Block(self.statements(statements));
                self.scopes.leave_open(scope);
                return Some(Statement { kind, span: self.span(span), filters });
            }
            Conditional(_, statement) => return self.statement(statement),
            Block(statements) => {
                Block(self.block(ast::Block { filters: old.filters, statements }).statements)
            }
            Declaration(declaration, _) => {
                Declaration(self.declaration(declaration), self.declare(declaration.name))
            }
            Assign { target, op, value } => {
                Assign { target: self.expression(target), op, value: self.expression(value) }
            }
            Step(target, op) => Step(self.expression(target), op),
            Phony(value) => Phony(self.expression(value)),
            Call(call) => Call(self.expression(call)),
            Assert(condition) => Assert(self.expression(condition)),
            If(arms) => If(self.arms(arms)),
            Switch(switch) => Switch(self.switch(switch)),
            Loop(parts) => Loop(self.loop_parts(parts)),
            Break => Break,
            BreakIf(condition) => BreakIf(self.expression(condition)),
            Continue(_) => Continue(self.scopes.next_local()),
            Return(value) => Return(value.map(|value| self.expression(value))),
            Discard => Discard,
        };
        Some(Statement { kind, span: self.span(old.span), filters: old.filters })
    }

    fn arms(&mut self, old: &[Arm]) -> &'a [Arm<'a>] {
        self.arena.alloc_slice_fill_iter(old.iter().map(|arm| Arm {
            condition: arm.condition.map(|condition| self.expression(condition)),
            body: self.block(arm.body),
        }))
    }

    fn switch(&mut self, old: &Switch) -> &'a Switch<'a> {
        let selector = self.expression(old.selector);
        let mut clauses = ArenaVec::with_capacity_in(old.clauses.len(), self.arena);
        for clause in old.clauses {
            if self.holds(clause.condition) {
                let default = clause.default.map(|span| self.span(span));
                clauses.push(Clause {
                    values: self.list(clause.values),
                    default,
                    condition: None,
                    body: self.block(clause.body),
                });
            }
        }
        self.arena.alloc(Switch {
            selector,
            filters: old.filters,
            clauses: clauses.into_bump_slice(),
        })
    }

    fn loop_parts(&mut self, old: &Loop) -> &'a Loop<'a> {
        let scope = self.scopes.enter();
        let init = old.init.as_ref().and_then(|init| self.statement(init));
        let condition = old.condition.map(|condition| self.expression(condition));
        let parts = if old.has_header {
            // The update of a `for` sees none of the body's locals.
            let continuing = self.block(old.continuing);
            Loop {
                init,
                condition,
                body: self.block(old.body),
                continuing,
                body_end: 0,
                has_header: true,
            }
        } else {
            let body = Block {
                filters: old.body.filters,
                statements: self.statements(old.body.statements),
            };
            let body_end = self.scopes.next_local();
            Loop {
                init,
                condition,
                body,
                continuing: self.continuing(old),
                body_end,
                has_header: false,
            }
        };
        self.scopes.leave(scope);
        self.arena.alloc(parts)
    }

    /// Of the `continuing` blocks with conditions, the live one takes the place of all.
    fn continuing(&mut self, old: &Loop) -> Block<'a> {
        let block = self.block(old.continuing);
        match (old.continuing.statements.first(), block.statements) {
            (
                Some(Statement { kind: StatementKind::Conditional(..), .. }),
                &[Statement { kind: StatementKind::Block(statements), filters, .. }],
            ) => Block { filters: filters.within(block.filters), statements },
            _ => block,
        }
    }
}
