//! Turns what glslang prints into diagnostics.
//!
//! ```text
//! ERROR: 1.glsl:2: 'y' : undeclared identifier      noise.glsl:2:9: error: `y`: undeclared identifier
//! ```

use std::cell::OnceCell;
use std::collections::HashSet;

use chiaro_diagnostic::{Diagnostic, Severity, Source, Span};

use crate::copies::{self, CYCLE, FAULT};
use crate::directives::is_in_word;
use crate::files::{Files, span_of};
use crate::glslang::Run;

/// A diagnostic whose span counts from the start of one file.
pub(crate) struct Message {
    file: usize,
    diagnostic: Diagnostic,
}

impl Message {
    pub(crate) fn in_file(file: usize, diagnostic: Diagnostic) -> Self {
        Self { file, diagnostic }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.diagnostic.is_error()
    }
}

impl From<Diagnostic> for Message {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::in_file(0, diagnostic)
    }
}

/// The messages of a run. If it gave no binary, at least one is an error.
pub(crate) fn of(run: &Run, files: &Files) -> Vec<Message> {
    let parser = Parser { files, line_starts: vec![OnceCell::new(); files.all.len()] };
    let (mut messages, mut others, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    let mut failed_file = None;
    // The linker puts the name that a message is about on an indented line of its own.
    let printed = run.printed.replace("\r\n", "\n").replace(": \n    ", ": ");
    for line in printed.lines().map(str::trim).filter(|line| !is_noise(line)) {
        let Some((severity, text)) = severity_of(line) else {
            others.push(line);
            continue;
        };
        let message = parser.message(severity, text);
        // At an error, glslang drops the rest of the file and goes on in the one that included it. What it
        // finds there only follows from that.
        let place = parser.place_of(text).map(|(file, ..)| file);
        let is_consequence = failed_file.is_some_and(|failed: Option<usize>| {
            failed.zip(place).is_some_and(|(failed, file)| failed != file) || is_summary(text)
        });
        if message.is_error() {
            failed_file.get_or_insert(place);
        }
        if !is_consequence && seen.insert(line) {
            messages.push(message);
        }
    }
    let (program, status) = (&run.program, run.status);
    let is_explained = run.binary.is_some() || messages.iter().any(Message::is_error);
    let last = if !is_explained && status.success() {
        Diagnostic::error(format!("`{program}` wrote no SPIR-V"))
    } else if !is_explained {
        Diagnostic::error(format!("`{program}` failed ({status})"))
    } else if !others.is_empty() {
        Diagnostic::new(Severity::Info, format!("`{program}` has more to say"))
    } else {
        return messages;
    };
    messages.push(if others.is_empty() { last } else { last.with_note(others.join("\n")) }.into());
    messages
}

/// Makes the messages point into `source`, to which it adds the files that they need. Without a source,
/// it starts one with the shader's own text.
pub(crate) fn place(
    messages: Vec<Message>,
    files: &Files,
    source: Option<Source>,
) -> (Source, Vec<Diagnostic>) {
    let root = files.root();
    let mut source = source.unwrap_or_else(|| Source::shared(root.name.clone(), root.text.clone()));
    let mut starts = vec![None; files.all.len()];
    let diagnostics = messages.into_iter().map(|Message { file, diagnostic }| {
        let start = starts[file].get_or_insert_with(|| {
            let file = &files.all[file];
            let mut known = source.files().iter();
            let known = known.find(|it| it.name() == &*file.name && it.text() == &*file.text);
            let start = known.map(|it| it.start());
            start.unwrap_or_else(|| source.push(file.name.clone(), file.text.clone()))
        });
        diagnostic.shifted(*start)
    });
    let diagnostics = diagnostics.collect();
    (source, diagnostics)
}

/// Whether glslang prints this line whatever is in the shader, or whenever it fails.
fn is_noise(line: &str) -> bool {
    line.is_empty()
        || line == copies::name(0)
        || line == "SPIR-V is not generated for failed compile or link"
}

/// Whether, after an error, this message adds nothing.
fn is_summary(text: &str) -> bool {
    text.ends_with(": compilation terminated")
        || text.ends_with("No code generated.")
        || text.contains("stage: Missing entry point")
}

fn severity_of(line: &str) -> Option<(Severity, &str)> {
    let (word, text) = line.split_once(": ")?;
    match &*word.to_ascii_uppercase() {
        // "Missing functionality" means that the binary lacks a part of the shader.
        "ERROR" | "INTERNAL ERROR" | "UNIMPLEMENTED" => Some((Severity::Error, text)),
        "MISSING FUNCTIONALITY" => Some((Severity::Error, line)),
        "WARNING" => Some((Severity::Warning, text)),
        "NOTE" => Some((Severity::Info, text)),
        _ => None,
    }
}

struct Parser<'f> {
    files: &'f Files,
    /// For each file, where its lines start, once that has been needed.
    line_starts: Vec<OnceCell<Vec<usize>>>,
}

impl Parser<'_> {
    /// Reads `FILE:LINE: 'TOKEN' : REASON`. What has another form is kept whole.
    fn message(&self, severity: Severity, text: &str) -> Message {
        let Some((file, line, rest)) = self.place_of(text) else {
            return Diagnostic::new(severity, text).into();
        };
        let quoted = rest.strip_prefix('\'').and_then(|rest| rest.split_once("' :"));
        let (token, reason) = quoted.map_or(("", rest), |(token, reason)| (token, reason.trim()));
        if token == "#error"
            && let Some(message) = self.own_error(reason)
        {
            return message;
        }
        let text = if token.is_empty() { reason.into() } else { format!("`{token}`: {reason}") };
        Message::in_file(file, Diagnostic::new(severity, text).at(self.span(file, line, token)))
    }

    fn place_of<'t>(&self, text: &'t str) -> Option<(usize, usize, &'t str)> {
        let (place, rest) = text.split_once(": ")?;
        let (name, line) = place.split_once(':')?;
        let file = copies::index_of(name).filter(|&index| index < self.files.all.len())?;
        Some((file, line.parse().ok()?, rest.trim()))
    }

    /// What an `#error` means that is in the copies only.
    fn own_error(&self, text: &str) -> Option<Message> {
        let number = |prefix| text.strip_prefix(prefix)?.split(' ').next()?.parse::<usize>().ok();
        if let Some((file, fault)) = number(FAULT).and_then(|at| self.files.faults.get(at)) {
            return Some(Message::in_file(*file, fault.clone()));
        }
        let file = self.files.all.get(number(CYCLE)?)?;
        let (includer, place) = file.included_at?;
        let error = Diagnostic::error(format!("`{}` includes itself without end", file.name));
        Some(Message::in_file(includer, error.at(place).with_help("start it with `#pragma once`")))
    }

    /// The token, if the line has it exactly once, and else the line. glslang gives no column.
    fn span(&self, file: usize, line: usize, token: &str) -> Span {
        let text = self.files.all[file].text.trim_end();
        let starts = self.line_starts[file].get_or_init(|| {
            [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect()
        });
        // An error at the end of the file may be given a line past the last.
        let start = starts[line.clamp(1, starts.len()) - 1];
        let line = text[start..].lines().next().unwrap_or_default();
        let stands_alone = |&(at, _): &(usize, &str)| {
            !token.contains(is_in_word)
                || !line[..at].ends_with(is_in_word)
                    && !line[at + token.len()..].starts_with(is_in_word)
        };
        let mut places = line.match_indices(token).filter(stands_alone);
        let (from, to) = match (places.next(), places.next()) {
            (Some((at, _)), None) => (at, at + token.len()),
            _ => (line.len() - line.trim_start().len(), line.len()),
        };
        span_of(start + from..start + to)
    }
}
