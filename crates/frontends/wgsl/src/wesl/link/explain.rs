//! Says why a module or a name is missing. All of this runs only after an error.

use std::io;

use chiaro_diagnostic::Source;
use chiaro_ir::{Diagnostic, Span};

use super::Files;
use super::host::CONSTANTS;
use super::modules::{Meaning, Module};
use crate::origin;
use crate::report::{nearest, suggest};
use crate::wesl::syntax::{Conditional, Owner, Visibility};

/// How many declarations under other conditions a message shows.
const SHOWN_CONDITIONS: usize = 4;

/// The error for a module that the resolver cannot give.
#[cold]
pub(in crate::wesl) fn unreadable(files: &dyn Files, path: &str, error: &io::Error) -> Diagnostic {
    if error.kind() != io::ErrorKind::NotFound {
        return Diagnostic::error(format!("cannot read the module `{path}`: {error}"));
    }
    if path == CONSTANTS {
        return Diagnostic::error("the host has given no constants").with_help(CONSTANT_HELP);
    }
    let error =
        Diagnostic::error(format!("there is no module `{path}`")).with_note(error.to_string());
    // The first part of the path that is not there is the one that may be misspelt.
    let mut parent = String::new();
    for segment in path.split("::") {
        let children = files.resolver().children(&parent);
        if !children.iter().any(|child| child == segment) {
            return suggest(error, segment, children.iter().map(String::as_str));
        }
        parent.extend([if parent.is_empty() { "" } else { "::" }, segment]);
    }
    error
}

const CONSTANT_HELP: &str = "give it a value with `--const NAME=VALUE`";

/// The error for a name that a module does not offer.
#[cold]
pub(super) fn no_item(files: &dyn Files, module: &Module, name: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("the module `{}` has no item `{name}`", module.path));
    if let Some(error) = module.with_conditions(&error, name, |it| it.owner == Owner::Module) {
        return error;
    }
    if let Some(place) = module.place_of(module.meaning_of(name)) {
        return error.with_label(place, "it imports the name here, but not as `public`");
    }
    let offered = module
        .live_items()
        .filter(|it| it.1.visibility != Visibility::Private)
        .filter_map(|it| it.1.item.name);
    let exported = module.live_imports().filter(|it| it.1.is_public).filter_map(|it| it.1.name);
    match nearest(name, offered.chain(exported).map(|it| &module.file.names[it.name])) {
        Some(near) => error.with_help(format!("did you mean `{near}`?")),
        None if &*module.path == CONSTANTS => error.with_help(CONSTANT_HELP),
        None if files.resolver().children(&module.path).iter().any(|child| child == name) => error
            .with_help(format!(
                "`{name}` is a module: name one of its items, as in `{name}::item`"
            )),
        None => error,
    }
}

impl Module {
    /// Adds the conditions under which this name is declared, if that is only in other variants.
    fn with_conditions(
        &self,
        error: &Diagnostic,
        name: &str,
        is_wanted: impl Fn(&Conditional) -> bool,
    ) -> Option<Diagnostic> {
        let (syntax, names) = (self.file.syntax(), &self.file.names);
        let is_absent = |it: &&Conditional| {
            &names[it.name.name] == name && !self.truth.holds(it.condition) && is_wanted(it)
        };
        let mut absent =
            syntax.conditionals.iter().filter(is_absent).take(SHOWN_CONDITIONS).peekable();
        absent.peek()?;
        Some(absent.fold(error.clone(), |error, it| {
            let condition = syntax.conditions.spell(it.condition, names);
            error.with_label(
                it.name.span.shifted(self.offset),
                format!("it exists here only if `{condition}`"),
            )
        }))
    }

    /// How many items start at or before an offset of the file. It tells whether two offsets are in one item.
    fn item_around(&self, offset: u32) -> usize {
        self.file.syntax().items.partition_point(|item| item.start <= offset)
    }
}

/// The files of a linked tree, for the checker's messages.
pub(super) struct Origin<'l> {
    pub(super) files: &'l dyn Files,
    pub(super) source: &'l Source,
    pub(super) modules: &'l [Module],
}

impl Origin<'_> {
    /// The module that holds a span, and the span's start in its file.
    fn module_at(&self, span: Span) -> (&Module, u32) {
        let module = &self.modules[self.source.index_at(span.start())];
        (module, span.start() - module.offset)
    }

    /// The error for an import that is a slip from this name, and whose module has the name itself.
    fn misspelt_import(&self, module: &Module, name: &str) -> Option<Diagnostic> {
        let names = &module.file.names;
        let bound =
            || module.live_imports().filter_map(|it| Some((&names[it.1.name?.name], it.1.path)));
        let near = nearest(name, bound().map(|it| it.0))?;
        let path = bound().find(|it| it.0 == near)?.1;
        let (last, rest) = path.segments.split_last()?;
        let target = module.path_to(path.anchor, rest, self.files.resolver()).ok()?;
        let file = self.files.fetch(&target).ok()?;
        let declares = |text: &str| {
            file.syntax()
                .items
                .iter()
                .filter_map(|it| it.item.name)
                .any(|it| &file.names[it.name] == text)
        };
        (declares(name) && !declares(&names[last.name])).then(|| {
            Diagnostic::error(format!("the module `{target}` has no item `{}`", &names[last.name]))
                .at(last.span.shifted(module.offset))
                .with_help(format!("did you mean `{name}`?"))
        })
    }
}

impl origin::Origin for Origin<'_> {
    fn text_from(&self, offset: u32) -> &str {
        let (module, start) = self.module_at(Span::new(offset, offset));
        &module.file.text[start as usize..]
    }

    fn explain_name(&self, error: &Diagnostic, name: &str) -> Option<Diagnostic> {
        let (module, at) = self.module_at(error.span());
        let is_in_reach = |it: &Conditional| match it.owner {
            Owner::Module => true,
            Owner::Function => module.item_around(it.name.span.start()) == module.item_around(at),
            Owner::Struct => false,
        };
        let elsewhere = || {
            let other =
                self.modules.iter().find(|it| matches!(it.meaning_of(name), Meaning::Item(_)))?;
            let path = match other
                .path
                .strip_prefix(module.package())
                .filter(|_| other.package() == module.package())
            {
                Some(rest) => format!("package{rest}"),
                None => other.path.to_string(),
            };
            Some(error.clone().with_help(format!("add `import {path}::{name};` at the top")))
        };
        module
            .with_conditions(error, name, is_in_reach)
            .or_else(|| self.misspelt_import(module, name))
            .or_else(elsewhere)
    }

    fn explain_member(
        &self,
        error: &Diagnostic,
        name: &str,
        declaration: Span,
    ) -> Option<Diagnostic> {
        let (module, at) = self.module_at(declaration);
        module.with_conditions(error, name, |it| {
            it.owner == Owner::Struct
                && module.item_around(it.name.span.start()) == module.item_around(at)
        })
    }

    fn names_in_scope(&self, place: Span) -> Option<Vec<&str>> {
        let (module, _) = self.module_at(place);
        let names = module.file.names.texts().zip(&module.entries);
        Some(
            names
                .filter(|(_, entry)| entry.meaning != Meaning::Free)
                .map(|(text, _)| text)
                .collect(),
        )
    }
}
