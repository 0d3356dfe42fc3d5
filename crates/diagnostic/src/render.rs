//! Diagnostics as text for a terminal.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Diagnostic, LineIndex, Severity, Source, SourceLines, Span, printable};

/// How many bytes of a long line are shown on each side of a span's start.
const EXCERPT: usize = 60;

impl Diagnostic {
    /// The message with `path:line:column` and the source lines that it is about.
    pub fn render(&self, path: &str, source: &str) -> String {
        self.render_in(&Source::new(path, source))
    }

    /// As [`render`](Self::render), with ANSI colours.
    pub fn render_colored(&self, path: &str, source: &str) -> String {
        self.render_colored_in(&Source::new(path, source))
    }

    /// As [`render`](Self::render), for a shader of any number of files.
    pub fn render_in(&self, source: &Source) -> String {
        self.render_with(&Renderer::plain(), source)
    }

    /// As [`render_in`](Self::render_in), with ANSI colours.
    pub fn render_colored_in(&self, source: &Source) -> String {
        self.render_with(&Renderer::styled(), source)
    }

    fn render_with(&self, renderer: &Renderer, files: &Source) -> String {
        let all_lines = SourceLines::new(files);
        let level = match self.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
        };
        let labels =
            self.labels().iter().map(|label| (Level::NOTE, label.span, label.message.as_str()));
        let places: Vec<_> =
            std::iter::once((level, self.span(), self.message())).chain(labels).collect();
        let mut text = String::new();
        for (position, (level, span, message)) in places.iter().enumerate() {
            let (_, lines, _) = all_lines.find(span.start());
            let (file, span) = files.locate(*span);
            let (path, source) = (printable(file.name()), file.text());
            // The place leads the message, in the form that editors and terminals turn into a link.
            let _ = if span.is_none() {
                write!(text, "{path}: ")
            } else {
                let place = lines.location(span.start());
                write!(text, "{path}:{}:{}: ", place.line, place.column)
            };
            let mut group = Group::with_title(level.clone().primary_title(prose(message)));
            if !span.is_none() && span.start() as usize <= source.len() {
                group = group.element(snippet(lines, source, span));
            }
            if position + 1 == places.len() {
                group = group
                    .elements(self.notes().iter().map(|note| Level::NOTE.message(prose(note))));
                group = group.elements(self.help().map(|help| Level::HELP.message(prose(help))));
            }
            text += &renderer.render(&[group]);
            text.push('\n');
        }
        text
    }
}

/// Escapes the control characters in a message, which may quote the user's text, but keeps its
/// lines.
fn prose(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// The first line of a span, cut down to an excerpt if it is long.
fn snippet<'a>(
    lines: &LineIndex,
    source: &str,
    span: Span,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let line = lines.line_range(span.start());
    let start = source.floor_char_boundary(span.start() as usize).min(line.end);
    let (from, to) = if line.len() <= 2 * EXCERPT {
        (line.start, line.end)
    } else {
        let from = source.floor_char_boundary(start.saturating_sub(EXCERPT)).max(line.start);
        (from, source.floor_char_boundary(start + EXCERPT).min(line.end))
    };
    let end = source.floor_char_boundary(span.end() as usize).clamp(start, to);
    let before = if from > line.start { "..." } else { "" };
    let after = if to < line.end { "..." } else { "" };
    let marked = start - from + before.len()..end - from + before.len();
    Snippet::source(format!("{before}{}{after}", &source[from..to]))
        .line_start(lines.line(span.start()) as usize)
        .annotation(AnnotationKind::Primary.span(marked))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_follow_the_message_in_order() {
        let error = Diagnostic::error("`a` is declared twice")
            .at(Span::new(16, 17))
            .with_label(Span::new(4, 5), "first declared here")
            .with_help("rename one of them");
        insta::assert_snapshot!(error.render("a.wgsl", "let a = 1;\r\nlet a = 2;"));
    }

    #[test]
    fn each_severity_has_its_word() {
        for severity in [Severity::Info, Severity::Warning, Severity::Error] {
            let diagnostic = Diagnostic::new(severity, "hm");
            assert_eq!(diagnostic.render("a.wgsl", ""), format!("a.wgsl: {diagnostic}\n"));
            assert_eq!(diagnostic.is_error(), severity == Severity::Error);
            assert!(diagnostic.render_colored("a.wgsl", "").contains('\x1b'));
        }
    }

    #[test]
    fn a_span_past_the_end_shows_no_line() {
        let text = Diagnostic::error("no").at(Span::new(5, 6)).render("a.wgsl", "ab");
        assert_eq!(text, "a.wgsl:1:3: error: no\n");
    }

    #[test]
    fn control_characters_are_shown_and_not_obeyed() {
        let error = Diagnostic::error("no `\x1b[1m`").with_note("\u{9b}").with_help("\x07\u{202e}");
        let text = error.render("a\x1b[31m\nb.wgsl", "");
        assert!(text.starts_with(r"a\u{1b}[31m\nb.wgsl: error: no `\u{1b}[1m`"), "{text}");
        assert!(text.contains(r"note: \u{9b}") && text.contains(r"help: \u{7}\u{202e}"), "{text}");
    }

    #[test]
    fn a_long_line_is_an_excerpt() {
        let source = format!("{0}wrong{0}", "é + ".repeat(50_000));
        let start = source.find('w').unwrap() as u32;
        insta::assert_snapshot!(
            Diagnostic::error("no").at(Span::new(start, start + 5)).render("a.wgsl", &source)
        );
    }
}
