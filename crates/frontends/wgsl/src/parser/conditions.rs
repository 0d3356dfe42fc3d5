//! WESL's `@if`, `@elif` and `@else`.

use chiaro_ir::{BinaryOp, Diagnostic, Literal, Span, UnaryOp};

use super::Parser;
use super::attributes::Place;
use crate::ast::{Attribute, Expr, ExprKind, Filters, Ident, Operator, Statement, StatementKind};
use crate::lexer::{Kind, Token};
use crate::report::Outcome;
use crate::wesl::conditions::{Condition, Guard, Term, guard_in};
use crate::wesl::syntax::Owner;

impl<'a> Parser<'a, '_> {
    /// Reads `if(…)`, `elif(…)` or `else`, among the attributes that start at the token `start`.
    pub(super) fn guard(&mut self, start: usize, span: Span) -> Outcome<Guard> {
        let keyword = self.kind();
        self.advance();
        let before =
            if keyword == Kind::If { None } else { Some(self.branch_before(start, span)?) };
        let mut own = None;
        if keyword != Kind::Else {
            self.expect(Kind::ParenOpen, "`(`")?;
            let expr = self.expression()?;
            self.eat(Kind::Comma);
            self.expect(Kind::ParenClose, "`)`")?;
            own = Some(self.condition(expr)?);
        }
        let wesl = self.wesl();
        Ok(wesl.conditions.guard(wesl.enclosing, before, own))
    }

    /// The condition under which an earlier branch is taken, for an `@elif` or `@else`.
    fn branch_before(&mut self, start: usize, span: Span) -> Outcome<Condition> {
        let last = self.wesl().last_branch;
        let is_separator = |token: &Token| matches!(token.kind, Kind::Comma | Kind::Semicolon);
        match last {
            Some((end, taken))
                if self.tokens.get(end..start).is_some_and(|gap| gap.iter().all(is_separator)) =>
            {
                Ok(taken)
            }
            _ => {
                let name = &self.source[span.range()];
                Err(self.report.error(
                    span,
                    format!("`{name}` must come right after something with `@if` or `@elif`"),
                ))
            }
        }
    }

    fn condition(&mut self, expr: &Expr) -> Outcome<Condition> {
        // A chain such as `a || b || c` is as deep as it is long, so its left sides are not recursed into.
        let (mut first, mut links) = (expr, Vec::new());
        while let ExprKind::Binary(Operator { op, short_circuits: true }, [left, right]) =
            first.kind
        {
            links.push((op, right));
            first = left;
        }
        let term = match first.kind {
            ExprKind::Literal(Literal::Bool(value)) => Term::Literal(value),
            ExprKind::Name(name, []) => Term::Feature(name),
            ExprKind::Unary(UnaryOp::Not, operand) => Term::Not(self.condition(operand)?),
            _ => {
                let error = Diagnostic::error("this is not a condition").at(first.span);
                let note = "a condition is made of features, `true`, `false`, `!`, `&&`, `||` and parentheses";
                return Err(self.report.add(error.with_note(note)));
            }
        };
        let first = self.wesl().conditions.add(term);
        links.into_iter().rev().try_fold(first, |left, (op, right)| {
            let right = self.condition(right)?;
            let term =
                if op == BinaryOp::And { Term::And(left, right) } else { Term::Or(left, right) };
            Ok(self.wesl().conditions.add(term))
        })
    }

    /// Reads what follows some attributes, and also returns their condition if they have one.
    pub(super) fn guarded<T>(
        &mut self,
        attributes: &[Attribute],
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<(T, Option<Condition>)> {
        let Some(guard) = guard_in(attributes) else { return Ok((read(self)?, None)) };
        let outer = self.wesl().enclosing.replace(guard.live);
        let node = read(self);
        self.wesl().enclosing = outer;
        self.end_branch(guard);
        Ok((node?, Some(guard.live)))
    }

    /// Lets an `@elif` or `@else` come next, unless this branch was an `@else`.
    fn end_branch(&mut self, guard: Guard) {
        let end = self.at();
        self.wesl().last_branch = guard.taken.map(|taken| (end, taken));
    }

    /// Notes a member or a parameter that has just been read.
    pub(super) fn end_field(&mut self, attributes: &[Attribute], name: Ident, place: Place) {
        let owner = if place == Place::Member { Owner::Struct } else { Owner::Function };
        let _ = self.guarded(attributes, |parser| {
            parser.wesl().note_declared(name, owner);
            Ok(())
        });
    }

    /// Has `read` push a statement, and gives it the condition among the attributes, if any.
    pub(super) fn conditional_statement(
        &mut self,
        attributes: &[Attribute],
        read: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        if let ((), Some(condition)) = self.guarded(attributes, read)?
            && let Some(statement) = self.statements.pop()
        {
            let kind = StatementKind::Conditional(condition, self.arena.alloc(statement));
            self.statements.push(Statement {
                kind,
                span: statement.span,
                filters: Filters::default(),
            });
        }
        Ok(())
    }

    /// Whether `continuing` comes next, in WESL perhaps after a condition.
    pub(super) fn starts_continuing(&self) -> bool {
        if self.kind() != Kind::At || self.wesl.is_none() {
            return self.kind() == Kind::Continuing;
        }
        let mut depth = 0;
        let mut after =
            self.rest.as_slice().iter().skip(1).map(|token| token.kind).skip_while(|&kind| {
                let is_inside = depth > 0 || kind == Kind::ParenOpen;
                depth += i32::from(kind == Kind::ParenOpen) - i32::from(kind == Kind::ParenClose);
                is_inside && !matches!(kind, Kind::Semicolon | Kind::BraceOpen)
            });
        after.next() == Some(Kind::Continuing)
    }
}
