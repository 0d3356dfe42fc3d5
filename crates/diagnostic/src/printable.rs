//! Makes text that comes from the user safe to print on a terminal.

/// Escapes the line breaks and other control characters in `text`, so that a terminal shows them
/// and does not act on them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        // The two ranges hold Unicode's line breaks and the marks that change the direction of
        // text.
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
