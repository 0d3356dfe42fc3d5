//! A diagnostic as C reads it.

use std::ffi::{CString, c_char};

use chiaro::{Diagnostic, LineIndex, Severity, Source, Span};

use crate::pointers::c_string;

/// How serious a diagnostic is. A greater value is more serious.
pub type chiaro_severity = u32;
/// A remark.
pub const CHIARO_SEVERITY_INFO: chiaro_severity = 1;
/// The shader is valid, but may not do what its author meant.
pub const CHIARO_SEVERITY_WARNING: chiaro_severity = 2;
/// The call has failed.
pub const CHIARO_SEVERITY_ERROR: chiaro_severity = 3;

/// A stretch of a file. Lines and columns count from 1, and columns count Unicode code points. All four
/// numbers are 0 if only the file is known.
#[repr(C)]
pub struct chiaro_place {
    /// The name that the host gave the file. It is "options" for `chiaro_options.json`, and "chiaro" for a
    /// wrong argument.
    pub file: *const c_char,
    /// The line of the first character.
    pub line: u32,
    /// The column of the first character.
    pub column: u32,
    /// The line just past the last character.
    pub end_line: u32,
    /// The column just past the last character.
    pub end_column: u32,
}

/// A remark about one more place, such as an earlier declaration.
#[repr(C)]
pub struct chiaro_label {
    /// The remark.
    pub message: *const c_char,
    /// What it is about.
    pub place: chiaro_place,
}

/// An error, a warning or a remark. Only the library makes one, and a later version may add members at the
/// end.
#[repr(C)]
pub struct chiaro_diagnostic {
    /// One of `CHIARO_SEVERITY_*`.
    pub severity: chiaro_severity,
    /// What is wrong, without the severity or the place.
    pub message: *const c_char,
    /// Where it is wrong.
    pub place: chiaro_place,
    /// Related places, in the order in which to read them.
    pub labels: *const chiaro_label,
    /// The length of `labels`.
    pub label_count: usize,
    /// Background that has no place.
    pub notes: *const *const c_char,
    /// The length of `notes`.
    pub note_count: usize,
    /// What would fix the problem, or NULL.
    pub help: *const c_char,
    /// All of the above with the source lines, as the command line shows it.
    pub rendered: *const c_char,
}

/// A diagnostic, with the memory that it points into.
pub(crate) struct Entry {
    pub(crate) view: chiaro_diagnostic,
    _memory: (Strings, Vec<chiaro_label>, Vec<*const c_char>),
}

#[derive(Default)]
struct Strings(Vec<CString>);

impl Entry {
    pub(crate) fn new(diagnostic: &Diagnostic, files: &Source, rendered: &str) -> Self {
        let mut strings = Strings::default();
        let labels = diagnostic.labels().iter().map(|label| chiaro_label {
            message: strings.keep(&label.message),
            place: place(label.span, files, &mut strings),
        });
        let labels: Vec<_> = labels.collect();
        let notes: Vec<_> = diagnostic.notes().iter().map(|note| strings.keep(note)).collect();
        let view = chiaro_diagnostic {
            severity: match diagnostic.severity() {
                Severity::Error => CHIARO_SEVERITY_ERROR,
                Severity::Warning => CHIARO_SEVERITY_WARNING,
                Severity::Info | _ => CHIARO_SEVERITY_INFO,
            },
            message: strings.keep(diagnostic.message()),
            place: place(diagnostic.span(), files, &mut strings),
            labels: labels.as_ptr(),
            label_count: labels.len(),
            notes: notes.as_ptr(),
            note_count: notes.len(),
            help: diagnostic.help().map_or(std::ptr::null(), |help| strings.keep(help)),
            rendered: strings.keep(rendered),
        };
        Self { view, _memory: (strings, labels, notes) }
    }
}

impl Strings {
    fn keep(&mut self, text: &str) -> *const c_char {
        self.0.push_mut(c_string(text)).as_ptr()
    }
}

fn place(span: Span, files: &Source, strings: &mut Strings) -> chiaro_place {
    let (source, within) = files.locate(span);
    let file = strings.keep(source.name());
    if span.is_none() {
        return chiaro_place { file, line: 0, column: 0, end_line: 0, end_column: 0 };
    }
    let lines = LineIndex::new(source.text());
    let (start, end) = (lines.location(within.start()), lines.location(within.end()));
    chiaro_place {
        file,
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
    }
}
