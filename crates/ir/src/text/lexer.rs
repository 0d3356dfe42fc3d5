//! The tokens of the text form: words, which may start with a sigil, strings, and single marks.

use crate::{Diagnostic, Span, unquote_format};

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

/// For each byte, whether it is an ASCII character of which words are made.
static WORD_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-');
        byte += 1;
    }
    table
};

pub(super) fn is_word_char(c: char) -> bool {
    if c.is_ascii() { WORD_BYTES[c as usize] } else { !c.is_whitespace() }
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
        self.start += self.token.len();
        self.skip_blanks();
        let rest = &self.text[self.start..];
        let len = match rest.as_bytes() {
            [] => 0,
            [b'-', b'>', ..] => 2,
            [b'%' | b'#' | b'$' | b'@', ..] => 1 + word_length(&rest[1..]),
            [b'"', ..] => unquote_format(rest).map_or(1, |(_, len)| len),
            // What is not a word is a mark of one byte.
            _ => word_length(rest).max(1),
        };
        std::mem::replace(&mut self.token, &rest[..len])
    }

    /// Moves `start` past blank space and comments.
    fn skip_blanks(&mut self) {
        self.on_new_line = false;
        loop {
            let rest = || &self.text[self.start..];
            self.start += match self.text.as_bytes()[self.start..] {
                [b' ' | b'\t' | b'\x0b' | b'\x0c', ..] => 1,
                [b'\n' | b'\r', ..] => {
                    self.on_new_line = true;
                    1
                }
                [b'/', b'/', ..] => rest().find(LINE_BREAKS).unwrap_or(rest().len()),
                [0x80..=0xff, ..]
                    if let Some(c) = rest().chars().next().filter(|c| c.is_whitespace()) =>
                {
                    c.len_utf8()
                }
                _ => return,
            };
        }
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
    let ascii = text.bytes().position(|byte| !WORD_BYTES[usize::from(byte)]).unwrap_or(text.len());
    match text.as_bytes().get(ascii) {
        Some(0x80..) => text.find(|c| !is_word_char(c)).unwrap_or(text.len()),
        _ => ascii,
    }
}
