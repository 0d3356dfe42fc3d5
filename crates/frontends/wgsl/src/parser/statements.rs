//! Statements.

use bumpalo::collections::Vec as ArenaVec;
use chiaro_ir::{BinaryOp, Diagnostic, Span};

use super::attributes::Place;
use super::{MAX_BRACE_DEPTH, Parser, take_from};
use crate::ast::{Arm, Block, Clause, ExprKind, Filters, Loop, Statement, StatementKind, Switch};
use crate::lexer::Kind;
use crate::report::{Failed, Outcome};

const EMPTY: Block =
    Block { filters: Filters { derivative: None, subgroup: None }, statements: &[] };

impl<'a> Parser<'a, '_> {
    /// A compound statement, in a scope of its own.
    fn block(&mut self) -> Outcome<Block<'a>> {
        let filters = self.attributes_on(Place::Statement)?.filters;
        let scope = self.scopes.enter();
        let statements = self.braces(false);
        self.scopes.leave(scope);
        Ok(Block { filters, statements: statements? })
    }

    /// Reads `{ statements }`. For a `loop`, it stops before `continuing` or the closing brace.
    pub(super) fn braces(&mut self, is_loop: bool) -> Outcome<&'a [Statement<'a>]> {
        if self.brace_depth >= MAX_BRACE_DEPTH {
            let message = format!("blocks nest more than {MAX_BRACE_DEPTH} deep");
            return Err(self.report.error(self.span(), message));
        }
        if !self.eat(Kind::BraceOpen) {
            return Err(self.missing_brace());
        }
        let first = self.statements.len();
        let open = self.previous_span();
        self.brace_depth += 1;
        while !(matches!(self.kind(), Kind::BraceClose | Kind::End | Kind::Fn)
            || (is_loop && self.kind() == Kind::Continuing))
        {
            let start = self.at();
            if !self.eat(Kind::Semicolon) && self.statement().is_err() {
                self.recover(start);
            }
        }
        self.brace_depth -= 1;
        let statements = take_from(self.arena, &mut self.statements, first);
        if matches!(self.kind(), Kind::End | Kind::Fn) {
            // If there was an earlier error, its recovery has most likely skipped the closing
            // brace.
            self.report.outcome()?;
            return Err(self.report.error(open, "this `{` is never closed"));
        }
        if !is_loop {
            self.advance();
        }
        Ok(statements)
    }

    #[cold]
    fn missing_brace(&mut self) -> Failed {
        let place = self.span();
        let failed = self.expected("`{`");
        if self.brace_depth > 0 {
            self.report.amend(place, |error| {
                error.with_help("put braces around the body, even if it is one statement")
            });
        }
        failed
    }

    /// Reads one statement and pushes it on `self.statements`.
    fn statement(&mut self) -> Outcome {
        if matches!(
            self.kind(),
            Kind::At
                | Kind::BraceOpen
                | Kind::If
                | Kind::Switch
                | Kind::Loop
                | Kind::For
                | Kind::While
        ) {
            return self.compound();
        }
        self.simple()?;
        self.semicolon()
    }

    fn add(&mut self, kind: StatementKind<'a>, span: Span) -> Outcome {
        self.statements.push(Statement { kind, span, filters: Filters::default() });
        Ok(())
    }

    /// Reads a statement that has blocks of its own.
    #[inline(never)]
    fn compound(&mut self) -> Outcome {
        let filters = self.attributes_on(Place::Statement)?.filters;
        let span = self.span();
        let scope = self.scopes.enter();
        let kind = match self.kind() {
            Kind::BraceOpen => self.braces(false).map(StatementKind::Block),
            Kind::If => self.arms().map(StatementKind::If),
            Kind::Switch => self.switch(),
            Kind::Loop => self.plain_loop(),
            Kind::For | Kind::While => self.conditional_loop(),
            _ => Err(self.expected("a block, `if`, `switch` or a loop after the attribute")),
        };
        self.scopes.leave(scope);
        self.statements.push(Statement { kind: kind?, span, filters });
        Ok(())
    }

    /// Reads a statement that has no blocks, up to its semicolon.
    fn simple(&mut self) -> Outcome {
        let (next, span) = (self.kind(), self.span());
        let kind = match next {
            Kind::Let | Kind::Var | Kind::Const => {
                let declaration = self.declaration()?;
                let local = self.declare(declaration.name);
                return self.add(StatementKind::Declaration(declaration, local), span);
            }
            Kind::Identifier
            | Kind::ParenOpen
            | Kind::Operator(BinaryOp::Multiply | BinaryOp::And) => return self.update(),
            _ if self.eat(Kind::Return) => {
                StatementKind::Return(if self.kind() == Kind::Semicolon {
                    None
                } else {
                    Some(self.expression()?)
                })
            }
            _ if self.eat(Kind::Break) => {
                if self.eat(Kind::If) {
                    StatementKind::BreakIf(self.expression()?)
                } else {
                    StatementKind::Break
                }
            }
            _ if self.eat(Kind::Continue) => StatementKind::Continue(self.scopes.next_local()),
            _ if self.eat(Kind::Discard) => StatementKind::Discard,
            _ if self.eat(Kind::ConstAssert) => StatementKind::Assert(self.expression()?),
            _ if self.eat(Kind::Underscore) => {
                self.expect(Kind::Assign, "`=`")?;
                StatementKind::Phony(self.expression()?)
            }
            _ => return Err(self.expected("a statement")),
        };
        self.add(kind, span)
    }

    /// An assignment, increment, decrement or call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn update(&mut self) -> Outcome {
        let starts_with_name = self.kind() == Kind::Identifier;
        let target = &*self.unary()?;
        let (next, span) = (self.kind(), self.span());
        let kind = match next {
            _ if self.eat(Kind::Assign) => {
                let value = self.expression()?;
                return self.add(StatementKind::Assign { target, op: None, value }, span);
            }
            Kind::CompoundAssign(op) if self.eat(next) => {
                StatementKind::Assign { target, op: Some(op), value: self.expression()? }
            }
            _ if self.eat(Kind::Increment) => StatementKind::Step(target, BinaryOp::Add),
            _ if self.eat(Kind::Decrement) => StatementKind::Step(target, BinaryOp::Subtract),
            _ if starts_with_name && matches!(target.kind, ExprKind::Call(_)) => {
                StatementKind::Call(target)
            }
            _ => return Err(self.expected("an assignment or a call")),
        };
        self.add(kind, span)
    }

    fn arms(&mut self) -> Outcome<&'a [Arm<'a>]> {
        let mut arms = ArenaVec::with_capacity_in(2, self.arena);
        loop {
            let condition = if self.eat(Kind::If) { Some(self.expression()?) } else { None };
            arms.push(Arm { condition, body: self.block()? });
            if condition.is_none() || !self.eat(Kind::Else) {
                return Ok(arms.into_bump_slice());
            }
        }
    }

    fn switch(&mut self) -> Outcome<StatementKind<'a>> {
        let keyword = self.span();
        self.advance();
        let selector = self.expression()?;
        let filters = self.attributes_on(Place::Statement)?.filters;
        self.expect(Kind::BraceOpen, "`{`")?;
        let mut clauses = ArenaVec::new_in(self.arena);
        let mut default = None;
        while !self.eat(Kind::BraceClose) {
            let start = self.expressions.len();
            let had_default = default.is_some();
            self.selectors(&mut default)?;
            let values = take_from(self.arena, &mut self.expressions, start);
            self.eat(Kind::Colon);
            clauses.push(Clause {
                values,
                is_default: default.is_some() && !had_default,
                body: self.block()?,
            });
        }
        if default.is_none() {
            self.report.add(
                Diagnostic::error("this `switch` has no `default`")
                    .at(keyword)
                    .with_help("add `default: {}`"),
            );
        }
        Ok(StatementKind::Switch(self.arena.alloc(Switch {
            selector,
            filters,
            clauses: clauses.into_bump_slice(),
        })))
    }

    /// Reads the values of one clause into `expressions`.
    fn selectors(&mut self, default: &mut Option<Span>) -> Outcome {
        let is_list = self.kind() != Kind::Default;
        if is_list {
            self.expect(Kind::Case, "`case`, `default` or `}`")?;
        }
        loop {
            if !self.eat(Kind::Default) {
                let value = self.expression()?;
                self.expressions.push(value);
            } else if let Some(first) = default.replace(self.previous_span()) {
                let error =
                    Diagnostic::error("a `switch` has just one `default`").at(self.previous_span());
                return Err(self.report.add(error.with_label(first, "the first is here")));
            }
            if !is_list
                || !self.eat(Kind::Comma)
                || matches!(self.kind(), Kind::Colon | Kind::BraceOpen | Kind::At)
            {
                return Ok(());
            }
        }
    }

    fn plain_loop(&mut self) -> Outcome<StatementKind<'a>> {
        self.advance();
        let body = Block {
            filters: self.attributes_on(Place::Statement)?.filters,
            statements: self.braces(true)?,
        };
        let body_end = self.scopes.next_local();
        let continuing = if self.eat(Kind::Continuing) { self.block()? } else { EMPTY };
        self.expect(Kind::BraceClose, "the `}` of the loop after its `continuing` block")?;
        let continuing = Block { filters: continuing.filters.within(body.filters), ..continuing };
        Ok(StatementKind::Loop(self.arena.alloc(Loop {
            init: None,
            condition: None,
            body,
            continuing,
            body_end,
        })))
    }

    fn conditional_loop(&mut self) -> Outcome<StatementKind<'a>> {
        let parts = self.arena.alloc(Loop {
            init: None,
            condition: None,
            body: EMPTY,
            continuing: EMPTY,
            body_end: 0,
        });
        if self.eat(Kind::While) {
            parts.condition = Some(self.expression()?);
        } else {
            self.advance();
            self.expect(Kind::ParenOpen, "`(`")?;
            parts.init = self.header_statement(Kind::Semicolon, "`;`")?;
            parts.condition =
                if self.kind() == Kind::Semicolon { None } else { Some(self.expression()?) };
            self.expect(Kind::Semicolon, "`;`")?;
            parts.continuing.statements =
                self.arena.alloc(self.header_statement(Kind::ParenClose, "`)`")?).as_slice();
        }
        parts.body = self.block()?;
        Ok(StatementKind::Loop(parts))
    }

    /// Reads the first or last part of the header of a `for`, and the token after it.
    fn header_statement(&mut self, end: Kind, what: &str) -> Outcome<Option<Statement<'a>>> {
        use StatementKind::{Assign, Call, Declaration, Phony, Step};
        let statement = if self.kind() == end {
            None
        } else {
            self.simple().map(|()| self.statements.pop())?
        };
        match statement {
            None | Some(Statement { kind: Assign { .. } | Step(..) | Phony(_) | Call(_), .. }) => {}
            Some(Statement { kind: Declaration(..), .. }) if end == Kind::Semicolon => {}
            Some(other) => {
                let message = "this statement cannot be part of the header of a `for`";
                return Err(self.report.error(other.span, message));
            }
        }
        self.expect(end, what).map(|()| statement)
    }
}
