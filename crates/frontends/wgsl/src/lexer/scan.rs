//! Classifies 64 bytes at once, in code that the optimiser turns into vector instructions.
//!
//! A loop over single bytes would have a mispredicted branch at the end of most words.

/// How many bytes are classified together.
pub(super) const WINDOW: usize = 64;

/// Bit masks over a window, in which bit `n` describes byte `n`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// ASCII letters, digits and underscores.
    pub(super) word: u64,
    /// ASCII blank space.
    pub(super) blank: u64,
}

impl Window {
    /// Classifies the first bytes of `text`, which must fill a window.
    pub(super) fn of(text: &[u8]) -> Self {
        let window = text.first_chunk().unwrap_or(&[0; WINDOW]);
        Self {
            word: bits(window, |byte| {
                within(byte | 0x20, b'a', b'z') | within(byte, b'0', b'9') | (byte == b'_')
            }),
            blank: bits(window, |byte| (byte == b' ') | within(byte, b'\t', b'\r')),
        }
    }

    /// The bytes at which a token may start: all but blank space and the later bytes of a word.
    pub(super) fn starts(self) -> u64 {
        let inside_word = self.word & (self.word << 1);
        !(self.blank | inside_word)
    }
}

/// Skips the printable ASCII in a comment, and returns the offset after it. In a block comment it
/// also stops at each `*` and `/`. It leaves the last bytes of the text to the caller.
pub(super) fn skip_prose(text: &[u8], mut at: usize, is_block: bool) -> usize {
    let marks = if is_block { *b"*/" } else { [0; 2] };
    while let Some(window) = text[at..].first_chunk() {
        let run =
            bits(window, |byte| within(byte, b' ', b'~') & (byte != marks[0]) & (byte != marks[1]));
        at += run.trailing_ones() as usize;
        if run != u64::MAX {
            break;
        }
    }
    at
}

/// The mask of the bytes for which `belongs` holds. To be vectorised, `belongs` must have no
/// branch, so callers write `|` and `&` for `||` and `&&`.
fn bits(window: &[u8; WINDOW], belongs: impl Fn(u8) -> bool) -> u64 {
    let mut flags = [0; WINDOW];
    for at in 0..WINDOW {
        flags[at] = if belongs(window[at]) { 1 << (at % 8) } else { 0 };
    }
    // Each of eight flags has a different bit. Multiplying by 0x0101…01 adds them all up in the
    // highest byte.
    let sum = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(u64::MAX / 0xff) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, bytes| bits << 8 | sum(bytes))
}

fn within(byte: u8, low: u8, high: u8) -> bool {
    byte.wrapping_sub(low) <= high - low
}

#[test]
fn each_byte_is_judged_as_a_plain_loop_would() {
    for (byte, at) in (0..=u8::MAX).flat_map(|byte| [0, 7, 8, 33, 63].map(|at| (byte, at))) {
        let text = [vec![b'+'; at], vec![byte], vec![0; WINDOW]].concat();
        let window = Window::of(&text);
        assert_eq!(window.word, u64::from(byte.is_ascii_alphanumeric() || byte == b'_') << at);
        assert_eq!(window.blank, u64::from(matches!(byte, b' ' | b'\t'..=b'\r')) << at);
        let is_prose = matches!(byte, b' '..=b'~') && !matches!(byte, b'*' | b'/');
        assert_eq!(skip_prose(&text, 0, true), at + usize::from(is_prose));
    }
}
