//! What the host chooses about how a source is read.

use std::collections::BTreeMap;

/// Which WGSL a source is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The standard, as browsers take it.
    #[default]
    WebGpu,
    /// The standard, with the extensions of wgpu's native back ends. It also lets through, with a
    /// warning, some things that naga takes and the standard refuses.
    Wgpu,
}

/// How to read a source. For WESL, these options choose one variant of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The dialect of all files.
    pub dialect: Dialect,
    /// The values of WESL's features, for `@if`. One that is not here is false.
    pub features: BTreeMap<String, bool>,
    /// The members of WESL's package `constants`, each with the const-expression of its value.
    pub constants: BTreeMap<String, String>,
    /// Keeps the names of constants and the doc comments, which host bindings need. A variant of WESL
    /// then also has those of its root's constants, structs and variables that nothing uses.
    pub declarations: bool,
}

impl ReadOptions {
    /// Sets [`dialect`](Self::dialect).
    #[must_use]
    pub fn with_dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Sets [`declarations`](Self::declarations).
    #[must_use]
    pub fn with_declarations(self, declarations: bool) -> Self {
        Self { declarations, ..self }
    }

    /// Sets one of the [`features`](Self::features).
    #[must_use]
    pub fn with_feature(mut self, name: impl Into<String>, is_on: bool) -> Self {
        self.features.insert(name.into(), is_on);
        self
    }

    /// Sets one of the [`constants`](Self::constants), to a value such as `4` or `"vec2f(1, 0)"`.
    #[must_use]
    pub fn with_constant(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.constants.insert(name.into(), value.to_string());
        self
    }
}
