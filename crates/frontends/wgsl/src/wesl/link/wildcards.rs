//! `import module::*` (WESL § Wildcard imports).

use chiaro_ir::{Diagnostic, Name, Span};
use rustc_hash::FxHashMap;

use super::modules::Meaning;
use super::{ItemId, Linker, ModuleId, ROOT};
use crate::check::is_predeclared;
use crate::wesl::syntax::{ImportRule, Severities, Visibility};

impl Linker<'_, '_> {
    /// Gives the names of a module the meanings that its wildcards bring in.
    pub(super) fn open_wildcards(&mut self, from: ModuleId) {
        let wildcards = self.modules[from].live_imports().filter(|it| it.1.name.is_none());
        let wildcards: Vec<_> = wildcards.map(|it| it.0).collect();
        let file = self.modules[from].file.clone();
        // For each name that a wildcard has brought in, that wildcard.
        let mut bringers = FxHashMap::default();
        for index in wildcards {
            let import = &file.syntax().imports[index as usize];
            let place = import.path.span.shifted(self.modules[from].offset);
            let Ok(target) = self.module_at(from, import.path.anchor, import.path.segments, place)
            else {
                continue;
            };
            self.check_wildcard(from, target, import.severities, place);
            let exporter = self.modules[target].file.clone();
            for (name, offered) in self.offers(target) {
                // A name that the importing file never spells needs no meaning.
                let Some(name) = file.names.find(&exporter.names[name]).filter(|_| target != from)
                else {
                    continue;
                };
                let id = match offered {
                    Meaning::Item(index) => ItemId { module: target as u32, index },
                    Meaning::Import(index) if let Ok(id) = self.imported(target, index) => id,
                    Meaning::Import(_)
                    | Meaning::Free
                    | Meaning::Wildcard(_)
                    | Meaning::Ambiguous(_) => continue,
                };
                let first = *bringers.entry(name).or_insert(index);
                let meaning = &mut self.modules[from].entries[name.index()].meaning;
                match *meaning {
                    Meaning::Free => *meaning = Meaning::Wildcard(id),
                    Meaning::Wildcard(other) if other != id => {
                        *meaning = Meaning::Ambiguous([first, index])
                    }
                    own @ (Meaning::Item(_) | Meaning::Import(_)) if first == index => {
                        self.warn_of_hiding(from, own, id, place)
                    }
                    Meaning::Item(_)
                    | Meaning::Import(_)
                    | Meaning::Wildcard(_)
                    | Meaning::Ambiguous(_) => {}
                }
            }
        }
    }

    /// The items and `public` imports of a module that others may use, by the names of its file.
    fn offers(&self, id: ModuleId) -> Vec<(Name, Meaning)> {
        let module = &self.modules[id];
        let items = module.live_items().filter(|it| it.1.visibility != Visibility::Private);
        let items =
            items.filter_map(|(index, it)| Some((it.item.name?.name, Meaning::Item(index))));
        let imports = module.live_imports().filter(|it| it.1.is_public);
        items
            .chain(imports.filter_map(|(index, it)| Some((it.name?.name, Meaning::Import(index)))))
            .collect()
    }

    fn check_wildcard(
        &mut self,
        from: ModuleId,
        target: ModuleId,
        severities: Severities,
        place: Span,
    ) {
        let (user, module) = (&self.modules[from], &self.modules[target]);
        if user.package() == module.package() {
            return;
        }
        let is_library = user.package() != self.modules[ROOT].package();
        if !module.file.syntax().is_wildcardable {
            let error = Diagnostic::error(format!(
                "`{}` is in another package, and is not `@!wildcardable`",
                module.path
            ));
            self.break_rule(ImportRule::UnsupportedWildcard, from, severities, error.at(place));
        }
        if is_library {
            let error = Diagnostic::error("a library imports by wildcard from another package");
            self.break_rule(ImportRule::CrossPackageWildcard, from, severities, error.at(place));
        }
    }

    /// Warns that a declaration or a named import hides the item `hidden`, which a wildcard brings in.
    fn warn_of_hiding(&mut self, from: ModuleId, own: Meaning, hidden: ItemId, wildcard: Span) {
        let file = self.modules[from].file.clone();
        let (name, severities) = match own {
            Meaning::Item(index) => (
                file.syntax().items[index as usize].item.name,
                file.syntax().items[index as usize].severities,
            ),
            Meaning::Import(index) => (
                file.syntax().imports[index as usize].name,
                file.syntax().imports[index as usize].severities,
            ),
            Meaning::Free | Meaning::Wildcard(_) | Meaning::Ambiguous(_) => return,
        };
        let Some(name) = name.filter(|_| !self.imports_directly(from, own, hidden)) else { return };
        let warning = Diagnostic::error(format!(
            "`{}` hides an item that a wildcard brings in",
            &file.names[name.name]
        ));
        let warning = warning
            .at(name.span.shifted(self.modules[from].offset))
            .with_label(wildcard, "the wildcard is here");
        self.break_rule(ImportRule::WildcardShadow, from, severities, warning);
    }

    /// Whether this is a named import of that very item, as in `import a::{b, *}`.
    fn imports_directly(&self, from: ModuleId, own: Meaning, item: ItemId) -> bool {
        let (Meaning::Import(index), module) = (own, &self.modules[from]) else { return false };
        let path = module.file.syntax().imports[index as usize].path;
        path.segments.split_last().is_some_and(|(last, rest)| {
            &module.file.names[last.name] == self.item_name(item)
                && module
                    .path_to(path.anchor, rest, self.files.resolver())
                    .is_ok_and(|path| *path == *self.modules[item.module as usize].path)
        })
    }

    /// Warns of each item of a `@!wildcardable` module that would hide a predeclared name from its users.
    pub(super) fn warn_of_hidden_builtins(&mut self, id: ModuleId) {
        let module = &self.modules[id];
        if !module.file.syntax().is_wildcardable {
            return;
        }
        let offered = module.live_items().filter(|it| it.1.visibility != Visibility::Private);
        let warnings = offered.filter_map(|(_, declared)| {
            let name =
                declared.item.name.filter(|it| is_predeclared(&module.file.names[it.name]))?;
            let message = format!(
                "a wildcard import of this module hides WGSL's `{}`",
                &module.file.names[name.name]
            );
            Some((
                declared.severities,
                Diagnostic::error(message).at(name.span.shifted(module.offset)),
            ))
        });
        for (severities, warning) in warnings.collect::<Vec<_>>() {
            self.break_rule(ImportRule::BuiltinShadow, id, severities, warning);
        }
    }

    /// Reports a breach of a rule, as seriously as the controls on the place and on its module say.
    fn break_rule(
        &mut self,
        rule: ImportRule,
        id: ModuleId,
        own: Severities,
        diagnostic: Diagnostic,
    ) {
        let module = &self.modules[id];
        let settings =
            module.file.syntax().settings.iter().filter(|it| module.truth.holds(it.condition));
        if let Some(severity) =
            Severities::of(rule, [own].into_iter().chain(settings.map(|it| it.severities)))
        {
            let help = format!("allow it with `@diagnostic(off, {})`", rule.name());
            self.report.remark(diagnostic.with_severity(severity).with_help(help));
        }
    }
}
