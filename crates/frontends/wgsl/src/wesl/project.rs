//! The parsed files that variants and threads share, and which roots need which.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use chiaro_diagnostic::Source;
use chiaro_ir::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};

use super::link::{self, Files, Outline};
use super::syntax::ParsedFile;
use super::{File, Resolver};
use crate::{Parsed, ReadOptions};

/// A file, or why there is none.
pub(super) type Fetched = Result<Arc<ParsedFile>, Arc<io::Error>>;

/// The modules of some packages, each read and parsed when a variant first needs it.
///
/// It is `Send` and `Sync`, and any number of threads may link at once.
pub struct Project<R> {
    resolver: R,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// A cell is filled outside the lock, so that threads parse different files at the same time.
    modules: FxHashMap<Arc<str>, Arc<OnceLock<Fetched>>>,
    roots: FxHashMap<String, Root>,
}

#[derive(Default)]
struct Root {
    /// The modules that its variants have asked for, also in vain.
    needs: FxHashSet<Arc<str>>,
    /// Whether one of them has changed since it was last linked.
    is_stale: bool,
}

/// One variant of a shader.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Linked {
    /// The shader, or its errors and warnings. At least one of those is an error.
    pub result: Result<Parsed, Vec<Diagnostic>>,
    /// The files that the spans of either point into. The root is the first.
    pub source: Source,
}

impl<R: Resolver> Project<R> {
    /// A project that has read nothing yet.
    pub fn new(resolver: R) -> Self {
        Self { resolver, state: Mutex::default() }
    }

    /// The resolver that it was made with.
    pub fn resolver(&self) -> &R {
        &self.resolver
    }

    /// Links and checks one variant of the module `root`.
    ///
    /// The variant has the root's entry points, overrides, assertions and `public` imports, and all
    /// that they reach. If the root has no entry point, it has all of its declarations.
    pub fn link(&self, root: &str, options: &ReadOptions) -> Linked {
        let files = self.start(root);
        match files.fetch(root) {
            Ok(file) => link::link(&files, root, file, options),
            Err(error) => Linked {
                result: Err(vec![link::unreadable(&files, root, &error)]),
                source: Source::new(root, ""),
            },
        }
    }

    /// As [`link`](Self::link), with `file` as the root's text for this once.
    pub fn link_file(&self, root: &str, file: File, options: &ReadOptions) -> Linked {
        link::link(&self.start(root), root, file.into_parsed(), options)
    }

    /// The linked tree of a variant, unchecked, for tests of the linker alone.
    #[doc(hidden)]
    pub fn outline(
        &self,
        root: &str,
        file: File,
        options: &ReadOptions,
    ) -> Result<Outline, Vec<Diagnostic>> {
        link::outline(&self.start(root), root, file.into_parsed(), options)
    }

    /// Gives a module a new text, whatever the resolver has. No other file is parsed again.
    ///
    /// Returns the roots, sorted, of which some variant has needed that module. There are none if the
    /// file is the same as before.
    pub fn replace(&self, module: &str, file: File) -> Vec<String> {
        let known = self.state().modules.get(module).and_then(|cell| cell.get()?.clone().ok());
        let is_same = |known: &ParsedFile| {
            (&known.name, &known.text) == (&file.name, &file.text) && known.diagnostics.is_empty()
        };
        if file.error.is_none() && known.is_some_and(|known| is_same(&known)) {
            return Vec::new();
        }
        let cell = OnceLock::from(Ok(file.into_parsed()));
        let mut state = self.state();
        state.modules.insert(module.into(), Arc::new(cell));
        state.make_stale(module)
    }

    /// Drops what is known of a module, so that the resolver is asked for it again. Call it when a
    /// file is changed, made or removed. Returns the stale roots, as [`replace`](Self::replace) does.
    pub fn forget(&self, module: &str) -> Vec<String> {
        let mut state = self.state();
        state.modules.remove(module);
        state.make_stale(module)
    }

    /// The modules, sorted, that the variants of a root have needed, also those that were not found.
    pub fn dependencies(&self, root: &str) -> Vec<String> {
        let state = self.state();
        let mut modules: Vec<_> = state
            .roots
            .get(root)
            .into_iter()
            .flat_map(|root| &root.needs)
            .map(|it| it.to_string())
            .collect();
        modules.sort_unstable();
        modules
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start<'p>(&'p self, root: &'p str) -> Needs<'p, R> {
        let mut state = self.state();
        if state.roots.get(root).is_none_or(|known| known.is_stale) {
            state.roots.insert(root.into(), Root::default());
        }
        Needs { project: self, root }
    }
}

impl State {
    fn make_stale(&mut self, module: &str) -> Vec<String> {
        let mut stale = Vec::new();
        for (name, root) in self.roots.iter_mut().filter(|(_, root)| root.needs.contains(module)) {
            root.is_stale = true;
            stale.push(name.clone());
        }
        stale.sort_unstable();
        stale
    }
}

/// Fetches files for one root, and records that it needs them.
struct Needs<'p, R> {
    project: &'p Project<R>,
    root: &'p str,
}

impl<R: Resolver> Files for Needs<'_, R> {
    fn fetch(&self, module: &str) -> Fetched {
        // The need is recorded with the lock that gives the cell, so no replacement can miss it.
        let mut state = self.project.state();
        let (path, cell) = match state.modules.get_key_value(module) {
            Some((path, cell)) => (path.clone(), cell.clone()),
            None => {
                let path = Arc::<str>::from(module);
                (path.clone(), state.modules.entry(path).or_default().clone())
            }
        };
        if let Some(root) = state.roots.get_mut(self.root) {
            root.needs.insert(path);
        }
        drop(state);
        let read = || Ok(self.project.resolver.read(module)?.into_parsed());
        cell.get_or_init(read).clone()
    }

    fn resolver(&self) -> &dyn Resolver {
        &self.project.resolver
    }
}

impl<R> std::fmt::Debug for Project<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project").finish_non_exhaustive()
    }
}
