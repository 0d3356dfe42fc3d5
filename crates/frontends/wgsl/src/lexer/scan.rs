//! Judges many bytes at once. A loop over single bytes mispredicts at the end of each run.

/// How many bytes are judged together. The text must end in more zeros than that.
pub(super) const WINDOW: usize = 64;

/// The bytes of a window by their kind, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// ASCII letters, digits and underscores.
    pub(super) word: u64,
    /// ASCII blank space.
    pub(super) blank: u64,
}

impl Window {
    #[inline(never)]
    pub(super) fn at(text: &[u8], at: usize) -> Self {
        let window = text[at..].first_chunk().unwrap_or(&[0; WINDOW]);
        Self {
            word: bits(window, |byte| {
                within(byte | 0x20, b'a', b'z') | within(byte, b'0', b'9') | (byte == b'_')
            }),
            blank: bits(window, |byte| (byte == b' ') | within(byte, b'\t', b'\r')),
        }
    }

    /// Where tokens start, if each is a word or one other byte.
    #[inline]
    pub(super) fn starts(self) -> u64 {
        !(self.blank | self.word & self.word << 1)
    }
}

/// The first place from `at` on that is not printable ASCII, or in a block comment may open or close one.
pub(super) fn prose(text: &[u8], mut at: usize, is_block: bool) -> usize {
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

/// The optimiser makes vector instructions of this, as long as `belongs` has no branch.
#[inline(always)]
fn bits(window: &[u8; WINDOW], belongs: impl Fn(u8) -> bool) -> u64 {
    let mut flags = [0; WINDOW];
    for at in 0..WINDOW {
        flags[at] = if belongs(window[at]) { 1 << (at % 8) } else { 0 };
    }
    // The multiplication adds up the eight bytes in the highest.
    let sum = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(u64::MAX / 0xff) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, bytes| bits << 8 | sum(bytes))
}

#[inline(always)]
fn within(byte: u8, low: u8, high: u8) -> bool {
    byte.wrapping_sub(low) <= high - low
}

#[test]
fn each_byte_is_judged_as_a_plain_loop_would() {
    for (byte, at) in (0..=u8::MAX).flat_map(|byte| [0, 7, 8, 33, 63].map(|at| (byte, at))) {
        let text = [vec![b'+'; at], vec![byte], vec![0; WINDOW]].concat();
        let window = Window::at(&text, 0);
        assert_eq!(window.word, u64::from(byte.is_ascii_alphanumeric() || byte == b'_') << at);
        assert_eq!(window.blank, u64::from(matches!(byte, b' ' | b'\t'..=b'\r')) << at);
        let is_prose = matches!(byte, b' '..=b'~') && !matches!(byte, b'*' | b'/');
        assert_eq!(prose(&text, 0, true), at + usize::from(is_prose));
    }
}
