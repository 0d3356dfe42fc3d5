//! From the text of a word to its name and kind.

use std::ops::Range;

use chiaro_ir::{Name, Names};

use super::Kind;
use super::words::WORDS;

/// The bytes of a short word, filled up with zeros.
type Head = [u64; 2];
pub(super) const HEAD: usize = size_of::<Head>();

const fn head(window: &[u8; HEAD], len: usize) -> Head {
    static FILLED: [u128; HEAD] = {
        let (mut filled, mut len) = ([0; HEAD], 1);
        while len < HEAD {
            filled[len] = filled[len - 1] << 8 | 0xff;
            len += 1;
        }
        filled
    };
    let bytes = u128::from_le_bytes(*window) & FILLED[len % HEAD];
    [bytes as u64, (bytes >> 64) as u64]
}

/// A hash of this many bits.
const fn hash(head: Head, bits: u32) -> usize {
    ((head[0] ^ head[1].rotate_left(23)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits))
        as usize
}

const KEYWORD_BITS: u32 = 11;

/// A hash table with linear probing. An entry is one more than a place in `WORDS`, or 0.
static KEYWORDS: [u8; 1 << KEYWORD_BITS] = {
    assert!(WORDS.len() < u8::MAX as usize);
    let (mut table, mut index) = ([0; 1 << KEYWORD_BITS], 0);
    while index < WORDS.len() {
        let mut at = keyword_hash(WORDS[index].0.as_bytes());
        while table[at] != 0 {
            at = (at + 1) % table.len();
        }
        index += 1;
        table[at] = index as u8;
    }
    table
};

const fn keyword_hash(word: &[u8]) -> usize {
    let (first, middle, last) = (word[0], word[word.len() / 2], word[word.len() - 1]);
    hash([u32::from_le_bytes([first, middle, last, word.len() as u8]) as u64, 0], KEYWORD_BITS)
}

fn classify(word: &[u8]) -> Kind {
    let mut at = keyword_hash(word);
    while let Some(&(text, kind)) = WORDS.get(usize::from(KEYWORDS[at]).wrapping_sub(1)) {
        if text.as_bytes() == word {
            return kind;
        }
        at = (at + 1) % KEYWORDS.len();
    }
    if word.starts_with(b"__") { Kind::Reserved } else { Kind::Identifier }
}

const RECENT_BITS: u32 = 8;

#[derive(Clone, Copy)]
struct Recent {
    head: Head,
    name: Option<Name>,
    kind: Kind,
}

pub(super) struct Vocabulary {
    pub(super) names: Names,
    /// A few words make up most of any stretch of source, and are found here in one step.
    recent: [Recent; 1 << RECENT_BITS],
}

impl Vocabulary {
    #[inline(always)]
    pub(super) fn new(names: usize) -> Self {
        let recent = [Recent { head: [0; 2], name: None, kind: Kind::End }; _];
        Self { names: Names::with_capacity(names), recent }
    }

    /// The word `text[range]`, whose first bytes are those of `window`.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        window: &[u8; HEAD],
        text: &str,
        range: Range<usize>,
    ) -> (Option<Name>, Kind) {
        let len = range.end - range.start;
        if len >= HEAD {
            return self.intern(text, range);
        }
        let head = head(window, len);
        let at = hash(head, RECENT_BITS);
        if self.recent[at].head[0] != head[0] || self.recent[at].head[1] != head[1] {
            let (name, kind) = self.intern(text, range);
            self.recent[at] = Recent { head, name, kind };
        }
        (self.recent[at].name, self.recent[at].kind)
    }

    #[inline(never)]
    pub(super) fn intern(&mut self, text: &str, range: Range<usize>) -> (Option<Name>, Kind) {
        (Some(self.names.intern_part(text, range.clone())), classify(&text.as_bytes()[range]))
    }
}

#[test]
fn every_listed_word_has_its_kind() {
    assert!(WORDS.iter().all(|&(word, kind)| classify(word.as_bytes()) == kind));
    assert_eq!([&b"vars"[..], b"__x"].map(classify), [Kind::Identifier, Kind::Reserved]);
}
