//! Doc comments: `///` and `/** … */` before a declaration, a member or a parameter, or `///` after one
//! on its line. WGSL gives them no meaning, so they are looked for only when a host asks.

use chiaro_ir::Span;

use crate::lexer::{self, Kind};

/// The lines of each doc comment in a file that starts at `offset`, with the span of what it is about.
pub(crate) fn find(text: &str, offset: u32) -> Vec<(Span, Vec<String>)> {
    // The text is cut into stretches, at braces, at the parentheses of parameters, and after each `;` and
    // `,` that no other brackets enclose. Each declaration, member and parameter then has
    // its attributes and its name in a stretch of its own.
    let (tokens, _) = lexer::lex(text).unwrap_or_default();
    let mut found: Vec<(Span, Vec<String>)> = Vec::new();
    let (mut stretch, mut lines) = (Span::new(0, 0), Vec::new());
    let (mut depth, mut is_cut) = (0usize, false);
    for (at, token) in tokens.iter().enumerate() {
        let opens_list =
            token.kind == Kind::BraceOpen || (at >= 2 && tokens[at - 2].kind == Kind::Fn);
        let closes_list =
            token.kind == Kind::BraceClose || (token.kind == Kind::ParenClose && depth == 0);
        let gap = text.get(stretch.end() as usize..token.span.start() as usize).unwrap_or_default();
        let (mut trailing, mut leading) = comments_in(gap, stretch.end() > 0);
        if depth == 0 {
            lines.append(&mut trailing);
        }
        if is_cut || closes_list {
            if !lines.is_empty() {
                found.push((stretch.shifted(offset), std::mem::take(&mut lines)));
            }
            stretch = token.span;
        }
        if depth == 0 {
            lines.append(&mut leading);
        }
        stretch = Span::new(stretch.start(), token.span.end());
        if matches!(token.kind, Kind::ParenOpen | Kind::TemplateOpen) && !opens_list {
            depth += 1;
        } else if matches!(token.kind, Kind::ParenClose | Kind::TemplateClose) {
            depth = depth.saturating_sub(1);
        }
        is_cut = opens_list
            || closes_list
            || (depth == 0 && matches!(token.kind, Kind::Semicolon | Kind::Comma));
    }
    found
}

/// The lines of the doc comments between two tokens: those about the token before, if there is one,
/// and those about the token after.
fn comments_in(gap: &str, follows_token: bool) -> (Vec<String>, Vec<String>) {
    let (mut trailing, mut leading) = (Vec::new(), Vec::new());
    let mut at = 0;
    while let Some(start) = gap[at..].find('/').map(|found| at + found) {
        let Ok(end) = lexer::skip_comment(gap.as_bytes(), start) else { break };
        let comment = &gap[start..end];
        if let Some(line) = comment.strip_prefix("///").filter(|line| !line.starts_with('/')) {
            if at == 0 && follows_token && !gap[..start].contains(is_line_break) {
                // Doxygen marks such a comment with `///<`.
                trailing.push(without_space(line.strip_prefix('<').unwrap_or(line)));
            } else {
                leading.push(without_space(line));
            }
        } else if let Some(block) = comment.strip_prefix("/**").and_then(|it| it.strip_suffix("*/"))
            && block.starts_with(|c| c != '*')
        {
            let block = block.trim().replace("\r\n", "\n");
            let lines = block.split(is_line_break).map(str::trim_start);
            leading.extend(lines.map(|it| without_space(it.strip_prefix('*').unwrap_or(it))));
        }
        at = end;
    }
    (trailing, leading)
}

fn without_space(line: &str) -> String {
    line.strip_prefix(' ').unwrap_or(line).trim_end().into()
}

/// WGSL § Blankspace and Line Breaks.
fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
