//! The text that spans point into.

use std::sync::Arc;

/// The file that a shader came from, for debuggers. Clones share its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// Copies the name and the text.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// The name under which a debugger shows the file, usually its path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text, into which spans are byte offsets.
    pub fn text(&self) -> &str {
        &self.text
    }
}

#[test]
fn a_source_keeps_its_name_and_text() {
    let source = Source::new("a.wgsl", "const a = 1;");
    assert_eq!((source.name(), source.text()), ("a.wgsl", "const a = 1;"));
}
