//! The names that FXC reserves beyond those of `reserved.def`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use chiaro_c_like::Reserved;

use crate::reserved::RESERVED;

/// A type, and the macros that FXC defines.
const WORDS: [&str; 6] =
    ["String", "D3D10_COMPILER", "D3DX", "D3DX_VERSION", "DIRECT3D", "HLSL_VERSION"];

/// Keywords in which each letter may be of either case.
const IN_ANY_CASE: [&str; 4] = ["asm", "decl", "pass", "technique"];

pub(crate) static RESERVED_BY_FXC: Reserved = Reserved {
    words: |first, length| match MERGED.get(&(first, length)) {
        Some(words) => words,
        None => (RESERVED.words)(first, length),
    },
    prefixes: |first| (RESERVED.prefixes)(first),
};

/// For the first byte and the length of each of these words, all the reserved words that have them.
static MERGED: LazyLock<BTreeMap<(u8, usize), Vec<&str>>> = LazyLock::new(|| {
    let mut merged = BTreeMap::new();
    for word in WORDS.into_iter().chain(SPELLINGS.iter().map(String::as_str)) {
        let (first, length) = (word.as_bytes()[0], word.len());
        let known = || (RESERVED.words)(first, length).to_vec();
        merged.entry((first, length)).or_insert_with(known).push(word);
    }
    merged
});

static SPELLINGS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let with_capitals = |word: &str, capitals: u32| {
        let letter = |(at, c): (usize, char)| match capitals >> at & 1 {
            0 => c,
            _ => c.to_ascii_uppercase(),
        };
        word.char_indices().map(letter).collect()
    };
    let all = |word: &'static str| (0..1 << word.len()).map(move |it| with_capitals(word, it));
    IN_ANY_CASE.into_iter().flat_map(all).collect()
});
