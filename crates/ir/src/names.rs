//! Interned names.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

/// An interned name. Two names of one module are equal when their texts are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(NonZeroU32);

impl Name {
    /// A dense index, below [`Names::count`], for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The names of a module. `names[name]` is the text.
#[derive(Clone, Debug, Default)]
pub struct Names {
    text: String,
    entries: Vec<Entry>,
    /// A hash table with linear probing. Its size is a power of two, and at most half of it is full.
    table: Vec<Option<Name>>,
}

/// Most names fit their `head`, and are hashed and compared without a look at the text.
#[derive(Clone, Copy, Debug)]
struct Entry {
    head: Head,
    start: u32,
    len: u32,
}

/// The first bytes of a text, filled up with zeros.
type Head = [u64; 2];
const HEAD: usize = size_of::<Head>();

/// For each length, the bits of a head that a text of that length fills.
static FILLED: [Head; HEAD + 1] = {
    let (mut filled, mut len) = ([[0; 2]; HEAD + 1], 1);
    while len <= HEAD {
        let bits = u128::MAX >> (8 * (HEAD - len));
        filled[len] = [bits as u64, (bits >> 64) as u64];
        len += 1;
    }
    filled
};

fn head(text: &[u8]) -> Head {
    let bytes = text.iter().take(HEAD).rfold(0, |bytes, &byte| bytes << 8 | u128::from(byte));
    [bytes as u64, (bytes >> 64) as u64]
}

/// `tail` is what follows the head.
#[inline]
fn hash(head: Head, tail: &[u8]) -> usize {
    let tail = if tail.is_empty() { 0 } else { FxBuildHasher.hash_one(tail) };
    let product = u128::from(head[0] ^ 0x243f_6a88_85a3_08d3)
        * u128::from(head[1] ^ tail ^ 0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 64) as usize
}

#[inline]
fn tail(text: &[u8]) -> &[u8] {
    text.get(HEAD..).unwrap_or_default()
}

impl Entry {
    #[inline]
    fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl Names {
    /// No names yet, but room for this many.
    #[doc(hidden)]
    pub fn with_capacity(names: usize) -> Self {
        let (text, entries) = (String::with_capacity(names * 12), Vec::with_capacity(names));
        Self { text, entries, table: vec![None; (2 * names).next_power_of_two()] }
    }

    #[inline(never)]
    pub fn intern(&mut self, text: &str) -> Name {
        let head = head(text.as_bytes());
        self.lookup(head, text.len(), tail(text.as_bytes()))
            .unwrap_or_else(|free| self.insert(free, head, text))
    }

    /// Interns `source[range]`. For a lexer, as it is quicker than slicing first.
    #[inline(always)]
    #[doc(hidden)]
    pub fn intern_part(&mut self, source: &str, range: Range<usize>) -> Name {
        let len = range.end - range.start;
        let Some(window) = source.as_bytes().get(range.start..).and_then(<[u8]>::first_chunk)
        else {
            return self.intern(&source[range]);
        };
        let window = u128::from_le_bytes(*window);
        let (low, high) = (window as u64, (window >> 64) as u64);
        let Some(filled) = FILLED.get(len) else {
            return self.intern_long([low, high], &source[range]);
        };
        let head = [low & filled[0], high & filled[1]];
        self.lookup(head, len, &[]).unwrap_or_else(|free| self.insert(free, head, &source[range]))
    }

    #[inline(never)]
    fn intern_long(&mut self, head: Head, text: &str) -> Name {
        self.lookup(head, text.len(), tail(text.as_bytes()))
            .unwrap_or_else(|free| self.insert(free, head, text))
    }

    /// The bytes of a name, which are quicker to get than its text.
    #[inline]
    pub fn bytes(&self, name: Name) -> &[u8] {
        &self.text.as_bytes()[self.entries[name.index()].range()]
    }

    /// The name with this text, if anything has interned it.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.lookup(head(text.as_bytes()), text.len(), tail(text.as_bytes())).ok()
    }

    /// How many names there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// The name, or the place in the table where it belongs.
    #[inline(always)]
    fn lookup(&self, head: Head, len: usize, tail: &[u8]) -> Result<Name, usize> {
        let mut at = hash(head, tail);
        loop {
            at &= self.table.len().wrapping_sub(1);
            let Some(&Some(name)) = self.table.get(at) else { return Err(at) };
            let entry = &self.entries[name.index()];
            if entry.head[0] == head[0]
                && entry.head[1] == head[1]
                && entry.len as usize == len
                && (tail.is_empty() || self.text.as_bytes()[entry.range()].ends_with(tail))
            {
                return Ok(name);
            }
            at += 1;
        }
    }

    #[inline]
    fn insert(&mut self, free: usize, head: Head, text: &str) -> Name {
        let name = Name(NonZeroU32::MIN.saturating_add(self.entries.len() as u32));
        self.entries.push(Entry { head, start: self.text.len() as u32, len: text.len() as u32 });
        self.text.push_str(text);
        if 2 * self.entries.len() > self.table.len() {
            self.rehash();
        } else {
            self.table[free] = Some(name);
        }
        name
    }

    #[cold]
    fn rehash(&mut self) {
        self.table = vec![None; (2 * self.entries.len()).next_power_of_two().max(32)];
        for (index, entry) in (0..).zip(&self.entries) {
            let text = &self.text.as_bytes()[entry.range()];
            if let Err(free) = self.lookup(entry.head, text.len(), tail(text)) {
                self.table[free] = Some(Name(NonZeroU32::MIN.saturating_add(index)));
            }
        }
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        &self.text[self.entries[name.index()].range()]
    }
}

#[test]
fn a_name_is_its_text_wherever_it_stands() {
    let (mut names, source) = (Names::default(), "a_name_of_twenty_one a_name_of_twenty_two");
    let all = [0..1, 0..16, 0..20, 21..41]
        .map(|range| (names.intern_part(source, range.clone()), &source[range]));
    assert!(all.iter().all(|&(name, text)| names.intern(text) == name && &names[name] == text));
    assert_eq!(names.count(), 4);
}

#[test]
fn names_outlive_the_growth_of_the_table() {
    let mut names = Names::default();
    let texts: Vec<_> = (0..500).map(|at| format!("{at:0>width$}", width = at % 40)).collect();
    let all: Vec<_> = texts.iter().map(|text| Some(names.intern(text))).collect();
    assert!(texts.iter().map(|text| names.find(text)).eq(all));
    assert_eq!((names.count(), names.find("500")), (500, None));
}
