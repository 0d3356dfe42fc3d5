//! A file of WESL as the parser leaves it, for all variants and threads to share.

use std::sync::Arc;

use bumpalo::Bump;
use chiaro_diagnostic::Severity;
use chiaro_ir::{Diagnostic, Names};
use self_cell::{MutBorrow, self_cell};

use super::conditions::{Condition, Conditions};
use crate::ast::{AttributeKind, Directive, Ident, Item, ItemKind, Keyword, Path};
use crate::report::Report;
use crate::{lexer, parser};

/// What one file holds. Its spans count from its own start, and its names are its own.
#[derive(Default)]
pub(crate) struct Syntax<'a> {
    pub(crate) imports: Vec<Import<'a>>,
    pub(crate) settings: Vec<Setting>,
    pub(crate) items: Vec<Declared<'a>>,
    /// Whether it has `@!wildcardable`.
    pub(crate) is_wildcardable: bool,
    pub(crate) conditions: Conditions,
    /// All that is declared only under a condition, to explain why a name is missing.
    pub(crate) conditionals: Vec<Conditional>,
}

/// One name or wildcard of an import statement.
pub(crate) struct Import<'a> {
    /// For a wildcard, that of the module.
    pub(crate) path: Path<'a>,
    /// The name that it binds. `None` for a wildcard.
    pub(crate) name: Option<Ident>,
    pub(crate) is_public: bool,
    pub(crate) condition: Option<Condition>,
    pub(crate) severities: Severities,
}

/// A directive.
pub(crate) struct Setting {
    pub(crate) directive: Directive,
    pub(crate) condition: Option<Condition>,
    pub(crate) severities: Severities,
}

/// An item, with what WESL adds to it.
pub(crate) struct Declared<'a> {
    pub(crate) item: Item<'a>,
    /// The offset of its first token.
    pub(crate) start: u32,
    pub(crate) visibility: Visibility,
    pub(crate) condition: Option<Condition>,
    pub(crate) severities: Severities,
}

impl Declared<'_> {
    pub(crate) fn is_entry_point(&self) -> bool {
        let ItemKind::Function(function) = self.item.kind else { return false };
        function.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Stage(..)))
    }

    pub(crate) fn is_override(&self) -> bool {
        matches!(self.item.kind, ItemKind::Declaration(declaration, _) if declaration.keyword == Keyword::Override)
    }

    /// Whether it is a variable that the host binds.
    pub(crate) fn is_resource(&self) -> bool {
        let ItemKind::Declaration(_, attributes) = self.item.kind else { return false };
        attributes.iter().any(|it| matches!(it.kind, AttributeKind::Binding(_)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Visibility {
    Private,
    /// What an unmarked item has. As in Bevy, any package may import it, but none may export it again.
    Package,
    Public,
}

/// A name that is declared only under a condition.
pub(crate) struct Conditional {
    pub(crate) name: Ident,
    pub(crate) owner: Owner,
    pub(crate) condition: Condition,
}

/// What a name is declared in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Module,
    Struct,
    Function,
}

/// The rules of WESL that `diagnostic` controls can set.
#[derive(Clone, Copy)]
pub(crate) enum ImportRule {
    UnsupportedWildcard,
    CrossPackageWildcard,
    WildcardShadow,
    BuiltinShadow,
}

impl ImportRule {
    /// Each rule, in order, with its name and its severity by default.
    const ALL: [(Self, &str, Severity); 4] = [
        (Self::UnsupportedWildcard, "unsupported_wildcard", Severity::Error),
        (Self::CrossPackageWildcard, "cross_package_wildcard", Severity::Error),
        (Self::WildcardShadow, "wildcard_shadow", Severity::Warning),
        (Self::BuiltinShadow, "builtin_shadow", Severity::Warning),
    ];

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// For each [`ImportRule`], what some controls set it to. `Some(None)` is off.
#[derive(Clone, Copy, Default)]
pub(crate) struct Severities([Option<Option<Severity>>; ImportRule::ALL.len()]);

impl Severities {
    pub(crate) fn set(&mut self, rule: ImportRule, severity: Option<Severity>) {
        self.0[rule as usize] = Some(severity);
    }

    /// The severity of a rule under some controls, of which the innermost come first.
    pub(crate) fn of(
        rule: ImportRule,
        controls: impl IntoIterator<Item = Self>,
    ) -> Option<Severity> {
        let set = controls.into_iter().find_map(|severities| severities.0[rule as usize]);
        set.unwrap_or(Some(ImportRule::ALL[rule as usize].2))
    }
}

self_cell! {
    /// A tree, with the arena that it lives in.
    struct Tree {
        owner: MutBorrow<Bump>,
        #[covariant]
        dependent: Syntax,
    }
}

pub(crate) struct ParsedFile {
    pub(crate) name: Arc<str>,
    pub(crate) text: Arc<str>,
    pub(crate) names: Names,
    /// The errors and warnings of the parser. With an error, the tree is not complete.
    pub(crate) diagnostics: Vec<Diagnostic>,
    tree: Tree,
}

impl ParsedFile {
    pub(crate) fn new(name: Arc<str>, text: Arc<str>, error: Option<Diagnostic>) -> Self {
        let mut report = Report::default();
        let lexed = error.map_or_else(|| lexer::lex(&text), Err).map_err(|error| report.add(error));
        let (tokens, names) = lexed.unwrap_or_default();
        let tree = Tree::new(MutBorrow::new(parser::arena_for(&tokens)), |arena| {
            match tokens.is_empty() {
                true => Syntax::default(),
                false => {
                    parser::parse_wesl(&text, &tokens, &names, arena.borrow_mut(), &mut report)
                }
            }
        });
        Self { name, text, names, diagnostics: report.finish(), tree }
    }

    pub(crate) fn syntax(&self) -> &Syntax<'_> {
        self.tree.borrow_dependent()
    }
}

impl std::fmt::Debug for ParsedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ParsedFile").finish_non_exhaustive()
    }
}
