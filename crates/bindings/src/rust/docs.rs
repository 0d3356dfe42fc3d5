//! A shader's comment as Rust's documentation.
//!
//! `cargo test` runs the code blocks of a doc comment, and rustdoc puts its HTML into the page. So a
//! fenced block is marked as text, and nothing else can start a block, a tag or a link.

use crate::text::plain;

pub(super) fn markdown(doc: &[String]) -> Vec<String> {
    let mut is_fenced = false;
    let mut lines = Vec::new();
    for line in doc.iter().map(|line| plain(line)) {
        lines.push(if line.trim_start().starts_with("```") {
            is_fenced = !is_fenced;
            if is_fenced { "```text" } else { "```" }.into()
        } else if is_fenced {
            line
        } else {
            prose(&line)
        });
    }
    lines.extend(is_fenced.then(|| "```".into()));
    lines
}

/// A line without the runs of blanks that would make it code, and with its marks escaped. Simple
/// `code spans` stay.
fn prose(line: &str) -> String {
    let line = line.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let has_spans = !line.contains("``") && line.matches('`').count() % 2 == 0;
    let (mut escaped, mut is_in_span) = (String::new(), false);
    for c in line.chars() {
        if c == '`' && has_spans {
            is_in_span = !is_in_span;
        } else if !is_in_span && matches!(c, '`' | '~' | '<' | '[' | ']' | '\\') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
