//! The texts that glslang gets. Each line has the number that it has in the user's file.
//!
//! ```text
//! #version 450             #version 450
//!                          #extension GL_GOOGLE_include_directive : enable
//!                          #line 2
//! #include "noise.glsl"    #include "1.glsl"
//! #include "lost.glsl"     #error chiaro_fault_0
//! ```

use crate::directives::Kind;
use crate::files::{File, Files};

/// With a number, the text of an `#error` that stands for that one of [`Files::faults`].
pub(crate) const FAULT: &str = "chiaro_fault_";
/// With a number, the text of an `#error` which says that this file includes itself without end.
pub(crate) const CYCLE: &str = "chiaro_cycle_";

/// The name of the copy of a file.
pub(crate) fn name(index: usize) -> String {
    format!("{index}.glsl")
}

/// The index of the file whose copy is at `path`.
pub(crate) fn index_of(path: &str) -> Option<usize> {
    path.rsplit(['/', '\\']).next()?.strip_suffix(".glsl")?.parse().ok()
}

/// The copy of each file.
pub(crate) fn of(files: &Files) -> Vec<String> {
    let is_old = |kind: &Kind| matches!(kind, Kind::Version(110..=150));
    let style = Style {
        line_names_itself: files.root().directives.iter().any(|it| is_old(&it.kind)),
        keeps_lines: files
            .all
            .iter()
            .any(|file| ["__LINE__", "__FILE__"].iter().any(|name| file.text.contains(name))),
    };
    let copy = |(index, file)| {
        let text = style.rewrite(file);
        if index == 0 { text } else { style.guard(index, file, &text) }
    };
    files.all.iter().enumerate().map(copy).collect()
}

struct Style {
    /// Before GLSL 3.30, `#line` gives the number of its own line, and not of the next.
    line_names_itself: bool,
    /// The user's `#line`s would make messages show the wrong text. They are dropped, unless the shader
    /// can see their effect.
    keeps_lines: bool,
}

impl Style {
    fn rewrite(&self, file: &File) -> String {
        let (mut copy, mut done) = (String::new(), 0);
        let mut includes = file.includes.iter();
        let mut needs_extension = file.included_at.is_none() && !file.includes.is_empty();
        for directive in &file.directives {
            let old = &file.text[directive.range.clone()];
            let breaks = "\n".repeat(old.matches('\n').count());
            copy += &file.text[done..directive.range.start];
            done = directive.range.end;
            copy += &match directive.kind {
                Kind::Version(_) if std::mem::take(&mut needs_extension) => {
                    let line = self.next_line_is(file.text[..done].matches('\n').count() + 2);
                    format!("{old}\n#extension GL_GOOGLE_include_directive : enable\n{line}")
                }
                Kind::Include { .. } => match includes.next() {
                    Some(&Ok(index)) => format!("#include \"{}\"{breaks}", name(index)),
                    Some(Err(fault)) => format!("#error {FAULT}{fault} {breaks}"),
                    None => old.into(),
                },
                Kind::Line if self.keeps_lines => old.into(),
                Kind::Line | Kind::PragmaOnce => breaks,
                Kind::Version(_) => old.into(),
            };
        }
        copy += &file.text[done..];
        copy.trim_start_matches('\u{feff}').replace("\r\n", "\n")
    }

    /// Wraps an included text in what glslang lacks: `#pragma once`, and an end to a cycle of includes.
    /// A file may be entered once more while it is open, as the usual guards against cycles do that.
    fn guard(&self, index: usize, file: &File, text: &str) -> String {
        let [open, again] = ["open", "again"].map(|state| format!("chiaro_{state}_{index}"));
        let line = self.next_line_is(1);
        if file.directives.iter().any(|directive| directive.kind == Kind::PragmaOnce) {
            return format!("#ifndef {open}\n#define {open}\n{line}\n{text}\n\n#endif\n");
        }
        format!(
            "#ifdef {again}\n#error {CYCLE}{index}\n#else\n\
             #ifdef {open}\n#define {again}\n#endif\n#define {open}\n\
             {line}\n{text}\n\n\
             #ifdef {again}\n#undef {again}\n#else\n#undef {open}\n#endif\n#endif\n"
        )
    }

    fn next_line_is(&self, line: usize) -> String {
        format!("#line {}", line - usize::from(self.line_names_itself))
    }
}
