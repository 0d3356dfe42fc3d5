//! Dropping the blank space that no token needs.

use chiaro_ir::unquote_format;

/// The same tokens with the least space between them. `text` must have no comments.
pub(crate) fn squeeze(mut text: &str) -> String {
    let mut out = String::with_capacity(text.len() / 2);
    while let Some(start) = text.find('"')
        && let Some((_, length)) = unquote_format(&text[start..])
    {
        push_tokens(&text[..start], &mut out);
        out.push_str(&text[start..start + length]);
        text = &text[start + length..];
    }
    push_tokens(text, &mut out);
    out + "\n"
}

/// Appends text that has no string literal.
fn push_tokens(text: &str, out: &mut String) {
    for word in text.split_ascii_whitespace() {
        let (last, first) = (out.chars().next_back(), word.chars().next());
        match last.zip(first) {
            Some((',', '}')) => _ = out.pop(),
            Some((last, first)) if would_join(last, first) => out.push(' '),
            _ => {}
        }
        out.push_str(word);
    }
}

/// Whether two tokens that end and start with these would read as one, or as a comment.
fn would_join(last: char, first: char) -> bool {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii();
    (is_word(last) && is_word(first))
        || matches!((last, first), ('-', '-') | ('/', '*') | ('>', '='))
}

#[test]
fn tokens_stay_apart() {
    assert_eq!(
        squeeze("let é = a - -b / *p;\n struct S { x: f32, }"),
        "let é=a- -b/ *p;struct S{x:f32}\n"
    );
}

#[test]
fn a_string_keeps_its_spaces() {
    assert_eq!(squeeze(r#"f( "a \" , }" , b ); g( " " )"#), "f(\"a \\\" , }\",b);g(\" \")\n");
}
