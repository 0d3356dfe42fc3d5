//! Statements.

use bumpalo::collections::Vec as ArenaVec;
use chiaro_ir::{BinaryOp, Span};

use super::attributes::Place;
use super::{MAX_BRACE_DEPTH, Parser, take_from};
use crate::ast::{Arm, Block, Clause, ExprKind, Filters, Loop, Statement, StatementKind, Switch};
use crate::check::second_default;
use crate::lexer::Kind;
use crate::report::{Failed, Outcome};

const EMPTY: Block =
    Block { filters: Filters { derivative: None, subgroup: None }, statements: &[] };

/// Whether a token starts a statement that has blocks, or attributes.
fn has_blocks(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::At | Kind::BraceOpen | Kind::If | Kind::Switch | Kind::Loop | Kind::For | Kind::While
    )
}

impl<'a> Parser<'a, '_> {
    /// A compound statement, in a scope of its own.
    fn block(&mut self) -> Outcome<Block<'a>> {
        let filters = self.attributes_on(Place::Body)?.filters;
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
            || (is_loop && self.starts_continuing()))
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
        if has_blocks(self.kind()) {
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
        let attributes = self.attributes_on(Place::Statement)?;
        if attributes.list.is_empty() {
            return self.compound_with(attributes.filters);
        }
        // No other attribute may stand on a statement than a condition.
        self.conditional_statement(attributes.list, |parser| match parser.kind() {
            kind if has_blocks(kind) || attributes.first_filter.is_some() => {
                parser.compound_with(attributes.filters)
            }
            _ => parser.simple().and_then(|()| parser.semicolon()),
        })
    }

    fn compound_with(&mut self, filters: Filters) -> Outcome {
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
            Kind::Reserved if self.second_kind() == Kind::PathSeparator => return self.update(),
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
        let starts_with_name = matches!(self.kind(), Kind::Identifier | Kind::Reserved);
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
        self.advance();
        let selector = self.expression()?;
        let filters = self.attributes_on(Place::Body)?.filters;
        self.expect(Kind::BraceOpen, "`{`")?;
        let mut clauses = ArenaVec::new_in(self.arena);
        while !self.eat(Kind::BraceClose) {
            let attributes = self.attributes_on(Place::Elsewhere)?.list;
            let (clause, condition) = self.guarded(attributes, Self::clause)?;
            clauses.push(Clause { condition, ..clause });
        }
        Ok(StatementKind::Switch(self.arena.alloc(Switch {
            selector,
            filters,
            clauses: clauses.into_bump_slice(),
        })))
    }

    fn clause(&mut self) -> Outcome<Clause<'a>> {
        let (start, mut default) = (self.expressions.len(), None);
        self.selectors(&mut default)?;
        let values = take_from(self.arena, &mut self.expressions, start);
        self.eat(Kind::Colon);
        Ok(Clause { values, default, condition: None, body: self.block()? })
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
                return Err(self.report.add(second_default(self.previous_span(), first)));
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
            filters: self.attributes_on(Place::Body)?.filters,
            statements: self.braces(true)?,
        };
        let body_end = self.scopes.next_local();
        let continuing = match self.kind() {
            Kind::At => self.conditional_continuing()?,
            _ if self.eat(Kind::Continuing) => self.block()?,
            _ => EMPTY,
        };
        self.expect(Kind::BraceClose, "the `}` of the loop after its `continuing` block")?;
        let continuing = Block { filters: continuing.filters.within(body.filters), ..continuing };
        Ok(StatementKind::Loop(self.arena.alloc(Loop {
            init: None,
            condition: None,
            body,
            continuing,
            body_end,
            has_header: false,
        })))
    }

    /// Reads a `continuing` block that has a condition, and any with `@elif` or `@else` after it. Each
    /// becomes one statement of the result.
    fn conditional_continuing(&mut self) -> Outcome<Block<'a>> {
        let first = self.statements.len();
        while self.kind() == Kind::At
            && (self.statements.len() == first || self.second_kind() != Kind::If)
        {
            let attributes = self.attributes_on(Place::Elsewhere)?.list;
            self.conditional_statement(attributes, |parser| {
                parser.expect(Kind::Continuing, "`continuing`")?;
                let (span, Block { filters, statements }) = (parser.span(), parser.block()?);
                parser.statements.push(Statement {
                    kind: StatementKind::Block(statements),
                    span,
                    filters,
                });
                Ok(())
            })?;
        }
        Ok(Block { statements: take_from(self.arena, &mut self.statements, first), ..EMPTY })
    }

    fn conditional_loop(&mut self) -> Outcome<StatementKind<'a>> {
        let parts = self.arena.alloc(Loop {
            init: None,
            condition: None,
            body: EMPTY,
            continuing: EMPTY,
            body_end: 0,
            has_header: true,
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
        let read = |parser: &mut Self| {
            parser.simple()?;
            match parser.statements.last().map(|last| (last.kind, last.span)) {
                None | Some((Assign { .. } | Step(..) | Phony(_) | Call(_), _)) => Ok(()),
                Some((Declaration(..), _)) if end == Kind::Semicolon => Ok(()),
                Some((_, span)) => Err(parser
                    .report
                    .error(span, "this statement cannot be part of the header of a `for`")),
            }
        };
        let mut statement = None;
        if self.kind() != end {
            let attributes = self.attributes_on(Place::Elsewhere)?.list;
            self.conditional_statement(attributes, read)?;
            statement = self.statements.pop();
        }
        self.expect(end, what).map(|()| statement)
    }
}
