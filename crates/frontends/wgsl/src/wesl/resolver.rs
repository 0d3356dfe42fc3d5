//! Where the files of modules come from.

use std::collections::BTreeMap;
use std::io;
use std::ops::Deref;
use std::sync::Arc;

use chiaro_ir::Diagnostic;

use super::syntax::ParsedFile;

/// Finds the file of each module. A [`Project`](super::Project) asks for each only once.
pub trait Resolver: Send + Sync {
    /// The file of a module such as `bevy_pbr::render::pbr`. The name of a package alone stands for
    /// its `package.wesl`. Each part of the path is a name of WGSL, so none can be `..`.
    ///
    /// If there is no such module, the error's kind is [`NotFound`](io::ErrorKind::NotFound). Its
    /// text becomes a note, so it may say where the resolver looked.
    fn read(&self, module: &str) -> io::Result<File>;

    /// The package that the package `from` calls `name`. By default, all use the same names.
    fn package<'s>(&'s self, from: &str, name: &'s str) -> &'s str {
        let _ = from;
        name
    }

    /// The names that may follow `parent::` in the path of a module, or for an empty `parent` the
    /// names of packages. They serve only to suggest one after a misspelling.
    fn children(&self, parent: &str) -> Vec<String> {
        let _ = parent;
        Vec::new()
    }
}

/// The text of one module.
#[derive(Clone, Debug)]
pub struct File {
    pub(super) name: Arc<str>,
    pub(super) text: Arc<str>,
    pub(super) error: Option<Diagnostic>,
    parsed: Option<Arc<ParsedFile>>,
}

impl File {
    /// `name` is what messages and debuggers show, usually a path. A byte order mark is dropped.
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.strip_prefix('\u{feff}').unwrap_or(text).into(),
            error: None,
            parsed: None,
        }
    }

    /// Marks the text as damaged, as by a wrong encoding. A variant that needs it fails with this error.
    #[must_use]
    pub fn with_error(self, error: Diagnostic) -> Self {
        Self { error: Some(error), parsed: None, ..self }
    }

    /// Parses the text now. Projects that are given clones of the file then share that work.
    #[must_use]
    pub fn parsed(self) -> Self {
        Self { parsed: Some(self.clone().into_parsed()), ..self }
    }

    pub(super) fn into_parsed(self) -> Arc<ParsedFile> {
        self.parsed.unwrap_or_else(|| Arc::new(ParsedFile::new(self.name, self.text, self.error)))
    }
}

/// Modules in memory.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    modules: BTreeMap<String, File>,
}

impl Memory {
    /// Adds a file of the package without a name. `lights/point.wesl` is `package::lights::point`.
    #[must_use]
    pub fn with_file(self, path: &str, text: &str) -> Self {
        let stem = path.strip_suffix(".wesl").or(path.strip_suffix(".wgsl")).unwrap_or(path);
        let module = match stem.trim_start_matches("./") {
            "package" => "package".into(),
            stem => format!("package::{}", stem.replace('/', "::")),
        };
        // As in a folder, a `.wgsl` file counts only if there is no `.wesl` file of its name.
        let is_hidden = path.ends_with(".wgsl")
            && self.modules.get(&module).is_some_and(|it| it.name.ends_with(".wesl"));
        if is_hidden { self } else { self.with_module(&module, File::new(path, text)) }
    }

    /// Adds a module of any package, by its path.
    #[must_use]
    pub fn with_module(mut self, module: &str, file: File) -> Self {
        self.modules.insert(module.into(), file);
        self
    }
}

impl Resolver for Memory {
    fn read(&self, module: &str) -> io::Result<File> {
        let missing =
            || io::Error::new(io::ErrorKind::NotFound, "the host has given no such module");
        self.modules.get(module).cloned().ok_or_else(missing)
    }

    fn children(&self, parent: &str) -> Vec<String> {
        let prefix = if parent.is_empty() { String::new() } else { format!("{parent}::") };
        let below =
            self.modules.keys().filter_map(|path| path.strip_prefix(&prefix)?.split("::").next());
        below.map(String::from).collect()
    }
}

/// A reference, a `Box` or an `Arc` resolves as what it leads to does.
impl<P: Deref<Target: Resolver> + Send + Sync> Resolver for P {
    fn read(&self, module: &str) -> io::Result<File> {
        (**self).read(module)
    }

    fn package<'s>(&'s self, from: &str, name: &'s str) -> &'s str {
        (**self).package(from, name)
    }

    fn children(&self, parent: &str) -> Vec<String> {
        (**self).children(parent)
    }
}
