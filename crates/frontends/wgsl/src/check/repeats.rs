//! Finds what is given twice: a member, a case, a location or a binding.

use chiaro_ir::Span;

/// The spans of two entries with the same key, the earlier first. It sorts the entries.
pub(super) fn first_repeat<K: Ord + Copy>(entries: &mut [(K, Span)]) -> Option<(Span, Span)> {
    entries.sort_unstable();
    entries.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| (pair[0].1, pair[1].1))
}
