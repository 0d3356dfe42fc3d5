//! WESL's paths, in imports and written inline.

use chiaro_ir::{BinaryOp, Diagnostic, Span};

use super::Parser;
use crate::ast::{Anchor, Ident, Path};
use crate::lexer::{Kind, Token};
use crate::report::Outcome;

/// The most names in one path.
const MAX_SEGMENTS: usize = 128;
/// The reserved words of WGSL that are keywords of WESL. The others may be names in a path.
const KEYWORDS: [&str; 6] = ["as", "import", "package", "public", "self", "super"];

/// One import of a statement: its path, and the name that it binds. A wildcard binds none.
pub(super) type Leaf<'a> = (Path<'a>, Option<Ident>);

impl<'a> Parser<'a, '_> {
    /// A path of at least two parts, written inline.
    pub(super) fn path(&mut self) -> Outcome<Path<'a>> {
        let (start, anchor) = (self.span(), self.anchor()?);
        let mut segments = Vec::new();
        self.segment(&mut segments)?;
        while self.eat(Kind::PathSeparator) {
            self.segment(&mut segments)?;
        }
        Ok(self.finish_path(start, anchor, &segments))
    }

    /// What follows `import`, with its collections flattened.
    pub(super) fn import_tree(&mut self) -> Outcome<Vec<Leaf<'a>>> {
        let (start, mut leaves) = ((self.span(), self.anchor()?), Vec::new());
        self.branches(start, &mut Vec::new(), &mut leaves)?;
        self.semicolon().map(|()| leaves)
    }

    fn anchor(&mut self) -> Outcome<Anchor> {
        if self.is_word("package") {
            self.advance();
            return self.expect(Kind::PathSeparator, "`::`").map(|()| Anchor::Package);
        }
        let mut count = 0;
        while self.is_word("super") {
            self.advance();
            self.expect(Kind::PathSeparator, "`::`")?;
            count += 1;
        }
        Ok(if count == 0 { Anchor::Name } else { Anchor::Super(count) })
    }

    fn path_name(&mut self) -> Outcome<Ident> {
        match *self.token {
            Token { kind: Kind::Reserved, .. } if KEYWORDS.contains(&self.text()) => Err(self
                .report
                .error(self.span(), format!("`{}` cannot stand here in a path", self.text()))),
            Token { kind: Kind::Reserved, span, name: Some(name) }
                if !self.text().starts_with("__") =>
            {
                self.advance();
                Ok(Ident { name, span })
            }
            _ => self.ident("the name of a module or an item"),
        }
    }

    fn segment(&mut self, segments: &mut Vec<Ident>) -> Outcome {
        if segments.len() == MAX_SEGMENTS {
            return Err(self
                .report
                .error(self.span(), format!("a path may have at most {MAX_SEGMENTS} names")));
        }
        self.path_name().map(|name| segments.push(name))
    }

    fn finish_path(&self, start: Span, anchor: Anchor, segments: &[Ident]) -> Path<'a> {
        Path {
            anchor,
            segments: self.arena.alloc_slice_copy(segments),
            span: start.to(self.previous_span()),
        }
    }

    /// A collection in braces, or one path. Each starts with `prefix`.
    fn branches(
        &mut self,
        start: (Span, Anchor),
        prefix: &mut Vec<Ident>,
        leaves: &mut Vec<Leaf<'a>>,
    ) -> Outcome {
        if !self.eat(Kind::BraceOpen) {
            return self.branch(start, prefix, leaves);
        }
        loop {
            self.branch(start, prefix, leaves)?;
            if !self.continues(Kind::BraceClose, "`,` or `}`")? {
                return Ok(());
            }
        }
    }

    fn branch(
        &mut self,
        start: (Span, Anchor),
        prefix: &mut Vec<Ident>,
        leaves: &mut Vec<Leaf<'a>>,
    ) -> Outcome {
        if self.eat(Kind::Operator(BinaryOp::Multiply)) {
            if prefix.is_empty() && start.1 == Anchor::Name {
                let error = Diagnostic::error("a wildcard must follow the path of a module");
                return Err(self.report.add(error.at(self.previous_span())));
            }
            leaves.push((self.finish_path(start.0, start.1, prefix), None));
            return Ok(());
        }
        self.segment(prefix)?;
        if self.eat(Kind::PathSeparator) {
            self.branches(start, prefix, leaves)?;
        } else {
            let path = self.finish_path(start.0, start.1, prefix);
            let mut name = prefix.last().copied();
            if self.is_word("as") {
                self.advance();
                name = Some(self.path_name()?);
            }
            leaves.push((path, name));
        }
        prefix.pop();
        Ok(())
    }
}
