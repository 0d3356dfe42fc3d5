//! Finds the interned name and the token kind of each word.

use std::ops::Range;

use chiaro_ir::{Name, Names};

use super::Kind;
use super::words::classify;

/// Words that are shorter than this many bytes are cached.
pub(super) const KEY_BYTES: usize = size_of::<Key>();

/// The cache has 2 to the power of this many entries.
const CACHE_BITS: u32 = 8;

/// The bytes of a short word, followed by zeros.
#[derive(Clone, Copy)]
struct Key(u64, u64);

impl Key {
    /// The key of the word that takes the first `len` of these bytes.
    fn new(bytes: &[u8; KEY_BYTES], len: usize) -> Self {
        /// For each length, a mask that keeps that many bytes.
        static MASKS: [u128; KEY_BYTES] = {
            let (mut masks, mut len) = ([0; KEY_BYTES], 0);
            while len < KEY_BYTES {
                masks[len] = (1 << (8 * len)) - 1;
                len += 1;
            }
            masks
        };
        let word = u128::from_le_bytes(*bytes) & MASKS[len];
        Self(word as u64, (word >> 64) as u64)
    }

    /// The one entry of the cache that may hold this key, by Fibonacci hashing.
    fn slot(self) -> usize {
        let hash = (self.0 ^ self.1.rotate_left(23)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> (u64::BITS - CACHE_BITS)) as usize
    }
}

#[derive(Clone, Copy)]
struct Cached {
    key: Key,
    name: Option<Name>,
    kind: Kind,
}

pub(super) struct Vocabulary {
    pub(super) names: Names,
    /// The words seen most recently. A new word overwrites the one that has its slot.
    ///
    /// A few words make up most of any stretch of source. Interning and classifying every word
    /// costs 7% more instructions in a whole compile of `bench/real`.
    cache: [Cached; 1 << CACHE_BITS],
}

impl Vocabulary {
    pub(super) fn with_capacity(names: usize) -> Self {
        let cache = [Cached { key: Key(0, 0), name: None, kind: Kind::End }; _];
        Self { names: Names::with_capacity(names), cache }
    }

    /// The name and kind of the word `text[range]`. `bytes` holds the text from its start on.
    pub(super) fn look_up(
        &mut self,
        bytes: &[u8; KEY_BYTES],
        text: &str,
        range: Range<usize>,
    ) -> (Option<Name>, Kind) {
        let len = range.end - range.start;
        if len >= KEY_BYTES {
            return self.intern(text, range);
        }
        let key = Key::new(bytes, len);
        let slot = key.slot();
        if self.cache[slot].key.0 != key.0 || self.cache[slot].key.1 != key.1 {
            let (name, kind) = self.intern(text, range);
            self.cache[slot] = Cached { key, name, kind };
        }
        (self.cache[slot].name, self.cache[slot].kind)
    }

    /// As [`look_up`](Self::look_up), without the cache.
    pub(super) fn intern(&mut self, text: &str, range: Range<usize>) -> (Option<Name>, Kind) {
        let word = &text[range];
        (Some(self.names.intern(word)), classify(word.as_bytes()))
    }
}
