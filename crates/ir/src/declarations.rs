//! What a source tells its host and the compiled code does not need.

use crate::{Name, Span, Value};

/// The names of a source's constants, and its doc comments. A front end keeps them only on request,
/// and no pass looks at them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Declarations {
    /// The constants at module scope, in source order.
    pub constants: Vec<NamedConstant>,
    /// The lines of each doc comment, with the span of the declaration or member that it is about,
    /// in source order.
    pub comments: Vec<(Span, Vec<String>)>,
}

/// A `const` at module scope.
#[derive(Clone, Copy, Debug)]
pub struct NamedConstant {
    /// Its name, which for WESL is the one after linking.
    pub name: Name,
    /// Its value, whose type may be abstract.
    pub value: Value,
    /// Where it is declared.
    pub span: Span,
}

impl Declarations {
    /// The lines of the doc comment on what is declared at `span`.
    pub fn comment(&self, span: Span) -> &[String] {
        let at = self.comments.partition_point(|(about, _)| about.end() <= span.start());
        match self.comments.get(at) {
            Some((about, lines)) if about.start() <= span.start() && !span.is_none() => lines,
            _ => &[],
        }
    }
}
