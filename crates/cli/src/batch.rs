//! Working on many files at once.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::console::{Console, Outcome};

/// Runs `job` for every file, on all cores, and goes on past failures.
pub(crate) fn for_each_file(
    paths: &[PathBuf],
    console: &Console,
    job: impl Fn(&Path) -> Outcome + Sync,
) -> Outcome {
    if let [path] = paths {
        return job(path);
    }
    let worst = console.with_progress(paths.len(), |bar| {
        paths.par_iter().map(|path| job(path)).inspect(|_| bar.inc(1)).filter_map(Result::err).max()
    });
    worst.map_or(Ok(()), Err)
}
