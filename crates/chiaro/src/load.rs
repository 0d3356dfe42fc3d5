//! A shader from a path, with the files that it came from. Build scripts and macros need both.

use std::path::{Path, PathBuf};

use crate::wesl::{File, Folders, Project};
use crate::{Diagnostic, Error, ReadOptions, Shader, Source};

/// What [`Shader::load`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The shader, or its errors. Either has its `files()`, so messages name their place.
    pub shader: Result<Shader, Error>,
    /// Every file that was read, also if there are errors. A build must run again when one changes.
    pub files: Vec<PathBuf>,
}

impl Shader {
    /// Reads a file as the command line does: as WESL if its name ends in `.wesl`, and else as WGSL.
    ///
    /// It may import from `packages`, and from its own package, which [`Folders::around`] finds.
    pub fn load(path: impl AsRef<Path>, packages: &Folders, options: &ReadOptions) -> Loaded {
        let mut files = vec![path.as_ref().to_path_buf()];
        let shader = load(path.as_ref(), packages, options, &mut files);
        files.retain(|file| file.is_file());
        files.sort();
        files.dedup();
        Loaded { shader, files }
    }
}

fn load(
    path: &Path,
    packages: &Folders,
    options: &ReadOptions,
    files: &mut Vec<PathBuf>,
) -> Result<Shader, Error> {
    let name = path.to_string_lossy();
    let bytes = std::fs::read(path).map_err(|error| {
        Error::from(Diagnostic::error(format!("cannot read {name}: {error}"))).with_io(true)
    })?;
    let (text, damage) = chiaro_folders::decode(&bytes);
    let source = Some(Source::new(&name, &text));
    let refuse = |error: Error| error.in_files(source.as_ref());
    if let Some(damage) = damage {
        return Err(refuse(damage.into()));
    }
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wesl")) {
        let shader = Shader::from_wgsl_with(&text, options).map_err(refuse)?;
        return Ok(Shader { files: source, ..shader });
    }
    let (folders, root) = packages.clone().around(path).map_err(|error| {
        files.push(error.file.name().into());
        Error::from(error.diagnostic).in_files(Some(&error.file))
    })?;
    let project = Project::new(folders);
    let linked = project.link_file(&root, File::new(&name, &text), options);
    files.extend(project.resolver().manifests().map(Path::to_path_buf));
    files.extend(project.dependencies(&root).iter().flat_map(|it| project.resolver().files(it)));
    Shader::from_linked(linked)
}
