//! Template list discovery (WGSL § Template Lists), done as the tokens are made.

#![expect(clippy::wildcard_enum_match_arm, reason = "other tokens do not end a template list")]

use super::Kind;

/// Each `<` that may yet open a template list.
#[derive(Default)]
pub(super) struct Candidates {
    /// The index of its token, and the depth of brackets there.
    open: Vec<(usize, u32)>,
    /// The depth of brackets. Only differences matter, so it is not kept up while `open` is empty.
    depth: u32,
}

impl Candidates {
    pub(super) fn add(&mut self, token: usize) {
        self.open.push((token, self.depth));
    }

    /// If a `>` at this point closes a template list, returns the index of the `<` that opens it.
    pub(super) fn close(&mut self) -> Option<usize> {
        self.open.pop_if(|&mut (_, depth)| depth == self.depth).map(|(token, _)| token)
    }

    /// Drops the candidates that this token rules out. Words never do, and need not be shown.
    pub(super) fn see(&mut self, kind: Kind) {
        if !self.open.is_empty() {
            self.rule_out(kind);
        }
    }

    fn rule_out(&mut self, kind: Kind) {
        use Kind::*;
        match kind {
            ParenOpen | BracketOpen => self.depth += 1,
            ParenClose | BracketClose | AndAnd | OrOr => {
                while self.open.pop_if(|&mut (_, depth)| depth >= self.depth).is_some() {}
                let closes = matches!(kind, ParenClose | BracketClose);
                self.depth = self.depth.saturating_sub(closes.into());
            }
            BraceOpen | Semicolon | Colon | Question | Assign | CompoundAssign(_) => {
                self.open.clear()
            }
            _ => {}
        }
    }
}
