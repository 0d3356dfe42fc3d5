//! Questions about a path that can be answered without looking at the file system.

use std::path::Path;

use chiaro_diagnostic::printable;

/// The path that stands for standard input or output.
pub(crate) fn standard() -> &'static Path {
    Path::new("-")
}

pub(crate) fn is_standard(path: &Path) -> bool {
    path == standard()
}

/// The extension in lower case. It is empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A path for the text of a message, with control characters as escapes.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
