//! Choosing identifiers.
//!
//! No identifier hides another, so an expression means the same wherever it is moved. A name is
//! claimed when first written; if it is reserved or taken it gets a number.

use std::num::NonZeroU32;

use chiaro_ir::{Name, Names};
use rustc_hash::FxHashSet;

use crate::Rules;
use crate::text::{Text, WINDOW};

/// An identifier that has been chosen. [`Writer::ident`](crate::Writer::ident) writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ident {
    // Its place in `Namer::spellings`.
    start: u32,
    len: NonZeroU32,
}

#[derive(Clone, Copy, Default)]
struct State {
    is_looked_up: bool,
    /// The name as it is, if the target can use it.
    usable: Option<Ident>,
    taken: bool,
    is_type: bool,
    /// The last struct that has a member of this name.
    member_of: u32,
    renames: u32,
}

/// Minified names: those of the module start with a capital, and the others do not.
#[derive(Default)]
struct ShortNames {
    idents: Vec<Ident>,
    tried: usize,
}

pub(crate) struct Namer<'m> {
    names: &'m Names,
    rules: Rules,
    states: Vec<State>,
    /// The locals in scope, with the name that each holds.
    locals: Vec<Option<Name>>,
    /// The text of every identifier, and then [`PADDING`].
    spellings: Text,
    made: u32,
    made_set: FxHashSet<String>,
    temporaries: u32,
    structs: u32,
    short: [ShortNames; 2],
}

const MAX_LENGTH: usize = 200;
const PADDING: [u8; 2 * WINDOW] = [0; _];

impl<'m> Namer<'m> {
    pub(crate) fn new(names: &'m Names, rules: Rules) -> Self {
        let mut spellings = Text::with_capacity(256 + 12 * names.count());
        spellings.push(&PADDING);
        Self {
            names,
            rules,
            states: vec![State::default(); names.count()],
            locals: Vec::with_capacity(64),
            spellings,
            made: 0,
            made_set: FxHashSet::default(),
            temporaries: 0,
            structs: 0,
            short: Default::default(),
        }
    }

    pub(crate) fn text(&self, ident: Ident) -> &[u8] {
        &self.spellings.bytes()[ident.start as usize..][..ident.len.get() as usize]
    }

    /// Bytes that start with the identifier, unless it is long, and how many are its own.
    #[inline(always)]
    pub(crate) fn window(&self, ident: Ident) -> Option<(&[u8; PADDING.len()], usize)> {
        let (start, len) = (ident.start as usize, ident.len.get() as usize);
        let window = self.spellings.bytes().get(start..start + PADDING.len())?;
        (len <= PADDING.len()).then_some((window.try_into().ok()?, len))
    }

    /// The identifier that `write` spells, which must not be empty.
    #[inline(always)]
    fn spell(&mut self, write: impl FnOnce(&mut Text)) -> Ident {
        let start = self.spellings.bytes().len() - PADDING.len();
        self.spellings.truncate(start);
        write(&mut self.spellings);
        let len = NonZeroU32::new((self.spellings.bytes().len() - start) as u32);
        self.spellings.push(&PADDING);
        Ident { start: start as u32, len: len.unwrap_or(NonZeroU32::MIN) }
    }

    pub(crate) fn reserve(&mut self, text: &str) {
        if let Some(name) = self.names.find(text) {
            self.states[name.index()].taken = true;
        }
        if self.rules.minifies {
            self.made_set.insert(text.to_owned());
        }
    }

    /// A name that the host sees, and that is therefore never minified.
    pub(crate) fn public(&mut self, name: Name) -> Ident {
        self.claim(name).unwrap_or_else(|| self.rename(name))
    }

    pub(crate) fn global(&mut self, name: Option<Name>) -> Ident {
        match name {
            _ if self.rules.minifies => self.short(0, self.short[0].idents.len()),
            Some(name) => self.public(name),
            None => self.temporary(),
        }
    }

    pub(crate) fn of_type(&mut self, name: Name) -> Ident {
        self.states[name.index()].is_type = true;
        self.global(Some(name))
    }

    /// A name that is free again once its scope has been left.
    pub(crate) fn local(&mut self, name: Option<Name>) -> Ident {
        match name {
            _ if self.rules.minifies => {
                self.locals.push(None);
                self.short(1, self.locals.len() - 1)
            }
            Some(name) if let Some(ident) = self.claim(name) => {
                self.locals.push(Some(name));
                ident
            }
            Some(name) => self.rename(name),
            None => self.temporary(),
        }
    }

    pub(crate) fn scope(&self) -> usize {
        self.locals.len()
    }

    pub(crate) fn leave(&mut self, scope: usize) {
        for name in self.locals.drain(scope..).flatten() {
            self.states[name.index()].taken = false;
        }
    }

    pub(crate) fn begin_struct(&mut self) {
        self.structs += 1;
    }

    pub(crate) fn member(&mut self, name: Name, index: usize) -> Ident {
        if self.rules.minifies {
            return self.short(1, index);
        }
        let (usable, state) = (self.usable(name), &mut self.states[name.index()]);
        let repeated = std::mem::replace(&mut state.member_of, self.structs) == self.structs;
        // In C++ a member hides a type from the members after it.
        let is_taken = repeated || (state.is_type && self.rules.is_c);
        usable.filter(|_| !is_taken).unwrap_or_else(|| self.rename(name))
    }

    fn temporary(&mut self) -> Ident {
        self.temporaries += 1;
        let number = self.temporaries;
        self.spell(|text| {
            text.push(b"_");
            text.push_number(number);
        })
    }

    #[inline]
    fn claim(&mut self, name: Name) -> Option<Ident> {
        self.usable(name).filter(|_| !std::mem::replace(&mut self.states[name.index()].taken, true))
    }

    #[inline]
    fn usable(&mut self, name: Name) -> Option<Ident> {
        let state = &self.states[name.index()];
        if state.is_looked_up { state.usable } else { self.look_up(name) }
    }

    #[inline(never)]
    fn look_up(&mut self, name: Name) -> Option<Ident> {
        let (text, is_c, reserved) = (self.names.bytes(name), self.rules.is_c, self.rules.reserved);
        let ident = self.spell(|spellings| spellings.push(text));
        let padded = &self.spellings.bytes()[ident.start as usize..];
        let is_temporary = |rest: &[u8]| rest.iter().all(u8::is_ascii_digit);
        let is_usable = is_well_formed(padded, text.len(), is_c)
            && !text.strip_prefix(b"_").is_some_and(is_temporary)
            && !reserved.has_prefix(text)
            && !padded.first_chunk().is_some_and(|head| reserved.has_word_with_head(text, head));
        let state = &mut self.states[name.index()];
        (state.is_looked_up, state.usable) = (true, is_usable.then_some(ident));
        state.usable
    }

    #[cold]
    fn rename(&mut self, name: Name) -> Ident {
        let is_kept = |c: char| c.is_ascii_alphanumeric() || !(self.rules.is_c || c.is_ascii());
        let mut text = String::with_capacity(32);
        for word in self.names[name].split(|c| !is_kept(c)).filter(|word| !word.is_empty()) {
            text.extend(word.chars().take(MAX_LENGTH.saturating_sub(text.len())).chain(['_']));
            if text.len() > MAX_LENGTH {
                break;
            }
        }
        if !text.starts_with(char::is_alphabetic) || self.rules.reserved.has_prefix(text.as_bytes())
        {
            text.insert_str(0, "v_");
        }
        let stem = text.len();
        loop {
            let renames = &mut self.states[name.index()].renames;
            *renames += 1;
            // Many names may share a stem, and none should count up through all the others.
            let number = *renames;
            if number == 4 {
                *renames += self.made;
            }
            text.truncate(stem);
            text.push_str(itoa::Buffer::new().format(number));
            if self.names.find(&text).is_none() && self.is_fresh(&text) {
                return self.make(text);
            }
        }
    }

    fn is_fresh(&self, text: &str) -> bool {
        !self.rules.reserved.has_word(text) && !self.made_set.contains(text)
    }

    fn make(&mut self, text: String) -> Ident {
        let ident = self.spell(|spellings| spellings.push(text.as_bytes()));
        self.made_set.insert(text);
        self.made += 1;
        ident
    }

    /// Public names must all have been claimed before the first of these.
    fn short(&mut self, kind: usize, index: usize) -> Ident {
        const LETTERS: &[u8; 52] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
        while self.short[kind].idents.len() <= index {
            let mut number = self.short[kind].tried;
            self.short[kind].tried += 1;
            let mut text = String::from(LETTERS[26 * kind + number % 26] as char);
            number /= 26;
            while number > 0 {
                text.push(LETTERS[(number - 1) % 52] as char);
                number = (number - 1) / 52;
            }
            let is_public = self.names.find(&text).is_some_and(|it| self.states[it.index()].taken);
            if !is_public && self.is_fresh(&text) {
                let ident = self.make(text);
                self.short[kind].idents.push(ident);
            }
        }
        self.short[kind].idents[index]
    }
}

/// C's languages take only ASCII, and keep every name with two underscores in a row.
/// `padded` has the `len` bytes of the name, and then [`PADDING`].
fn is_well_formed(padded: &[u8], len: usize, is_c: bool) -> bool {
    let mut foreign = 0;
    for start in (0..len).step_by(WINDOW) {
        let Some(window) = padded[start..].first_chunk::<{ WINDOW + 1 }>() else { return false };
        // Without a branch, so that all its bytes are judged at once.
        let faults = std::array::from_fn(|at| {
            let (byte, next) = (window[at], window[at + 1]);
            let is_alphanumeric =
                ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10);
            let is_allowed = is_alphanumeric
                | (byte == b'_') & !(is_c & (next == b'_'))
                | !is_c & (byte >= 0x80);
            if is_allowed { 0 } else { u8::MAX }
        });
        foreign = start + u128::from_le_bytes(faults).trailing_zeros() as usize / 8;
        if foreign < start + WINDOW {
            break;
        }
    }
    let has_good_start = !matches!(padded, [b'0'..=b'9' | 0, ..] | [b'_', b'_', ..]);
    foreign == len && has_good_start && (len <= MAX_LENGTH || !is_c)
}

#[test]
fn a_name_survives_unless_it_is_reserved_or_taken() {
    const TABLE: [u32; 2] =
        if crate::Reserved::hash(b"b\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0").is_multiple_of(2) {
            [1, 0]
        } else {
            [0, 1]
        };
    static RESERVED: crate::Reserved = crate::Reserved::new(&["gl_"], "b", &TABLE);
    let rules = Rules {
        language: "C",
        reserved: &RESERVED,
        is_c: true,
        short_circuits: true,
        scopes_counters: true,
        minifies: false,
        form: |_, _| crate::Form::Expression,
    };
    let mut names = Names::default();
    let wanted =
        ["a", "a", "a_1", "b", "gl_x", "x__y", "é", "_7", "_x"].map(|text| names.intern(text));
    let (mut namer, mut text) = (Namer::new(&names, rules), Text::default());
    let mut spell = |namer: &mut Namer, name| {
        let ident = namer.local(name);
        text.push(namer.text(ident));
        text.push(b" ");
    };
    wanted.into_iter().for_each(|name| spell(&mut namer, Some(name)));
    spell(&mut namer, None);
    namer.leave(0);
    spell(&mut namer, Some(wanted[0]));
    assert_eq!(text.into_string(), "a a_2 a_1 b_1 v_gl_x_1 x_y_1 v_1 v_7_1 _x _1 a ");
}
