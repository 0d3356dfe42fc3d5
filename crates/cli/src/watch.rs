//! `--watch`. It polls the files, because that notices every way of saving on every file system.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::console::{Console, Outcome};

const INTERVAL: Duration = Duration::from_millis(100);

/// Builds all inputs, and then rebuilds each one when it changes. If the options file changes, all
/// are rebuilt.
pub(crate) fn forever(
    inputs: &[PathBuf],
    options: Option<&Path>,
    console: &Console,
    build: impl Fn(&[PathBuf]) -> Outcome,
) -> Outcome {
    if inputs.iter().any(|path| crate::paths::is_standard(path)) {
        return Err(console.usage("standard input cannot be watched"));
    }
    let stamp = |path: &Path| {
        path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
    };
    let (mut known, mut known_options) = (vec![None; inputs.len()], None);
    loop {
        let options = Some(options.and_then(stamp));
        let all = std::mem::replace(&mut known_options, options) != options;
        let mut changed = Vec::new();
        for (path, known) in inputs.iter().zip(&mut known) {
            // Some editors remove the file for a moment as they save, so a missing file counts as
            // unchanged.
            let now = stamp(path).or(*known);
            changed.extend((std::mem::replace(known, now) != now || all).then(|| path.clone()));
        }
        if !changed.is_empty() {
            let verdict = if build(&changed).is_ok() { "compiled" } else { "failed" };
            console.note(&format!("{verdict}; watching for changes"));
        }
        std::thread::sleep(INTERVAL);
    }
}
