//! The modules of one variant: what each declares under its conditions, and what is reached of it.

use std::sync::Arc;

use chiaro_ir::{Diagnostic, Name, Names, Span};

use super::host::CONSTANTS;
use super::{ItemId, Linker, ModuleId, ROOT, Reached, explain};
use crate::MAX_SOURCE_LEN;
use crate::ast::{Anchor, Directive, Ident, ItemKind};
use crate::report::Outcome;
use crate::wesl::Resolver;
use crate::wesl::conditions::Truth;
use crate::wesl::syntax::{Declared, Import, ParsedFile};

/// The most files in one variant.
const MAX_FILES: usize = 1 << 16;

/// What a name stands for at the module scope of one file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A predeclared name, or none at all.
    #[default]
    Free,
    /// The file's item with this index.
    Item(u32),
    /// Its import with this index.
    Import(u32),
    /// An item that a wildcard brings in.
    Wildcard(ItemId),
    /// Two wildcards, which are the imports with these indices, bring in different items.
    Ambiguous([u32; 2]),
}

/// What the linker knows about one name of a file.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) meaning: Meaning,
    /// The name of the linked tree that has the same text.
    linked: Option<Name>,
    /// What a use of it at module scope becomes, once it has been used.
    pub(super) resolved: Option<Name>,
}

pub(super) struct Module {
    pub(super) path: Box<str>,
    pub(super) file: Arc<ParsedFile>,
    /// Where its file starts, among the offsets of all files.
    pub(super) offset: u32,
    pub(super) truth: Truth,
    /// Indexed by the file's names.
    pub(super) entries: Vec<Entry>,
    /// For each item that has been reached, its key.
    keys: Vec<Option<Name>>,
    /// Whether any of its items has been reached. Only then do its directives and assertions count.
    is_used: bool,
}

impl Module {
    pub(super) fn package(&self) -> &str {
        self.path.split(':').next().unwrap_or_default()
    }

    /// The whole path of the module that some segments in this one lead to.
    pub(super) fn path_to(
        &self,
        anchor: Anchor,
        mut segments: &[Ident],
        resolver: &dyn Resolver,
    ) -> Result<String, Diagnostic> {
        let start = match anchor {
            Anchor::Package => self.package(),
            Anchor::Super(count) => {
                let parent =
                    (0..count).try_fold(&*self.path, |path, _| Some(path.rsplit_once("::")?.0));
                parent.ok_or_else(|| {
                    Diagnostic::error("this path leads out of its package").with_note(format!(
                        "`super` counts from this module, which is `{}`",
                        self.path
                    ))
                })?
            }
            Anchor::Name => {
                let first = segments
                    .split_off_first()
                    .ok_or_else(|| Diagnostic::error("this names a package, not an item"))?;
                resolver.package(self.package(), &self.file.names[first.name])
            }
        };
        let mut path = String::with_capacity(64) + start;
        segments.iter().for_each(|segment| path.extend(["::", &self.file.names[segment.name]]));
        Ok(path)
    }

    pub(super) fn linked_name(&mut self, name: Name, names: &mut Names) -> Name {
        *self.entries[name.index()]
            .linked
            .get_or_insert_with(|| names.intern(&self.file.names[name]))
    }

    /// What a name with this text stands for.
    pub(super) fn meaning_of(&self, text: &str) -> Meaning {
        self.file.names.find(text).map_or(Meaning::Free, |name| self.entries[name.index()].meaning)
    }

    /// The items that the variant's conditions leave, with their indices.
    pub(super) fn live_items(&self) -> impl Iterator<Item = (u32, &Declared<'_>)> {
        (0..).zip(&self.file.syntax().items).filter(|(_, item)| self.truth.holds(item.condition))
    }

    pub(super) fn live_imports(&self) -> impl Iterator<Item = (u32, &Import<'_>)> {
        (0..)
            .zip(&self.file.syntax().imports)
            .filter(|(_, import)| self.truth.holds(import.condition))
    }

    /// Where an item or a named import binds its name, among the offsets of all files.
    pub(super) fn place_of(&self, meaning: Meaning) -> Option<Span> {
        let name = match meaning {
            Meaning::Item(index) => self.file.syntax().items[index as usize].item.name,
            Meaning::Import(index) => self.file.syntax().imports[index as usize].name,
            Meaning::Free | Meaning::Wildcard(_) | Meaning::Ambiguous(_) => None,
        };
        name.map(|name| name.span.shifted(self.offset))
    }

    /// Whether both are imports of one path. Conditions often leave such twins.
    fn is_same_import(&self, first: Meaning, second: Meaning) -> bool {
        let (Meaning::Import(first), Meaning::Import(second)) = (first, second) else {
            return false;
        };
        let [first, second] =
            [first, second].map(|index| &self.file.syntax().imports[index as usize]);
        let names =
            |import: &Import| import.path.segments.iter().map(|it| it.name).collect::<Vec<_>>();
        (first.path.anchor, first.is_public) == (second.path.anchor, second.is_public)
            && names(first) == names(second)
    }

    /// Gives a name its meaning, unless it has one.
    fn bind(&mut self, name: Ident, meaning: Meaning) -> Result<(), Diagnostic> {
        let known = self.entries[name.name.index()].meaning;
        let Some(first) = self.place_of(known) else {
            self.entries[name.name.index()].meaning = meaning;
            return Ok(());
        };
        let (problem, remark) = match (known, meaning) {
            _ if self.is_same_import(known, meaning) => return Ok(()),
            (Meaning::Import(_), Meaning::Import(_)) => {
                ("is imported twice", "first imported here")
            }
            (Meaning::Import(_), _) => ("is both imported and declared", "it is imported here"),
            _ => ("is declared twice", "first declared here"),
        };
        let error = Diagnostic::error(format!("`{}` {problem}", &self.file.names[name.name]));
        let error = error.at(name.span.shifted(self.offset)).with_label(first, remark);
        Err(if matches!(known, Meaning::Import(_)) {
            error.with_help("give the import another name with `as`")
        } else {
            error
        })
    }
}

impl Linker<'_, '_> {
    /// The module with this path. If it cannot be had, the error points into the path at `place`.
    pub(super) fn module(&mut self, path: &str, place: Span) -> Outcome<ModuleId> {
        if let Some(&known) = self.paths.get(path) {
            return known;
        }
        let file = if path == CONSTANTS && !self.options.constants.is_empty() {
            self.constants()
        } else {
            let unreadable =
                |error: Arc<_>| explain::unreadable(self.files, path, &error).at(place);
            self.files.fetch(path).map_err(|error| self.report.add(unreadable(error)))
        };
        let module = file.and_then(|file| self.add_file(path, file, place));
        self.paths.insert(path.into(), module);
        module
    }

    fn add_file(&mut self, path: &str, file: Arc<ParsedFile>, place: Span) -> Outcome<ModuleId> {
        if self.modules.len() >= MAX_FILES {
            return Err(self
                .report
                .error(place, format!("a shader may be made of at most {MAX_FILES} files")));
        }
        if self.source.end() as usize + file.text.len() > MAX_SOURCE_LEN {
            return Err(self
                .report
                .error(place, "with this file, the source is larger than 128 MiB"));
        }
        let offset = self.source.push(file.name.clone(), file.text.clone());
        self.add_module(path, file, offset)
    }

    /// Picks the live imports and items of a file. It fails if the file has errors of syntax.
    pub(super) fn add_module(
        &mut self,
        path: &str,
        file: Arc<ParsedFile>,
        offset: u32,
    ) -> Outcome<ModuleId> {
        let syntax = file.syntax();
        let is_on = |name| self.options.features.get(&file.names[name]) == Some(&true);
        let module = self.modules.push_mut(Module {
            path: path.into(),
            file: file.clone(),
            offset,
            truth: syntax.conditions.evaluate(is_on),
            entries: vec![Entry::default(); file.names.count()],
            keys: vec![None; syntax.items.len()],
            is_used: false,
        });
        file.diagnostics.iter().for_each(|it| self.report.remark(it.clone().shifted(offset)));
        if file.diagnostics.iter().any(Diagnostic::is_error) {
            self.report.outcome()?;
        }
        let imports =
            (0..).zip(&syntax.imports).map(|(at, it)| (it.name, it.condition, Meaning::Import(at)));
        let items = (0..)
            .zip(&syntax.items)
            .map(|(at, it)| (it.item.name, it.condition, Meaning::Item(at)));
        for (name, condition, meaning) in imports.chain(items) {
            if let Some(name) = name.filter(|_| module.truth.holds(condition))
                && let Err(error) = module.bind(name, meaning)
            {
                self.report.add(error);
            }
        }
        self.scopes.reserve(file.names.count());
        self.warn_of_hidden_builtins(self.modules.len() - 1);
        Ok(self.modules.len() - 1)
    }

    /// Reaches what the root offers a host, or all of it if that is no entry point.
    pub(super) fn reach_roots(&mut self) {
        self.use_module(ROOT);
        let file = self.modules[ROOT].file.clone();
        let public: Vec<_> =
            self.modules[ROOT].live_imports().filter(|it| it.1.is_public).map(|it| it.0).collect();
        for index in public {
            let Ok(id) = self.imported(ROOT, index) else { continue };
            let (count, name) = (self.reached.len(), file.syntax().imports[index as usize].name);
            self.reach(id);
            if let Some(new) = self.reached[count..].iter_mut().find(|it| it.id == id) {
                new.exported =
                    name.map(|it| self.modules[ROOT].linked_name(it.name, &mut self.names));
            }
        }
        let exports_entry_point =
            self.reached.iter().any(|it| self.declared(it.id).is_entry_point());
        let root = &self.modules[ROOT];
        let has_entry_point =
            exports_entry_point || root.live_items().any(|it| it.1.is_entry_point());
        let is_wanted = |item: &Declared| {
            let is_data =
                matches!(item.item.kind, ItemKind::Declaration(..) | ItemKind::Struct(..));
            !has_entry_point
                || item.is_entry_point()
                || item.is_override()
                || (is_data && self.options.declarations)
        };
        let wanted: Vec<_> =
            root.live_items().filter(|it| is_wanted(it.1)).map(|it| it.0).collect();
        wanted.into_iter().for_each(|index| _ = self.reach(ItemId { module: ROOT as u32, index }));
    }

    pub(super) fn declared(&self, id: ItemId) -> &Declared<'_> {
        &self.modules[id.module as usize].file.syntax().items[id.index as usize]
    }

    /// Makes an item part of the variant, and returns its key.
    pub(super) fn reach(&mut self, id: ItemId) -> Name {
        let module = &mut self.modules[id.module as usize];
        if let Some(key) = module.keys[id.index as usize] {
            return key;
        }
        let name = module.file.syntax().items[id.index as usize].item.name;
        let key = self.names.unique(name.map_or("", |name| &module.file.names[name.name]));
        module.keys[id.index as usize] = Some(key);
        self.reached.push(Reached { id, exported: None });
        self.use_module(id.module as usize);
        key
    }

    /// Takes the directives and the assertions of a module, the first time that it is used.
    fn use_module(&mut self, id: ModuleId) {
        let module = &mut self.modules[id];
        if std::mem::replace(&mut module.is_used, true) {
            return;
        }
        let file = module.file.clone();
        for setting in &file.syntax().settings {
            if !module.truth.holds(setting.condition) {
                continue;
            }
            let mut link = |Ident { name, span }| Ident {
                name: module.linked_name(name, &mut self.names),
                span: span.shifted(module.offset),
            };
            self.directives.push(match setting.directive {
                Directive::Enable(name) => Directive::Enable(link(name)),
                Directive::Requires(name) => Directive::Requires(link(name)),
                filters @ Directive::Diagnostic(_) => filters,
            });
        }
        let assertions: Vec<_> =
            module.live_items().filter(|it| it.1.item.name.is_none()).map(|it| it.0).collect();
        assertions
            .into_iter()
            .for_each(|index| _ = self.reach(ItemId { module: id as u32, index }));
        self.open_wildcards(id);
    }
}
