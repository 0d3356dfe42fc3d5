//! Expressions and types.

use chiaro_ir::{BinaryOp, Diagnostic, Literal, Span, UnaryOp};

use super::{MAX_EXPRESSION_DEPTH, Parser, scopes, take_from};
use crate::ast::{Expr, ExprKind, Ident, Local, Operator};
use crate::lexer::{Kind, Token};
use crate::number;
use crate::report::{Failed, Outcome};

/// An expression that is not yet part of another, so that parentheses can still widen its span.
type Node<'a> = &'a mut Expr<'a>;

/// The precedence of a binary operator, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Logical,
    Bitwise,
    Comparison,
    Shift,
    Sum,
    Product,
}

fn level(operator: Operator) -> Level {
    match operator.op {
        _ if operator.short_circuits => Level::Logical,
        BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder => Level::Product,
        BinaryOp::Add | BinaryOp::Subtract => Level::Sum,
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => Level::Shift,
        BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => Level::Bitwise,
        BinaryOp::Equal
        | BinaryOp::NotEqual
        | BinaryOp::Less
        | BinaryOp::LessEqual
        | BinaryOp::Greater
        | BinaryOp::GreaterEqual => Level::Comparison,
    }
}

/// Whether an `inner` operation may be an operand of `outer` without parentheses (§ Operator
/// Precedence and Associativity).
fn may_hold(outer: Operator, inner: Operator) -> bool {
    match (level(outer), level(inner)) {
        (Level::Logical, Level::Logical) | (Level::Bitwise, _) => outer == inner,
        (Level::Shift, _) | (_, Level::Bitwise) | (Level::Comparison, Level::Comparison) => false,
        _ => true,
    }
}

impl<'a> Parser<'a, '_> {
    #[inline(always)]
    fn node(&self, kind: ExprKind<'a>, span: Span) -> Node<'a> {
        self.alloc(Expr { kind, span })
    }

    // Not inlined in debug builds, where each copy would add to a stack frame of the recursion.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn alloc<T>(&self, value: T) -> &'a mut T {
        self.arena.alloc(value)
    }

    pub(super) fn expression(&mut self) -> Outcome<&'a Expr<'a>> {
        self.new_expression().map(|expr| &*expr)
    }

    #[inline(always)]
    fn new_expression(&mut self) -> Outcome<Node<'a>> {
        let first = self.unary()?;
        if self.operator().is_none() { Ok(first) } else { self.operations(first, None) }
    }

    fn operator(&self) -> Option<Operator> {
        match self.kind() {
            Kind::Operator(op) => Some(Operator { op, short_circuits: false }),
            Kind::Decrement => Some(Operator { op: BinaryOp::Subtract, short_circuits: false }),
            Kind::AndAnd => Some(Operator { op: BinaryOp::And, short_circuits: true }),
            Kind::OrOr => Some(Operator { op: BinaryOp::Or, short_circuits: true }),
            _ => None,
        }
    }

    /// Reads the operators after `left` that bind tighter than `outer`, by precedence climbing.
    fn operations(&mut self, mut left: Node<'a>, outer: Option<Operator>) -> Outcome<Node<'a>> {
        let mut inner = None;
        self.deepen()?;
        while let Some(operator) =
            self.operator().filter(|&next| outer.is_none_or(|outer| level(next) > level(outer)))
        {
            if let Some(other) = inner
                .filter(|&inner| !may_hold(operator, inner))
                .or(outer.filter(|&outer| !may_hold(outer, operator)))
            {
                return Err(self.needs_parentheses(other, operator));
            }
            // After an operand, `--` is a subtraction and a negation.
            let negates = self.kind() == Kind::Decrement;
            let span = self.span();
            self.advance();
            let mut right = self.unary()?;
            if negates {
                right = self.negation(Span::new(span.start() + 1, span.end()), right);
            }
            if self.operator().is_some_and(|next| level(next) > level(operator)) {
                right = self.operations(right, Some(operator))?;
            }
            let span = left.span.to(right.span);
            left = self.node(ExprKind::Binary(operator, [left, right]), span);
            inner = Some(operator);
        }
        self.expression_depth -= 1;
        Ok(left)
    }

    #[cold]
    fn needs_parentheses(&mut self, first: Operator, second: Operator) -> Failed {
        let first = first.symbol();
        let second = second.symbol();
        let error = Diagnostic::error(format!(
            "`{first}` and `{second}` cannot be mixed without parentheses"
        ))
        .at(self.span());
        self.report.add(
            error.with_help(format!(
                "write `(a {first} b) {second} c` or `a {first} (b {second} c)`"
            )),
        )
    }

    #[cold]
    fn negation(&self, start: Span, operand: &'a Expr<'a>) -> Node<'a> {
        self.node(ExprKind::Unary(UnaryOp::Negate, operand), start.to(operand.span))
    }

    /// Counts one more level of nesting. The caller takes it back, or else `recover` does.
    fn deepen(&mut self) -> Outcome {
        self.expression_depth += 1;
        if self.expression_depth > MAX_EXPRESSION_DEPTH { Err(self.too_deep()) } else { Ok(()) }
    }

    #[cold]
    fn too_deep(&mut self) -> Failed {
        self.report.error(
            self.span(),
            format!("this expression or type nests more than {MAX_EXPRESSION_DEPTH} deep"),
        )
    }

    /// An operand, with the operators before it and the accesses after it.
    pub(super) fn unary(&mut self) -> Outcome<Node<'a>> {
        match self.kind() {
            Kind::Identifier => self.named(),
            Kind::ParenOpen => self.parenthesized(),
            Kind::Number => self.literal(),
            _ => self.prefixed(),
        }
    }

    #[inline(never)]
    fn named(&mut self) -> Outcome<Node<'a>> {
        let name = self.name("an expression")?;
        if self.kind() == Kind::ParenOpen { self.call(name) } else { self.accessed(name) }
    }

    #[inline(always)]
    fn accessed(&mut self, expr: Node<'a>) -> Outcome<Node<'a>> {
        if matches!(self.kind(), Kind::Dot | Kind::BracketOpen) {
            self.accesses(expr)
        } else {
            Ok(expr)
        }
    }

    #[inline(never)]
    fn parenthesized(&mut self) -> Outcome<Node<'a>> {
        let start = self.span();
        self.deepen()?;
        self.advance();
        let inner = self.new_expression()?;
        inner.span = start.to(self.span());
        self.expect(Kind::ParenClose, "`)`")?;
        self.expression_depth -= 1;
        self.accessed(inner)
    }

    #[inline(never)]
    fn accesses(&mut self, mut base: Node<'a>) -> Outcome<Node<'a>> {
        let depth = self.expression_depth;
        let start = base.span;
        while matches!(self.kind(), Kind::Dot | Kind::BracketOpen) {
            self.deepen()?;
            base = if self.eat(Kind::Dot) {
                let member = self.ident("the name of a member")?;
                self.node(ExprKind::Member(base, member), start.to(member.span))
            } else {
                self.advance();
                let index = self.expression()?;
                let end = self.span();
                self.expect(Kind::BracketClose, "`]`")?;
                self.node(ExprKind::Index([base, index]), start.to(end))
            };
        }
        self.expression_depth = depth;
        Ok(base)
    }

    #[inline(never)]
    fn prefixed(&mut self) -> Outcome<Node<'a>> {
        let (kind, start) = (self.kind(), self.span());
        let wrap: fn(&'a Expr<'a>) -> ExprKind<'a> = match kind {
            Kind::Operator(BinaryOp::Subtract) | Kind::Decrement => {
                |operand| ExprKind::Unary(UnaryOp::Negate, operand)
            }
            Kind::Bang => |operand| ExprKind::Unary(UnaryOp::Not, operand),
            Kind::Tilde => |operand| ExprKind::Unary(UnaryOp::Complement, operand),
            Kind::Operator(BinaryOp::Multiply) => ExprKind::Deref,
            Kind::Operator(BinaryOp::And) => ExprKind::AddressOf,
            Kind::True | Kind::False => return self.literal(),
            Kind::Reserved if self.second_kind() == Kind::PathSeparator => return self.named(),
            Kind::String => {
                self.advance();
                return Ok(self.node(ExprKind::String, start));
            }
            _ => return Err(self.expected("an expression")),
        };
        self.deepen()?;
        self.advance();
        let operand = &*self.unary()?;
        self.expression_depth -= 1;
        let expr = self.node(wrap(operand), start.to(operand.span));
        Ok(if kind == Kind::Decrement { self.negation(start, expr) } else { expr })
    }

    fn literal(&mut self) -> Outcome<Node<'a>> {
        let span = self.span();
        let literal = match self.kind() {
            Kind::Number
                if let Some(literal) =
                    number::short_value(&self.source.as_bytes()[span.range()]) =>
            {
                literal
            }
            Kind::Number => {
                number::value(self.text()).map_err(|message| self.report.error(span, message))?
            }
            kind => Literal::Bool(kind == Kind::True),
        };
        self.advance();
        self.accessed(self.node(ExprKind::Literal(literal), span))
    }

    #[inline(never)]
    fn call(&mut self, callee: &'a Expr<'a>) -> Outcome<Node<'a>> {
        self.advance();
        let parts = if self.eat(Kind::ParenClose) {
            std::slice::from_ref(self.alloc(callee))
        } else {
            self.list(Some(callee), Kind::ParenClose, "`,` or `)`")?
        };
        self.accessed(self.node(ExprKind::Call(parts), callee.span.to(self.previous_span())))
    }

    /// Reads one or more expressions and the closing token. The result starts with `head`, if
    /// given.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn list(
        &mut self,
        head: Option<&'a Expr<'a>>,
        close: Kind,
        what: &str,
    ) -> Outcome<&'a [&'a Expr<'a>]> {
        self.deepen()?;
        let first = self.expression()?;
        let list: &[_] = match (self.eat(close), head) {
            (true, None) => self.alloc([first]),
            (true, Some(head)) => self.alloc([head, first]),
            (false, _) => {
                let start = self.expressions.len();
                self.expressions.extend(head);
                self.expressions.push(first);
                while self.continues(close, what)? {
                    let element = self.expression()?;
                    self.expressions.push(element);
                }
                take_from(self.arena, &mut self.expressions, start)
            }
        };
        self.expression_depth -= 1;
        Ok(list)
    }

    pub(super) fn template(&mut self) -> Outcome<&'a [&'a Expr<'a>]> {
        if self.eat(Kind::TemplateOpen) { self.template_list() } else { Ok(&[]) }
    }

    #[inline(never)]
    fn template_list(&mut self) -> Outcome<&'a [&'a Expr<'a>]> {
        // A shortcut for one plain name, as in `vec3<f32>`. Without it, a whole compile of
        // `bench/real` takes 1% more instructions.
        if let (
            &Token { kind: Kind::Identifier, span, name: Some(name) },
            [Token { kind: Kind::TemplateClose, .. }, ..],
        ) = (self.token, self.rest.as_slice())
            && self.scopes.resolve(Ident { name, span }).is_none()
        {
            self.advance();
            self.advance();
            return Ok(self.alloc([&*self.node(ExprKind::Name(name, &[]), span)]));
        }
        self.other_template_list()
    }

    #[inline(never)]
    fn other_template_list(&mut self) -> Outcome<&'a [&'a Expr<'a>]> {
        self.list(None, Kind::TemplateClose, "`,` or `>`")
    }

    pub(super) fn ty(&mut self) -> Outcome<&'a Expr<'a>> {
        self.name("a type").map(|ty| &*ty)
    }

    /// A name with its template list.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self, what: &str) -> Outcome<Node<'a>> {
        if self.wesl.is_some() && self.second_kind() == Kind::PathSeparator {
            return self.inline_path();
        }
        let ident = self.ident(what)?;
        match (self.scopes.resolve(ident), self.kind() == Kind::TemplateOpen) {
            (Some(local), false) => Ok(self.node(ExprKind::Local(local), ident.span)),
            (None, false) => Ok(self.node(ExprKind::Name(ident.name, &[]), ident.span)),
            (None, true) => {
                let template = self.template()?;
                Ok(self.node(
                    ExprKind::Name(ident.name, template),
                    ident.span.to(self.previous_span()),
                ))
            }
            (Some(local), true) => Err(self.templated_local(ident, local)),
        }
    }

    #[inline(never)]
    fn inline_path(&mut self) -> Outcome<Node<'a>> {
        let (path, template) = (self.path()?, self.template()?);
        Ok(self
            .node(ExprKind::Path(self.alloc((path, template))), path.span.to(self.previous_span())))
    }

    #[cold]
    fn templated_local(&mut self, ident: Ident, local: Local) -> Failed {
        let declared = self.scopes.locals[local as usize].span;
        self.report.add(scopes::templated_local(&self.names[ident.name], ident.span, declared))
    }
}
