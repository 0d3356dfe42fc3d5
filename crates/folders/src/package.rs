//! The folder of one package.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use chiaro_wgsl_reader::wesl::File;

use crate::manifest::Selection;
use crate::{UNNAMED, decode};

/// The longest file that is read: the front end's limit of 128 MiB, as UTF-16.
const MAX_FILE_LEN: u64 = 1 << 28;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Package {
    root: PathBuf,
    /// For each name that its modules use for another package, the name under which that is known.
    pub(crate) dependencies: BTreeMap<String, String>,
    /// Which files belong to it, if it has a `wesl.toml`.
    pub(crate) selection: Option<Selection>,
}

/// The path without links, `.` and `..`. The empty path is the current folder.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(path).canonicalize()
}

impl Package {
    pub(crate) fn new(root: PathBuf) -> Self {
        Self { root, dependencies: BTreeMap::new(), selection: None }
    }

    pub(crate) fn manifest(&self) -> Option<&Path> {
        self.selection.as_ref().map(|selection| &*selection.manifest)
    }

    /// The names of the folders from its root to this one, if that is inside it.
    pub(crate) fn steps_to(&self, folder: &Path) -> Option<Vec<String>> {
        let (folder, root) = (canonical(folder).ok()?, canonical(&self.root).ok()?);
        Some(
            folder
                .strip_prefix(root)
                .ok()?
                .iter()
                .map(|step| step.to_string_lossy().into())
                .collect(),
        )
    }

    /// Where a module lies, without an extension. `None` unless each part of its path is one plain name.
    fn stem(&self, module: &str) -> Option<PathBuf> {
        let is_plain =
            |name: &str| Path::new(name).components().eq([Component::Normal(name.as_ref())]);
        let mut names = module.split("::").filter(|_| !module.is_empty());
        names.try_fold(self.root.clone(), |path, name| is_plain(name).then(|| path.join(name)))
    }

    pub(crate) fn files(&self, module: &str) -> Vec<PathBuf> {
        let Some(stem) = self.stem(if module.is_empty() { UNNAMED } else { module }) else {
            return Vec::new();
        };
        let [wesl, wgsl] = ["wesl", "wgsl"].map(|extension| stem.with_added_extension(extension));
        if wesl.is_file() { vec![wesl] } else { vec![wesl, wgsl] }
    }

    pub(crate) fn read(&self, module: &str) -> io::Result<File> {
        let files = self.files(module);
        let found = files
            .last()
            .and_then(|path| Some((path, path.metadata().ok().filter(fs::Metadata::is_file)?)));
        let Some((path, metadata)) = found else {
            let note = files.first().map_or("that is no name of a file".into(), |wesl| {
                format!("there is no file {}, and no `.wgsl` of that name", wesl.display())
            });
            return Err(io::Error::new(io::ErrorKind::NotFound, note));
        };
        let refuse = |kind, problem: &str| {
            Err(io::Error::new(kind, format!("{} {problem}", path.display())))
        };
        if !self.holds(path)? {
            return refuse(
                io::ErrorKind::PermissionDenied,
                "is a link that leads out of its package's folder",
            );
        }
        if let Some(selection) = self.selection.as_ref().filter(|it| !it.has(path)) {
            return refuse(
                io::ErrorKind::NotFound,
                &format!("is not among the files of {}", selection.manifest.display()),
            );
        }
        if metadata.len() > MAX_FILE_LEN {
            return refuse(io::ErrorKind::FileTooLarge, "is larger than 128 MiB");
        }
        let (text, error) = decode(
            &fs::read(path)
                .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?,
        );
        Ok(error.into_iter().fold(File::new(&path.to_string_lossy(), &text), File::with_error))
    }

    /// Whether a file that is named below the root really lies there.
    fn holds(&self, file: &Path) -> io::Result<bool> {
        let mut below_root = file.ancestors().take_while(|&path| path != self.root);
        Ok(!below_root.any(Path::is_symlink)
            || canonical(file)?.starts_with(canonical(&self.root)?))
    }

    /// The names of the modules and folders in the folder of a module.
    pub(crate) fn children(&self, module: &str) -> Vec<String> {
        let entries =
            self.stem(module).and_then(|folder| Path::new(".").join(folder).read_dir().ok());
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        let is_module = |path: &PathBuf| {
            path.is_dir() || path.extension().is_some_and(|it| it == "wesl" || it == "wgsl")
        };
        let mut names: Vec<_> = paths
            .filter(is_module)
            .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
            .collect();
        names.sort_unstable();
        names
    }
}
