//! The names that a target keeps for itself.

/// A static set of words. `cargo xtask codegen` writes each from a back end's `reserved.def`.
#[derive(Debug)]
pub struct Reserved {
    text: &'static str,
    table: &'static [u32],
    prefixes: &'static [&'static str],
    /// A bit for the first three bytes of each prefix, so that most names are compared with none.
    openings: [u64; 16],
}

const fn opening(name: &[u8]) -> usize {
    match *name {
        [a, b, c, ..] => (a as usize * 97 + b as usize * 13 + c as usize) % 1024,
        _ => 0,
    }
}

impl Reserved {
    /// `text` has the words, one after another. `table` is a hash table with linear probing, whose size
    /// is a power of two; an entry is a word's start in `text` times 256, plus its length, or 0.
    ///
    /// # Panics
    ///
    /// If a prefix has fewer than three bytes.
    pub const fn new(
        prefixes: &'static [&'static str],
        text: &'static str,
        table: &'static [u32],
    ) -> Self {
        let (mut openings, mut at) = ([0; 16], 0);
        while at < prefixes.len() {
            assert!(prefixes[at].len() >= 3);
            openings[opening(prefixes[at].as_bytes()) / 64] |=
                1 << (opening(prefixes[at].as_bytes()) % 64);
            at += 1;
        }
        Self { text, table, prefixes, openings }
    }

    /// Whether `name` is one of the words, or starts with one of the prefixes.
    pub fn contains(&self, name: &str) -> bool {
        self.has_prefix(name.as_bytes()) || self.has_word(name)
    }

    pub(crate) fn has_prefix(&self, name: &[u8]) -> bool {
        self.openings[opening(name) / 64] >> (opening(name) % 64) & 1 != 0
            && self.prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
    }

    /// Where the search for a word starts, before it is reduced to the size of the table. `head` is
    /// the word's first bytes, filled up with zeros.
    pub(crate) const fn hash(head: &[u8; 16]) -> usize {
        let head = u128::from_le_bytes(*head);
        let mixed = (head as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (head >> 64) as u64;
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as usize
    }

    pub(crate) fn has_word(&self, name: &str) -> bool {
        self.has_word_with_head(
            name.as_bytes(),
            &std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0)),
        )
    }

    #[inline]
    pub(crate) fn has_word_with_head(&self, name: &[u8], head: &[u8; 16]) -> bool {
        let mut at = Self::hash(head);
        loop {
            at &= self.table.len() - 1;
            let (start, len) = ((self.table[at] >> 8) as usize, (self.table[at] & 255) as usize);
            if len == 0 {
                return false;
            }
            if len == name.len() && &self.text.as_bytes()[start..start + len] == name {
                return true;
            }
            at += 1;
        }
    }
}
