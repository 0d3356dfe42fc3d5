//! Reading and writing files, with `-` for standard input and output.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use chiaro::{Diagnostic, Source};

use crate::console::{Console, Failure, Outcome};
use crate::paths::{is_standard, standard};
use crate::places::{self, Place};

pub(crate) fn read(path: &Path, console: &Console) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let outcome = if is_standard(path) {
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    outcome.map_err(|error| {
        console.fail(
            Failure::Usage,
            path.display(),
            Diagnostic::error(format!("cannot read it: {error}")),
        )
    })
}

/// Reads a file as UTF-8, or as UTF-16 if it starts with that byte order mark. The mark is dropped.
pub(crate) fn read_text(path: &Path, console: &Console) -> Outcome<String> {
    let (text, error) = chiaro_folders::decode(&read(path, console)?);
    let Some(error) = error else { return Ok(text) };
    console.report(&Source::new(&path.to_string_lossy(), &text), &[error]);
    Err(Failure::Refused)
}

/// Writes a whole file or none of it. With no path, writes to standard output.
pub(crate) fn write(path: Option<&Path>, bytes: &[u8], console: &Console) -> Outcome {
    let path = path.unwrap_or(standard());
    let place = Place::of_output(path);
    let outcome = if place == Place::of_output(standard()) {
        send(io::stdout(), bytes)
    } else if place == Place::standard_error() {
        send(io::stderr(), bytes)
    } else if is_replaceable(path) {
        replace(path, bytes)
    } else {
        std::fs::File::options().append(true).open(path).and_then(|file| send(file, bytes))
    };
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(console.fail(
            Failure::Usage,
            path.display(),
            Diagnostic::error(format!("cannot write it: {error}")),
        )),
        _ => Ok(()),
    }
}

/// Writes text for people to standard output, or to standard error if one of `results` already goes
/// to standard output.
pub(crate) fn write_beside<'p>(
    results: impl IntoIterator<Item = &'p Path>,
    text: &str,
    console: &Console,
) -> Outcome {
    if take_standard_output(results) {
        console.say(text);
        return Ok(());
    }
    write(None, text.as_bytes(), console)
}

pub(crate) fn make_folder(path: &Path, console: &Console) -> Outcome {
    std::fs::create_dir_all(path).map_err(|error| {
        let error = Diagnostic::error(format!("cannot make this directory: {error}"));
        console.fail(Failure::Usage, path.display(), error)
    })
}

/// Whether writing to `path` makes a file under that name, and so reaches no stream or device.
pub(crate) fn is_plain(path: &Path) -> bool {
    let streams = [Place::of_output(standard()), Place::standard_error()];
    !streams.contains(&Place::of_output(path)) && is_replaceable(path)
}

/// Whether one of `results` goes to standard output, so that nothing else may.
pub(crate) fn take_standard_output<'p>(results: impl IntoIterator<Item = &'p Path>) -> bool {
    let standard_output = Place::of_output(standard());
    let is_taken = |path| Place::of_output(path) == standard_output;
    !standard_output.is_null() && results.into_iter().any(is_taken)
}

/// Whether `path` may be replaced by a new file. A folder, a device, a pipe or a file that the
/// shell holds open may not, and is opened in place instead.
fn is_replaceable(path: &Path) -> bool {
    !path.starts_with("/dev/fd")
        && !path.starts_with("/proc")
        && !path.to_string_lossy().ends_with(std::path::is_separator)
        && path.metadata().ok().is_none_or(|metadata| metadata.is_file())
}

fn send(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes)?;
    stream.flush()
}

/// Replaces the file that `path` leads to, so that a link stays a link.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(places::resolve(path)?)?;
    file.write_all(bytes)?;
    file.commit()
}
