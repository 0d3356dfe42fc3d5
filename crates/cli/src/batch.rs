//! Working on many files at once.

use rayon::prelude::*;

use crate::console::Console;

/// Runs `job` for every item, on all cores.
pub(crate) fn map<T: Sync, R: Send>(
    items: &[T],
    console: &Console,
    job: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    if let [item] = items {
        return vec![job(item)];
    }
    console.with_progress(items.len(), |bar| {
        items.par_iter().map(&job).inspect(|_| bar.inc(1)).collect()
    })
}
