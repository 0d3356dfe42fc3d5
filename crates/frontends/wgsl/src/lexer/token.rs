//! Tokens.

use chiaro_ir::{BinaryOp, Name, Span};

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    /// The interned text of an identifier, keyword or reserved word.
    pub(crate) name: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    End,
    Identifier,
    Reserved,
    Number,
    String,
    Alias,
    Break,
    Case,
    Const,
    ConstAssert,
    Continue,
    Continuing,
    Default,
    Diagnostic,
    Discard,
    Else,
    Enable,
    False,
    Fn,
    For,
    If,
    Let,
    Loop,
    Override,
    Requires,
    Return,
    Struct,
    Switch,
    True,
    Var,
    While,
    Underscore,
    ParenOpen,
    ParenClose,
    BracketOpen,
    BracketClose,
    BraceOpen,
    BraceClose,
    TemplateOpen,
    TemplateClose,
    Comma,
    Dot,
    Colon,
    /// WESL's `::`.
    PathSeparator,
    Semicolon,
    At,
    Arrow,
    Bang,
    Tilde,
    /// WGSL has no `?`. It is a token so that the error can rewrite the whole `?:` as a `select`.
    Question,
    Assign,
    Increment,
    Decrement,
    AndAnd,
    OrOr,
    /// A binary operator. The prefix operators `-`, `*` and `&` have this kind too.
    Operator(BinaryOp),
    CompoundAssign(BinaryOp),
}
