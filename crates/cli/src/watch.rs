//! `--watch`. It polls the files, because that notices every way of saving on every file system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::console::{Console, Outcome};

const INTERVAL: Duration = Duration::from_millis(100);

/// When a file was last changed, and its length. `None` if it is not there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
}

fn is_gone(path: &Path) -> bool {
    std::thread::sleep(INTERVAL);
    stamp(path).is_none()
}

/// Builds all inputs, and then rebuilds each one when it or a file that it `needs` changes. If the
/// options file changes, all are rebuilt.
pub(crate) fn forever(
    inputs: &[PathBuf],
    options: Option<&Path>,
    console: &Console,
    needs: impl Fn(&Path) -> Vec<PathBuf>,
    mut build: impl FnMut(&[PathBuf]) -> Outcome,
) -> Outcome {
    if inputs.iter().any(|path| crate::paths::is_standard(path)) {
        return Err(console.usage("standard input cannot be watched"));
    }
    // For each input, the files that its last build needed, as they were then.
    let mut known: Vec<Option<BTreeMap<PathBuf, Stamp>>> = vec![None; inputs.len()];
    loop {
        let mut changed = Vec::new();
        for (input, known) in inputs.iter().zip(&mut known) {
            // Some editors remove a file for a moment as they save, so one that is missing counts
            // only if it still is a little later.
            let differs = |(path, was): (&PathBuf, &Stamp)| {
                stamp(path) != *was && (stamp(path).is_some() || is_gone(path))
            };
            if known.as_ref().is_none_or(|files| files.iter().any(differs)) {
                let files = [input.clone()]
                    .into_iter()
                    .chain(options.map(Path::to_path_buf))
                    .chain(needs(input));
                changed.push((
                    input,
                    known.insert(files.map(|path| (path.clone(), stamp(&path))).collect()),
                ));
            }
        }
        if !changed.is_empty() {
            let started = SystemTime::now();
            let paths: Vec<_> = changed.iter().map(|it| it.0.clone()).collect();
            let verdict = if build(&paths).is_ok() { "compiled" } else { "failed" };
            for (input, known) in changed {
                let needed: BTreeSet<_> = needs(input).into_iter().collect();
                known.retain(|path, _| {
                    path == input || Some(&**path) == options || needed.contains(path)
                });
                for path in needed {
                    // A newly imported file that was saved during the build may have been read too early.
                    let before = stamp(&path).filter(|(time, _)| *time < started);
                    known.entry(path).or_insert(before);
                }
            }
            console.note(&format!("{verdict}; watching for changes"));
        }
        std::thread::sleep(INTERVAL);
    }
}
