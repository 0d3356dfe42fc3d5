//! Lines of code, indented by their brackets.

/// Adds the lines of a format string to a [`Text`].
macro_rules! emit {
    ($text:expr, $($format:tt)*) => {{
        let code = format!($($format)*);
        $text.code(&code)
    }};
}

pub(crate) use emit;

pub(crate) struct Text {
    out: String,
    indent: &'static str,
    depth: usize,
}

impl Text {
    pub(crate) fn new(indent: &'static str) -> Self {
        Self { out: String::new(), indent, depth: 0 }
    }

    /// Adds lines, whatever their own indentation. An opening bracket at the end of one indents those
    /// that follow, up to one that starts with a closing bracket.
    pub(crate) fn code(&mut self, code: &str) {
        for line in code.split('\n').map(str::trim) {
            if line.is_empty() {
                self.gap();
                continue;
            }
            if line.starts_with(['}', ']', ')']) {
                self.depth -= 1;
            }
            self.line(line);
            if line.ends_with(['{', '[', '(']) {
                self.depth += 1;
            }
        }
    }

    /// Adds one line as it is.
    pub(crate) fn line(&mut self, line: &str) {
        self.out.extend(std::iter::repeat_n(self.indent, self.depth));
        self.out.extend([line.trim_end(), "\n"]);
    }

    /// Leaves one empty line, unless a block starts here.
    pub(crate) fn gap(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with("\n\n") && !self.out.ends_with("{\n") {
            self.out.push('\n');
        }
    }

    /// Adds a comment of the form `/** … */`. `escape` makes a line harmless in it.
    pub(crate) fn block_comment(&mut self, doc: &[String], escape: fn(&str) -> String) {
        match doc {
            [] => {}
            [only] => self.line(&format!("/** {} */", escape(&plain(only)))),
            _ => {
                self.line("/**");
                doc.iter().for_each(|line| self.line(&format!(" * {}", escape(&plain(line)))));
                self.line(" */");
            }
        }
    }

    pub(crate) fn finish(self) -> String {
        self.out
    }
}

/// A line of a comment without what a compiler might take for its end, or refuse.
pub(crate) fn plain(line: &str) -> String {
    chiaro_diagnostic::printable(&line.replace('\t', "    "))
}

/// Items with commas between them.
pub(crate) fn commas(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
