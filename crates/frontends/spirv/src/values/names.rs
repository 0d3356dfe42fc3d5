//! The names that a binary gives to its ids.

use std::borrow::Cow;

use chiaro_ir::Name;

use crate::binary::Id;
use crate::reader::Reader;

/// A name that the targets can spell, from one such as `shade(vf3;` or `in.var.COLOR`.
pub(crate) fn plain_name(name: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || c == '_';
    // Two underscores at the start would mark a struct as one of WGSL's own.
    let name = if name.starts_with("__") { name.trim_start_matches('_') } else { name };
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return name.into();
    }
    let name = name.split('(').next().unwrap_or(name);
    let words = name.split(|c| !is_plain(c)).map(|word| word.trim_matches('_'));
    let mut plain = String::with_capacity(name.len());
    for word in words.filter(|word| !word.is_empty()) {
        plain += if plain.is_empty() { "" } else { "_" };
        plain += word;
    }
    plain.into()
}

/// Whether a compiler has made up this name, for a copy of an argument or some other temporary.
fn is_made_up(name: &str) -> bool {
    let is_slangs = name.strip_prefix("_S").is_some_and(|rest| rest.parse::<u32>().is_ok());
    name == "param" || name.starts_with("param.var.") || name.starts_with("temp.var.") || is_slangs
}

impl Reader<'_> {
    /// The name that the shader's author gave to an id.
    #[inline]
    pub(crate) fn name(&mut self, id: Id) -> Option<Name> {
        self.intern_name(&self.outline.name(id)?)
    }

    #[inline(never)]
    fn intern_name(&mut self, name: &str) -> Option<Name> {
        let name = Some(plain_name(name)).filter(|plain| !plain.is_empty() && !is_made_up(name))?;
        Some(self.module.names.intern(&name))
    }

    pub(crate) fn name_or(&mut self, id: Id, otherwise: &str) -> Name {
        self.name(id).unwrap_or_else(|| self.module.names.intern(otherwise))
    }
}
