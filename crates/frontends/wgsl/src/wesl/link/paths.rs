//! Which item a name or a path stands for (WESL § Resolving a declaration path, § Visibility).

use chiaro_ir::{Diagnostic, Name, Span};
use smallvec::SmallVec;

use super::modules::Meaning;
use super::{ItemId, Linker, ModuleId, explain};
use crate::ast::{Anchor, Ident, Path};
use crate::report::{Failed, Outcome};
use crate::wesl::syntax::Visibility;

/// How many `public` imports may lead from one to the next.
const MAX_EXPORTS: usize = 64;

/// The segments of a path, once a name that an import binds has been replaced by its path.
type Segments = SmallVec<[Ident; 8]>;

impl Linker<'_, '_> {
    /// What a name that is no local becomes in the linked tree: the key of an item, or else itself.
    pub(super) fn resolve_name(&mut self, name: Ident) -> Name {
        let entry = self.modules[self.current].entries[name.name.index()];
        let resolved = entry.resolved.unwrap_or_else(|| {
            let resolved = match self.item_named(self.current, name) {
                Ok(Some(id)) => self.reach(id),
                Ok(None) | Err(_) => self.ident(name).name,
            };
            *self.modules[self.current].entries[name.name.index()].resolved.insert(resolved)
        });
        if entry.meaning != Meaning::Free {
            self.uses.push(Ident { name: resolved, span: self.span(name.span) });
        }
        resolved
    }

    /// The key of the item that a path in the current module leads to.
    pub(super) fn resolve_path(&mut self, path: &Path) -> Outcome<Name> {
        let id = self.item_at(self.current, path)?;
        let key = self.reach(id);
        self.uses.push(Ident { name: key, span: self.span(path.span) });
        Ok(key)
    }

    /// The item that a bare name stands for at the module scope of a module, if any.
    pub(super) fn item_named(&mut self, from: ModuleId, name: Ident) -> Outcome<Option<ItemId>> {
        match self.modules[from].entries[name.name.index()].meaning {
            Meaning::Free => Ok(None),
            Meaning::Item(index) => Ok(Some(ItemId { module: from as u32, index })),
            Meaning::Import(index) => self.imported(from, index).map(Some),
            Meaning::Wildcard(id) => Ok(Some(id)),
            Meaning::Ambiguous(imports) => Err(self.ambiguous(from, name, imports)),
        }
    }

    /// The item that a path, written inline in a module, leads to.
    pub(super) fn item_at(&mut self, from: ModuleId, path: &Path) -> Outcome<ItemId> {
        let module = &self.modules[from];
        let (mut anchor, mut segments) = (path.anchor, Segments::from_slice(path.segments));
        if let (Anchor::Name, [first, rest @ ..]) = (anchor, path.segments)
            && let Meaning::Import(index) = module.entries[first.name.index()].meaning
        {
            let import = module.file.syntax().imports[index as usize].path;
            (anchor, segments) =
                (import.anchor, import.segments.iter().chain(rest).copied().collect());
        }
        self.follow(from, anchor, segments, false)
    }

    /// The item that one of a module's named imports leads to.
    pub(super) fn imported(&mut self, from: ModuleId, index: u32) -> Outcome<ItemId> {
        let import = &self.modules[from].file.syntax().imports[index as usize];
        self.follow(
            from,
            import.path.anchor,
            Segments::from_slice(import.path.segments),
            import.is_public,
        )
    }

    /// Follows a path to an item, through any `public` imports. What is exported must be `public`.
    fn follow(
        &mut self,
        mut from: ModuleId,
        mut anchor: Anchor,
        mut segments: Segments,
        mut is_exported: bool,
    ) -> Outcome<ItemId> {
        let start = self.place(from, &segments);
        for _ in 0..MAX_EXPORTS {
            let name = segments.pop().expect("the path of an item has a name");
            let place = name.span.shifted(self.modules[from].offset);
            let target = self.module_at(from, anchor, &segments, place)?;
            let (user, module) = (&self.modules[from], &self.modules[target]);
            let text = &user.file.names[name.name];
            let import = match module.meaning_of(text) {
                Meaning::Item(index) => {
                    let id = ItemId { module: target as u32, index };
                    return self.check_visibility(id, from, is_exported, place).map(|()| id);
                }
                Meaning::Import(index) => Some(&module.file.syntax().imports[index as usize]),
                Meaning::Free | Meaning::Wildcard(_) | Meaning::Ambiguous(_) => None,
            };
            let Some(import) = import.filter(|import| import.is_public) else {
                return Err(self.report.add(explain::no_item(self.files, module, text).at(place)));
            };
            (from, anchor, segments, is_exported) =
                (target, import.path.anchor, Segments::from_slice(import.path.segments), true);
        }
        let message = format!(
            "the `public` imports behind this name go round in a circle, or are more than {MAX_EXPORTS}"
        );
        Err(self.report.error(start, message))
    }

    /// Where the last of some segments stands, among the offsets of all files.
    fn place(&self, from: ModuleId, segments: &[Ident]) -> Span {
        segments.last().map_or(Span::NONE, |last| last.span.shifted(self.modules[from].offset))
    }

    /// The module that some segments lead to. An error points at the last of them, or else at `place`.
    pub(super) fn module_at(
        &mut self,
        from: ModuleId,
        anchor: Anchor,
        segments: &[Ident],
        place: Span,
    ) -> Outcome<ModuleId> {
        let place = self.place(from, segments).or(place);
        match self.modules[from].path_to(anchor, segments, self.files.resolver()) {
            Ok(path) => self.module(&path, place),
            Err(error) => Err(self.report.add(error.at(place))),
        }
    }

    fn check_visibility(
        &mut self,
        id: ItemId,
        from: ModuleId,
        is_exported: bool,
        place: Span,
    ) -> Outcome {
        let problem = match self.declared(id).visibility {
            Visibility::Private if id.module as usize != from => "is private to its module",
            Visibility::Private | Visibility::Package if is_exported => {
                "is not `public`, so a `public` import cannot export it"
            }
            Visibility::Private | Visibility::Package | Visibility::Public => return Ok(()),
        };
        let error = Diagnostic::error(format!("`{}` {problem}", self.item_name(id))).at(place);
        Err(self.report.add(error.with_label(self.item_place(id), "it is declared here")))
    }

    pub(super) fn item_name(&self, id: ItemId) -> &str {
        self.declared(id)
            .item
            .name
            .map_or("", |name| &self.modules[id.module as usize].file.names[name.name])
    }

    pub(super) fn item_place(&self, id: ItemId) -> Span {
        self.modules[id.module as usize].place_of(Meaning::Item(id.index)).unwrap_or_default()
    }

    #[cold]
    fn ambiguous(&mut self, from: ModuleId, name: Ident, imports: [u32; 2]) -> Failed {
        let module = &self.modules[from];
        let [first, second] = imports
            .map(|it| module.file.syntax().imports[it as usize].path.span.shifted(module.offset));
        let error = Diagnostic::error(format!(
            "two wildcards bring in different items called `{}`",
            &module.file.names[name.name]
        ))
        .at(name.span.shifted(module.offset))
        .with_label(first, "one comes from here")
        .with_label(second, "and one from here");
        self.report.add(error.with_help("import the one that is meant by its name"))
    }
}
