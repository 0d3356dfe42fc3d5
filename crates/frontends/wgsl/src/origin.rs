//! What the checker may ask about the text that a tree came from. It asks mostly after an error.

use chiaro_ir::{Diagnostic, Span};

/// One file of WGSL, or the files of a variant of WESL.
pub(crate) trait Origin {
    /// The text from an offset to the end of its file.
    fn text_from(&self, offset: u32) -> &str;

    /// A better error for an unknown name, if conditions or imports tell why it is unknown.
    fn explain_name(&self, _error: &Diagnostic, _name: &str) -> Option<Diagnostic> {
        None
    }

    /// The same for a member that the struct whose name is at `declaration` lacks.
    fn explain_member(
        &self,
        _error: &Diagnostic,
        _name: &str,
        _declaration: Span,
    ) -> Option<Diagnostic> {
        None
    }

    /// The names of the items that are in scope at a place, unless those are all items.
    fn names_in_scope(&self, _place: Span) -> Option<Vec<&str>> {
        None
    }
}

impl Origin for &str {
    fn text_from(&self, offset: u32) -> &str {
        &self[offset as usize..]
    }
}
