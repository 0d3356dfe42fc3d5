//! Names that are legal and distinct in the host's language.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use crate::model::{Model, Role};

/// A language's rules for the names of one kind of thing.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// Turns any text into an identifier.
    pub(crate) spell: fn(&str) -> String,
    pub(crate) is_reserved: fn(&str) -> bool,
}

/// The names that are taken in one place.
pub(crate) struct Scope<'outer> {
    rules: Rules,
    /// Its names cannot be used here either.
    outer: Option<&'outer Scope<'outer>>,
    /// Each with how often it has been asked for in vain.
    taken: HashMap<String, u32>,
}

impl<'outer> Scope<'outer> {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules, outer: None, taken: HashMap::new() }
    }

    pub(crate) fn within(outer: &'outer Self) -> Self {
        Self { outer: Some(outer), ..Self::new(outer.rules) }
    }

    /// Takes a name, or if it cannot be had, the same with `_` or with `_2`, `_3` and so on.
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        let stem = (self.rules.spell)(wanted);
        let mut name = stem.clone();
        while !self.is_free(&name) {
            let count = self.taken.entry(stem.clone()).or_default();
            *count += 1;
            name = if *count == 1 { format!("{stem}_") } else { format!("{stem}_{count}") };
        }
        self.taken.insert(name.clone(), 0);
        name
    }

    /// Takes several names. Those that can stay as they are do, whatever the others become.
    pub(crate) fn claim_all<'n>(&mut self, wanted: impl Iterator<Item = &'n str>) -> Vec<String> {
        let mut keep = |name| {
            let can_stay = (self.rules.spell)(name) == name && self.is_free(name);
            (name, can_stay.then(|| self.claim(name)))
        };
        let kept: Vec<_> = wanted.map(&mut keep).collect();
        kept.into_iter().map(|(name, kept)| kept.unwrap_or_else(|| self.claim(name))).collect()
    }

    fn is_free(&self, name: &str) -> bool {
        !self.taken.contains_key(name)
            && !(self.rules.is_reserved)(name)
            && self.outer.is_none_or(|outer| outer.is_free(name))
    }
}

/// What Rust and TypeScript declare at the top of the file. Each list follows that of the model.
pub(crate) struct Items {
    pub(crate) structs: Vec<String>,
    pub(crate) entry_points: Vec<String>,
    pub(crate) overrides: Vec<String>,
    pub(crate) groups: Vec<String>,
    /// For each group, the type that lists its resources.
    pub(crate) resources: Vec<String>,
    pub(crate) constants: String,
}

impl Items {
    /// The names that the shader chose go before those that are made up.
    pub(crate) fn new(model: &Model, scope: &mut Scope) -> Self {
        let declared = model.structs.iter().filter(|it| it.role == Role::Declared);
        let labels = model.entry_points.iter().map(|it| &it.label);
        let mut own =
            scope.claim_all(labels.chain(declared.map(|it| &it.name)).map(String::as_str));
        let mut declared = own.split_off(model.entry_points.len()).into_iter();
        let structs = model.structs.iter().map(|it| {
            let own = if it.role == Role::Declared { declared.next() } else { None };
            own.unwrap_or_else(|| scope.claim(&it.name))
        });
        let structs = structs.collect();
        let mut claim = |name: &str, suffix| scope.claim(&format!("{name}{suffix}"));
        Self {
            structs,
            entry_points: own,
            overrides: model.overrides.iter().map(|it| claim(&it.name, "")).collect(),
            groups: model.groups.iter().map(|it| claim(&it.name, "")).collect(),
            resources: model.groups.iter().map(|it| claim(&it.name, "Resources")).collect(),
            constants: claim("constants", ""),
        }
    }
}

/// An identifier in all three languages. Their compilers know different versions of Unicode, and Rust
/// takes some sequences for equal, so only common letters stay. Any other becomes its code, as `u1e9e`.
pub(crate) fn portable(name: &str) -> String {
    let mut spelled = String::new();
    for c in name.chars() {
        match c {
            // Latin, Greek and Cyrillic.
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ı'
            | 'Ĺ'..='ľ' | 'Ł'..='ň' | 'Ō'..='ž' | 'Α'..='Ρ' | 'Σ'..='ώ' | 'Ѐ'..='џ'
            // Kana, Chinese and Hangul.
            | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー' | '一'..='龥' | '가'..='힣' => spelled.push(c),
            _ if c.is_ascii() => spelled.push('_'),
            _ => _ = write!(spelled, "u{:04x}", u32::from(c)),
        }
    }
    // SPIR-V's names may be any text. Two underscores, or one before a capital, start the names of
    // the languages themselves.
    let mut start = spelled.chars();
    match (start.next(), start.next()) {
        (None | Some('0'..='9'), _) | (Some('_'), None | Some('_' | 'A'..='Z')) => {
            format!("x{spelled}")
        }
        _ => spelled,
    }
}

/// `light_data` as `LightData`.
pub(crate) fn pascal_case(name: &str) -> String {
    let mut spelled = String::new();
    for mut word in name.split('_').map(str::chars) {
        spelled.extend(word.next().map(|first| first.to_ascii_uppercase()));
        spelled.extend(word);
    }
    spelled
}

/// The words of a list that blanks separate.
pub(crate) fn words(list: &'static str) -> HashSet<&'static str> {
    list.split_whitespace().collect()
}

/// A string literal of Rust or TypeScript. `escape` spells a character that cannot stand in it.
pub(crate) fn quoted(text: &str, escape: fn(u32) -> String) -> String {
    let spell = |c: char| if c.is_alphanumeric() || c == '_' { c.into() } else { escape(c.into()) };
    format!("\"{}\"", text.chars().map(spell).collect::<String>())
}
