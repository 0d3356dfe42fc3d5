//! Makes one plain tree of what a variant reaches.
//!
//! An item is reached when a name in an item that is already reached stands for it. It then gets a
//! key, which is a name that nothing else has, and waits to be copied. In the copy, each use of an
//! item is its key, so the checker needs to know nothing of modules.

mod explain;
mod expressions;
mod host;
mod items;
mod modules;
mod naming;
mod paths;
mod statements;
mod wildcards;

use std::sync::Arc;

use bumpalo::Bump;
use chiaro_diagnostic::Source;
use chiaro_ir::{Diagnostic, Module as Ir, Name, Names, Span};
use rustc_hash::FxHashMap;

pub(super) use self::explain::unreadable;
use self::modules::Module;
use super::project::Fetched;
use super::syntax::ParsedFile;
use super::{Linked, Resolver};
use crate::ast::{Directive, Ident, Item, Statement, Unit};
use crate::parser::scopes::Scopes;
use crate::report::{Outcome, Report};
use crate::{Parsed, ReadOptions, check};

/// Where the linker gets its files.
pub(super) trait Files {
    fn fetch(&self, module: &str) -> Fetched;
    fn resolver(&self) -> &dyn Resolver;
}

/// The index of a module among those of one variant.
type ModuleId = usize;

/// The module that imports all others.
const ROOT: ModuleId = 0;

/// An item, by its module and its index there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ItemId {
    module: u32,
    index: u32,
}

/// An item that the variant has.
struct Reached {
    id: ItemId,
    /// The name under which the root exports it, if it does.
    exported: Option<Name>,
}

struct Linker<'a, 'l> {
    files: &'l dyn Files,
    options: &'l ReadOptions,
    arena: &'a Bump,
    report: &'l mut Report,
    /// The names of the linked tree. Each file has its own.
    names: Names,
    /// It has one file for each of `modules`, in their order.
    source: Source,
    modules: Vec<Module>,
    /// Each module that has been asked for, by its path.
    paths: FxHashMap<Box<str>, Outcome<ModuleId>>,
    directives: Vec<Directive>,
    /// In the order in which they were reached, which is also that of their copies.
    reached: Vec<Reached>,

    // The state within the item that is being copied.
    current: ModuleId,
    /// The offset of that module's file.
    offset: u32,
    scopes: Scopes,
    /// The key of each item that it uses, and where.
    uses: Vec<Ident>,
    /// The statements of the blocks that are being copied, with those of the innermost last.
    statements: Vec<Statement<'a>>,
}

pub(super) fn link(
    files: &dyn Files,
    root: &str,
    file: Arc<ParsedFile>,
    options: &ReadOptions,
) -> Linked {
    let (arena, mut report) =
        (Bump::with_capacity(4 * file.text.len().min(1 << 16) + 1024), Report::default());
    let mut linker = Linker::new(files, options, &arena, &mut report, &file);
    let unit = linker.unit(root, file);
    let Linker { names, source, modules, .. } = linker;
    let checked = unit.and_then(|unit| {
        // The capacity fits typical shaders, and leaves room for what passes add.
        let mut module = Ir::with_names(names, arena.allocated_bytes() / 128 + 64);
        let origin = explain::Origin { files, source: &source, modules: &modules };
        let facts = check::check(&unit, options, &origin, &mut module, &mut report)?;
        if options.declarations {
            let files = source.files().iter().map(|file| (file.text(), file.start()));
            crate::keep_declarations(&mut module, &facts, files);
        }
        Ok((module, facts))
    });
    drop((arena, modules));
    let module = checked
        .and_then(|(module, facts)| crate::analyze(module, &facts, options.dialect, &mut report));
    Linked { result: Parsed::of(module, report), source }
}

/// A linked tree in the form that `Debug` gives it, where each name is a number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    /// The text of each name, from the number 1 on.
    pub names: Vec<String>,
    /// The live directives.
    pub directives: Vec<String>,
    /// For each item, the number of its key unless it is an assertion, and its tree.
    pub items: Vec<(Option<usize>, String)>,
}

pub(super) fn outline(
    files: &dyn Files,
    root: &str,
    file: Arc<ParsedFile>,
    options: &ReadOptions,
) -> Result<Outline, Vec<Diagnostic>> {
    let (arena, mut report) = (Bump::new(), Report::default());
    let mut linker = Linker::new(files, options, &arena, &mut report, &file);
    let Ok(unit) = linker.unit(root, file) else { return Err(report.finish()) };
    let item =
        |item: &Item| (item.name.map(|key| key.name.index() + 1), format!("{:?}", item.kind));
    Ok(Outline {
        names: linker.names.texts().map(String::from).collect(),
        directives: unit.directives.iter().map(|directive| format!("{directive:?}")).collect(),
        items: unit.items.iter().map(item).collect(),
    })
}

impl<'a, 'l> Linker<'a, 'l> {
    fn new(
        files: &'l dyn Files,
        options: &'l ReadOptions,
        arena: &'a Bump,
        report: &'l mut Report,
        root: &ParsedFile,
    ) -> Self {
        Self {
            files,
            options,
            arena,
            report,
            names: Names::with_capacity(2 * root.names.count() + 256),
            source: Source::shared(root.name.clone(), root.text.clone()),
            modules: Vec::with_capacity(16),
            paths: FxHashMap::with_capacity_and_hasher(14, Default::default()),
            directives: Vec::new(),
            reached: Vec::with_capacity(64),
            current: ROOT,
            offset: 0,
            scopes: Scopes::new(0),
            uses: Vec::with_capacity(64),

            statements: Vec::with_capacity(64),
        }
    }

    fn unit(&mut self, root: &str, file: Arc<ParsedFile>) -> Outcome<Unit<'a>> {
        self.add_module(root, file, 0)?;
        self.paths.insert(root.into(), Ok(ROOT));
        self.reach_roots();
        let mut items = Vec::with_capacity(64);
        while let Some(next) = self.reached.get(items.len()).filter(|_| !self.report.is_full()) {
            items.push(self.item(next.id));
        }
        self.warn_of_misspelt_features();
        self.report.outcome()?;
        self.keep_names_apart(&mut items);
        Ok(Unit {
            directives: self.arena.alloc_slice_copy(&self.directives),
            items: self.arena.alloc_slice_copy(&items),
        })
    }

    /// A span of the current module, among the offsets of all files.
    fn span(&self, span: Span) -> Span {
        span.shifted(self.offset)
    }

    /// A name of the current module, as one of the linked tree.
    fn ident(&mut self, Ident { name, span }: Ident) -> Ident {
        Ident {
            name: self.modules[self.current].linked_name(name, &mut self.names),
            span: self.span(span),
        }
    }
}
