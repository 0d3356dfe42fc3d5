//! Where calls leave their diagnostics.

use std::cell::OnceCell;
use std::ffi::{CString, c_char};

use chiaro::Source;

use crate::call::Report;
use crate::chiaro_diagnostic;
use crate::diagnostic::Entry;
use crate::pointers::c_string;

/// The errors and warnings of all calls that were given it, in order. One thread may use it at a time.
#[derive(Default)]
pub struct chiaro_log {
    #[expect(clippy::vec_box, reason = "C keeps pointers to entries while the log grows")]
    entries: Vec<Box<Entry>>,
    text: String,
    text_for_c: OnceCell<CString>,
}

impl chiaro_log {
    pub(crate) fn add(&mut self, report: &Report) {
        let whole = Source::new(&report.name, "");
        for diagnostic in &report.diagnostics {
            let is_placed = !diagnostic.span().is_none() || !diagnostic.labels().is_empty();
            let files = if is_placed { &report.files } else { &whole };
            let rendered = diagnostic.render_in(files);
            self.entries.push(Box::new(Entry::new(diagnostic, files, &rendered)));
            self.text.extend([&rendered, "\n"]);
            self.text_for_c.take();
        }
    }
}

/// Makes an empty log.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_log_new() -> Box<chiaro_log> {
    Box::default()
}

/// All diagnostics as the command line shows them, or "" if there are none. The string lives until the log
/// is given to a call that may add to it, or is freed.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_log_text(log: Option<&chiaro_log>) -> *const c_char {
    log.map_or(c"", |log| log.text_for_c.get_or_init(|| c_string(&log.text))).as_ptr()
}

/// The number of diagnostics.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_log_count(log: Option<&chiaro_log>) -> usize {
    log.map_or(0, |log| log.entries.len())
}

/// One diagnostic, or NULL if `index` is past the last. It and all that it points to live until the log is
/// freed.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_log_get(
    log: Option<&chiaro_log>,
    index: usize,
) -> Option<&chiaro_diagnostic> {
    Some(&log?.entries.get(index)?.view)
}

/// Frees a log.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_log_free(log: Option<Box<chiaro_log>>) {
    drop(log);
}
