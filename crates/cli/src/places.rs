//! Works out which file a path leads to, so that no result overwrites an input or another result.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use chiaro::Diagnostic;
use file_id::{FileId, get_file_id};
use soft_canonicalize::soft_canonicalize;
use unicode_normalization::UnicodeNormalization;

use crate::console::{Console, Failure, Outcome};
use crate::paths::{is_standard, shown};

/// The identity of a file, which is equal for all paths that lead to it.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Existing(FileId),
    /// A file that does not exist yet. It is known by its path, with links followed and
    /// [folded](fold).
    Future(String),
}

impl Place {
    fn of(path: &Path) -> Self {
        get_file_id(path).map(Self::Existing).unwrap_or_else(|_| {
            // The path may still lead to an existing file: `new/../a.wgsl` will be `a.wgsl` once
            // the folder `new` has been made.
            let path = resolve(path).unwrap_or_else(|_| path.into());
            let future = |_| Self::Future(fold(&path));
            get_file_id(&path).map_or_else(future, Self::Existing)
        })
    }

    pub(crate) fn of_output(path: &Path) -> Self {
        Self::of(if is_standard(path) { Path::new("/dev/stdout") } else { path })
    }

    pub(crate) fn standard_error() -> Self {
        Self::of(Path::new("/dev/stderr"))
    }

    /// Whether this is the device that drops all that is written to it.
    pub(crate) fn is_null(&self) -> bool {
        *self == Self::of(Path::new("/dev/null"))
    }
}

/// A path without what many file systems ignore: case, and how Unicode composes its letters.
fn fold(path: &Path) -> String {
    path.to_string_lossy().to_lowercase().to_uppercase().nfd().collect()
}

/// The path with all links followed, whether or not its file exists.
pub(crate) fn resolve(path: &Path) -> std::io::Result<PathBuf> {
    // Two calls are needed. The first follows no link that comes after a missing folder, but it
    // removes `new/..`, so that the second can.
    soft_canonicalize(soft_canonicalize(path)?)
}

/// Refuses a run that names standard input twice.
pub(crate) fn read_input_once(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    console: &Console,
) -> Outcome {
    if inputs.into_iter().filter(|path| is_standard(path.as_ref())).count() > 1 {
        return Err(console.usage("standard input can be read only once"));
    }
    Ok(())
}

/// Refuses a run in which a result would overwrite an input, or two results would go to one file.
///
/// Each result is a description, such as "the result for a.wgsl", and its path.
pub(crate) fn keep_apart<'p>(
    inputs: impl IntoIterator<Item = &'p (impl AsRef<Path> + ?Sized + 'p)>,
    results: impl IntoIterator<Item = (String, impl AsRef<Path>)>,
    console: &Console,
) -> Outcome {
    let inputs: Vec<&Path> = inputs.into_iter().map(AsRef::as_ref).collect();
    read_input_once(&inputs, console)?;
    let mut read = HashMap::new();
    for path in inputs {
        let file = if is_standard(path) { Path::new("/dev/stdin") } else { path };
        // Only files need protection. Writing to a terminal or a socket that is also read loses
        // nothing.
        if file.metadata().ok().is_none_or(|metadata| metadata.is_file()) {
            read.insert(Place::of(file), path);
        }
    }
    let mut written = HashMap::new();
    for (result, path) in results {
        let (path, place) = (path.as_ref(), Place::of_output(path.as_ref()));
        if let Some(input) = read.get(&place) {
            let input =
                if is_standard(input) { "that standard input reads".into() } else { shown(input) };
            return Err(console.usage(format!("{result} would overwrite the input {input}")));
        }
        if place.is_null() {
            continue;
        }
        // The name counts even if the file exists, so that what builds now also builds from scratch.
        let name = resolve(path).ok().filter(|_| !is_standard(path));
        let places = [Some(place), name.map(|name| Place::Future(fold(&name)))];
        if let Some(other) = places.iter().flatten().find_map(|place| written.get(place)) {
            return Err(console.fail(Failure::Usage, "chiaro", collision(other, &result, path)));
        }
        let entry = (result, path.to_path_buf());
        written.extend(places.into_iter().flatten().map(|place| (place, entry.clone())));
    }
    Ok(())
}

fn collision((first, first_path): &(String, PathBuf), second: &str, path: &Path) -> Diagnostic {
    let place = if is_standard(path) { "standard output".into() } else { shown(path) };
    let error = Diagnostic::error(format!("{first} and {second} would both be written to {place}"));
    if first_path == path || fold(first_path) != fold(path) {
        return error;
    }
    error.with_note(format!("many file systems cannot tell that name from {}", shown(first_path)))
}
