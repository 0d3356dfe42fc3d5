//! Finds brackets, lists and operands in tokens that the parser could not read.

use std::ops::Range;

use chiaro_ir::Span;

use crate::lexer::{Kind, Token};

/// The most bytes of source that advice quotes in one piece.
const MAX_QUOTE: usize = 160;

/// Access to tokens by index. Any index past the last token holds [`Kind::End`].
#[derive(Clone, Copy)]
pub(super) struct Code<'t> {
    pub(super) source: &'t str,
    pub(super) tokens: &'t [Token],
}

/// 1 for an opening bracket of any shape, and -1 for a closing one.
fn nesting(kind: Kind) -> i32 {
    match kind {
        Kind::ParenOpen | Kind::BracketOpen | Kind::BraceOpen | Kind::TemplateOpen => 1,
        Kind::ParenClose | Kind::BracketClose | Kind::BraceClose | Kind::TemplateClose => -1,
        _ => 0,
    }
}

/// Whether a token can be in an operand, outside all brackets.
fn is_operand(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Identifier | Reserved | Number | True | False | Dot)
}

/// Whether a token can be in an expression, outside all brackets.
fn is_expression(kind: Kind) -> bool {
    use Kind::*;
    is_operand(kind) || matches!(kind, Operator(_) | AndAnd | OrOr | Bang | Tilde | Decrement)
}

impl<'t> Code<'t> {
    pub(super) fn kind(self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    /// The kind of the token that comes `steps` before this one.
    pub(super) fn before(self, at: usize, steps: usize) -> Kind {
        at.checked_sub(steps).map_or(Kind::End, |at| self.kind(at))
    }

    pub(super) fn text(self, at: usize) -> &'t str {
        &self.source[self.place(at).range()]
    }

    pub(super) fn place(self, at: usize) -> Span {
        self.tokens.get(at).map_or(Span::NONE, |token| token.span)
    }

    /// The span of a range of tokens, which must not be empty.
    pub(super) fn span(self, range: Range<usize>) -> Span {
        self.place(range.start).to(self.place(range.end - 1))
    }

    /// The text of some tokens, on one line and without comments. `None` if it is empty or too
    /// long.
    pub(super) fn spell(self, range: Range<usize>) -> Option<String> {
        self.spell_with(range, |at| self.text(at).into())
    }

    pub(super) fn spell_with(
        self,
        range: Range<usize>,
        word: impl Fn(usize) -> String,
    ) -> Option<String> {
        let mut text = String::new();
        for at in range.clone() {
            if at > range.start && self.place(at - 1).end() < self.place(at).start() {
                text.push(' ');
            }
            text += &word(at);
            if text.len() > MAX_QUOTE {
                return None;
            }
        }
        (!text.is_empty()).then_some(text)
    }

    /// The bracket that closes the one at `open`.
    pub(super) fn closing(self, open: usize) -> Option<usize> {
        let mut depth = 0;
        (open + 1..self.tokens.len()).find(|&at| {
            depth += nesting(self.kind(at));
            depth < 0
        })
    }

    /// The innermost bracket that is open before `at`.
    pub(super) fn enclosing(self, at: usize) -> Option<usize> {
        let mut depth = 0;
        (0..at).rev().find(|&at| {
            depth += nesting(self.kind(at));
            depth > 0
        })
    }

    /// The ranges of tokens between the commas, within the brackets that open at `open`.
    pub(super) fn elements(self, open: usize) -> Option<Vec<Range<usize>>> {
        let close = self.closing(open)?;
        let mut elements = Vec::new();
        let (mut start, mut depth) = (open + 1, 0);
        for at in open + 1..close {
            depth += nesting(self.kind(at));
            if depth == 0 && self.kind(at) == Kind::Comma {
                elements.push(start..at);
                start = at + 1;
            }
        }
        elements.extend((start < close).then_some(start..close));
        Some(elements)
    }

    pub(super) fn operand_end(self, start: usize) -> usize {
        self.forward(start, is_operand)
    }

    pub(super) fn operand_start(self, end: usize) -> usize {
        self.backward(end, is_operand)
    }

    pub(super) fn expression_end(self, start: usize) -> usize {
        self.forward(start, is_expression)
    }

    pub(super) fn expression_start(self, end: usize) -> usize {
        self.backward(end, is_expression)
    }

    /// Skips tokens while `belongs` accepts them. It skips any brackets but braces as a whole.
    fn forward(self, mut at: usize, belongs: fn(Kind) -> bool) -> usize {
        loop {
            at = match self.kind(at) {
                Kind::ParenOpen | Kind::BracketOpen | Kind::TemplateOpen
                    if let Some(close) = self.closing(at) =>
                {
                    close + 1
                }
                kind if belongs(kind) => at + 1,
                _ => return at,
            }
        }
    }

    fn backward(self, mut at: usize, belongs: fn(Kind) -> bool) -> usize {
        loop {
            at = match self.before(at, 1) {
                Kind::ParenClose | Kind::BracketClose | Kind::TemplateClose
                    if let Some(open) = self.enclosing(at - 1) =>
                {
                    open
                }
                kind if belongs(kind) => at - 1,
                _ => return at,
            }
        }
    }
}
