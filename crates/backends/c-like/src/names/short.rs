//! The names of minified text: `a` to `z`, then `aA`, `bA` and so on.

use super::{Ident, Namer};

const LETTERS: &[u8; 52] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The case of a name's first letter. It keeps a local from hiding a name of the module.
#[derive(Clone, Copy)]
pub(super) enum Initial {
    /// For names at module scope.
    Capital,
    /// For locals and members.
    Small,
}

/// The short names with one kind of initial that have been handed out, in order.
#[derive(Default)]
pub(super) struct Series {
    pub(super) idents: Vec<Ident>,
    /// How many spellings have been considered. Some were skipped, as they are reserved or taken.
    tried: usize,
}

impl Namer<'_> {
    /// The short name at this index. All public names must have been claimed before.
    pub(super) fn short(&mut self, initial: Initial, index: usize) -> Ident {
        while self.series(initial).idents.len() <= index {
            let text = spell(initial, self.series(initial).tried);
            self.series(initial).tried += 1;
            let is_public = self.names.find(&text).is_some_and(|it| self.states[it.index()].taken);
            if !is_public && self.is_fresh(&text) {
                let ident = self.invent(text);
                self.series(initial).idents.push(ident);
            }
        }
        self.series(initial).idents[index]
    }

    fn series(&mut self, initial: Initial) -> &mut Series {
        match initial {
            Initial::Capital => &mut self.short_globals,
            Initial::Small => &mut self.short_locals,
        }
    }
}

fn spell(initial: Initial, number: usize) -> String {
    let initials = match initial {
        Initial::Capital => &LETTERS[..26],
        Initial::Small => &LETTERS[26..],
    };
    let mut text = String::from(char::from(initials[number % initials.len()]));
    let mut rest = number / initials.len();
    while rest > 0 {
        text.push(char::from(LETTERS[(rest - 1) % LETTERS.len()]));
        rest = (rest - 1) / LETTERS.len();
    }
    text
}

#[test]
fn short_names_grow_by_a_letter_when_they_run_out() {
    let spelled = [0, 25, 26, 27, 26 * 53 - 1, 26 * 53].map(|number| spell(Initial::Small, number));
    assert_eq!(spelled, ["a", "z", "aA", "bA", "zz", "aAA"]);
    assert_eq!(spell(Initial::Capital, 1), "B");
}
