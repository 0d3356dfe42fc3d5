//! The tokens of the text form: words, which may start with a sigil, strings, and single marks.

use crate::{Diagnostic, Span, unquote_format};

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '_' | '.' | '-')
        || !(c.is_ascii() || c.is_whitespace())
}

pub(super) struct Lexer<'t> {
    text: &'t str,
    /// The next token: empty at the end of the text.
    pub(super) token: &'t str,
    start: usize,
    /// Whether a line break comes before the next token.
    pub(super) on_new_line: bool,
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let mut lexer = Self { text, token: "", start: 0, on_new_line: true };
        lexer.take();
        lexer
    }

    pub(super) fn span(&self) -> Span {
        Span::new(self.start as u32, (self.start + self.token.len()) as u32)
    }

    pub(super) fn take(&mut self) -> &'t str {
        let mut rest = &self.text[self.start + self.token.len()..];
        self.on_new_line = false;
        while let Some(first) = rest.chars().next() {
            if first.is_whitespace() {
                self.on_new_line |= LINE_BREAKS.contains(&first);
                rest = &rest[first.len_utf8()..];
            } else if rest.starts_with("//") {
                rest = &rest[rest.find(LINE_BREAKS).unwrap_or(rest.len())..];
            } else {
                break;
            }
        }
        self.start = self.text.len() - rest.len();

        let len = match rest.chars().next() {
            _ if rest.starts_with("->") => 2,
            Some('%' | '#' | '$' | '@') => 1 + word_length(&rest[1..]),
            Some('"') => unquote_format(rest).map_or(1, |(_, len)| len),
            Some(c) if is_word_char(c) => word_length(rest),
            other => other.map_or(0, char::len_utf8),
        };
        std::mem::replace(&mut self.token, &rest[..len])
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.token == token && !self.take().is_empty()
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// Takes the next token if `read` makes something of it.
    pub(super) fn read<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&'t str) -> Option<T>,
    ) -> Result<T, Diagnostic> {
        let value = read(self.token).ok_or_else(|| self.expected(what))?;
        self.take();
        Ok(value)
    }

    pub(super) fn number<T: std::str::FromStr>(&mut self) -> Result<T, Diagnostic> {
        self.read("a number", |token| token.parse().ok())
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let found = if self.token.is_empty() {
            "the end of the text".into()
        } else {
            format!("`{}`", self.token)
        };
        Diagnostic::error(format!("expected {what}, found {found}")).at(self.span())
    }
}

/// How many bytes the word at the start of `text` takes.
fn word_length(text: &str) -> usize {
    let ascii =
        text.bytes().take_while(|&byte| byte.is_ascii() && is_word_char(byte.into())).count();
    match text.as_bytes().get(ascii) {
        Some(0x80..) => text.find(|c| !is_word_char(c)).unwrap_or(text.len()),
        _ => ascii,
    }
}
