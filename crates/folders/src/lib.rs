//! Finds the modules of WESL in folders (WESL § Filesystem Resolution).
//!
//! ```
//! use chiaro_folders::Folders;
//! use chiaro_wgsl_reader::wesl::Project;
//!
//! # let folder = tempfile::tempdir()?;
//! # let shaders = folder.path();
//! std::fs::write(shaders.join("main.wesl"), "const twice = 2 * package::sizes::tile;")?;
//! std::fs::write(shaders.join("sizes.wgsl"), "const tile = 8;")?;
//!
//! let project = Project::new(Folders::new(shaders));
//! assert!(project.link("package::main", &Default::default()).result.is_ok());
//! assert_eq!(project.dependencies("package::main"), ["package::main", "package::sizes"]);
//! # Ok::<(), std::io::Error>(())
//! ```

mod manifest;
mod package;
mod text;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use chiaro_wgsl_reader::wesl::{File, Resolver};

pub use self::manifest::ManifestError;
use self::package::Package;
#[doc(hidden)]
pub use self::text::decode;

/// The name of a package that has none of its own.
const UNNAMED: &str = "package";

/// Packages on a file system. The module `lights::point` of a package is the file `lights/point.wesl`
/// in its folder, or else `lights/point.wgsl`.
///
/// No import can leave the folder of its package, not even through a symbolic link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Folders {
    packages: BTreeMap<String, Package>,
}

impl Folders {
    /// The package without a name, in this folder. Its modules are `package::…`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self::default().with_package(UNNAMED, root)
    }

    /// Adds a package that all others may import from.
    #[must_use]
    pub fn with_package(mut self, name: &str, root: impl Into<PathBuf>) -> Self {
        self.packages.insert(name.into(), Package::new(root.into()));
        self
    }

    /// Adds the package that a `wesl.toml` describes, as the one without a name, and its dependencies.
    pub fn with_manifest(mut self, path: impl AsRef<Path>) -> Result<Self, ManifestError> {
        manifest::add(&mut self.packages, path.as_ref()).map(|()| self)
    }

    /// Finds the package of a file, and returns the folders with that package and the file's module.
    ///
    /// A file in the folder of a known package belongs to that. Else the nearest `wesl.toml` above it
    /// describes its package. Else its own folder is the package.
    pub fn around(self, file: &Path) -> Result<(Self, String), ManifestError> {
        let folder = file.parent().unwrap_or(Path::new(""));
        let holds = |folders: &Self| {
            let inside = folders
                .packages
                .iter()
                .filter_map(|(name, it)| Some((it.steps_to(folder)?, name.clone())));
            inside.min_by_key(|(steps, _)| steps.len())
        };
        let (folders, place) = match (holds(&self), manifest::nearest(folder)) {
            (Some(place), _) => (self, Some(place)),
            (None, Some(manifest)) => {
                let folders = self.with_manifest(manifest)?;
                let place = holds(&folders);
                (folders, place)
            }
            (None, None) => {
                (self.with_package(UNNAMED, folder), Some((Vec::new(), UNNAMED.into())))
            }
        };
        let is_inside = place.is_some();
        let (steps, package) = place.unwrap_or((Vec::new(), UNNAMED.into()));
        let parent = [package].into_iter().chain(steps).collect::<Vec<_>>().join("::");
        let [stem, name] =
            [file.file_stem(), file.file_name()].map(|it| it.unwrap_or_default().to_string_lossy());
        let module = if stem == UNNAMED && !parent.contains("::") {
            parent.clone()
        } else {
            format!("{parent}::{stem}")
        };
        // If an import of that module would find another file, this one gets a path that none can spell.
        let is_found = is_inside
            && folders.files(&module).last().is_some_and(|it| it.file_name() == file.file_name());
        Ok((folders, if is_found { module } else { format!("{parent}::<{name}>") }))
    }

    /// The files that decide what a module is: its `.wesl` file, and if there is none its `.wgsl` file.
    /// They need not exist. A build system or a watcher should follow all of them.
    pub fn files(&self, module: &str) -> Vec<PathBuf> {
        self.split(module).map_or(Vec::new(), |(package, path)| package.files(path))
    }

    /// The `wesl.toml` files that have been read.
    pub fn manifests(&self) -> impl Iterator<Item = &Path> {
        self.packages.values().filter_map(Package::manifest)
    }

    /// The package of a module, and the rest of its path.
    fn split<'m>(&self, module: &'m str) -> Option<(&Package, &'m str)> {
        let (name, rest) = module.split_once("::").unwrap_or((module, ""));
        Some((self.packages.get(name)?, rest))
    }
}

impl Resolver for Folders {
    fn read(&self, module: &str) -> io::Result<File> {
        let Some((package, path)) = self.split(module) else {
            let name = module.split("::").next().unwrap_or_default();
            let note = format!(
                "no package is called `{name}`: `--package {name}=FOLDER` or a `wesl.toml` can say where it is"
            );
            return Err(io::Error::new(io::ErrorKind::NotFound, note));
        };
        package.read(path)
    }

    fn package<'s>(&'s self, from: &str, name: &'s str) -> &'s str {
        self.packages
            .get(from)
            .and_then(|package| package.dependencies.get(name))
            .map_or(name, String::as_str)
    }

    fn children(&self, parent: &str) -> Vec<String> {
        if parent.is_empty() {
            return self.packages.keys().cloned().collect();
        }
        self.split(parent).map_or(Vec::new(), |(package, path)| package.children(path))
    }
}
