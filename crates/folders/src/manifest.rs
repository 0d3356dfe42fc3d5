//! `wesl.toml`: where a package's modules are, and which packages it depends on.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use chiaro_diagnostic::{Diagnostic, Source, SourceLines, Span};
use glob::{MatchOptions, Pattern};
use serde::Deserialize;
use toml::Spanned;

use crate::package::{Package, canonical};
use crate::{UNNAMED, decode};

const FILE_NAME: &str = "wesl.toml";
/// The edition of today's specification, and the name that tools gave it before.
const EDITIONS: [&str; 2] = ["2026_pre", "unstable_2025"];

/// What is wrong with a `wesl.toml`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ManifestError {
    /// The error, which points into `file`.
    pub diagnostic: Diagnostic,
    /// The `wesl.toml`.
    pub file: Source,
}

impl fmt::Display for ManifestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = SourceLines::new(&self.file).location(self.diagnostic.span().start()).line;
        write!(f, "{}:{line}: {}", self.file.name(), self.diagnostic)
    }
}

impl std::error::Error for ManifestError {}

/// The keys that a compiler needs. Other tools have more.
#[derive(Deserialize)]
struct Manifest {
    edition: Option<Spanned<String>>,
    root: Option<Spanned<PathBuf>>,
    include: Option<Vec<Spanned<String>>>,
    #[serde(default)]
    exclude: Vec<Spanned<String>>,
    dependencies: Option<Spanned<Dependencies>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected \"auto\", or a table whose entries may have `package` or `path`"
)]
enum Dependencies {
    Word(String),
    Listed(BTreeMap<String, Dependency>),
}

#[derive(Deserialize)]
struct Dependency {
    package: Option<String>,
    path: Option<PathBuf>,
}

/// Which of the files below a package's root belong to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Selection {
    pub(crate) manifest: PathBuf,
    /// `None` is all.
    include: Option<Vec<Pattern>>,
    exclude: Vec<Pattern>,
}

fn folder_of(manifest: &Path) -> &Path {
    manifest.parent().unwrap_or(Path::new(""))
}

/// The path without its `.` parts.
fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

impl Selection {
    pub(crate) fn has(&self, file: &Path) -> bool {
        let folder = folder_of(&self.manifest);
        let relative = file.strip_prefix(folder).unwrap_or(file);
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        // A pattern that names a folder stands for all that is in it.
        let matches = |patterns: &[Pattern]| {
            relative
                .ancestors()
                .any(|path| patterns.iter().any(|it| it.matches_path_with(path, options)))
        };
        let mut between = relative.ancestors().skip(1).filter(|path| path.file_name().is_some());
        self.include.as_deref().is_none_or(matches)
            && !matches(&self.exclude)
            && !between.any(|path| folder.join(path).join(FILE_NAME).is_file())
    }
}

/// A folder and those above it. The paths stay relative if the first is.
fn upwards(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let parent = |path: &PathBuf| {
        Some(path.file_name().and(path.parent()).map_or(path.join(".."), Path::to_path_buf))
    };
    let depth = canonical(folder).map_or(0, |real| real.ancestors().count());
    std::iter::successors(Some(folder.to_path_buf()), parent).take(depth)
}

/// The `wesl.toml` in this folder, or in the nearest above it that has one.
pub(crate) fn nearest(folder: &Path) -> Option<PathBuf> {
    upwards(folder).map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file())
}

/// Adds the package of a `wesl.toml` as the unnamed one, and all that it depends on. A package that is
/// known already keeps its place.
pub(crate) fn add(
    packages: &mut BTreeMap<String, Package>,
    first: &Path,
) -> Result<(), ManifestError> {
    let given: Vec<_> = packages.keys().cloned().collect();
    let identity = |path: &Path| canonical(path).unwrap_or(path.into());
    let mut names = HashMap::from([(identity(first), UNNAMED.to_owned())]);
    let mut pending = vec![(UNNAMED.to_owned(), tidy(first))];
    while let Some((name, path)) = pending.pop() {
        let (mut package, dependencies) = read(&path)?;
        for (alias, place) in dependencies.into_iter().filter(|it| !given.contains(&it.0)) {
            let known = match place {
                Place::Named(name) => name,
                Place::Manifest(path) if let Some(known) = names.get(&identity(&path)) => {
                    known.clone()
                }
                Place::Manifest(path) => {
                    // Two packages may use one name for different others.
                    let is_taken = names.values().any(|known| *known == alias);
                    let name =
                        if is_taken { format!("{alias}#{}", names.len()) } else { alias.clone() };
                    names.insert(identity(&path), name.clone());
                    pending.push((name.clone(), path));
                    name
                }
            };
            package.dependencies.insert(alias, known);
        }
        packages.insert(name, package);
    }
    Ok(())
}

/// Where a dependency is.
enum Place {
    Manifest(PathBuf),
    /// In a package that the host must give.
    Named(String),
}

/// The package that a `wesl.toml` describes, and its dependencies by the names that it uses.
fn read(path: &Path) -> Result<(Package, Vec<(String, Place)>), ManifestError> {
    let (text, error) = match fs::read(path) {
        Ok(bytes) => decode(&bytes),
        Err(error) => (String::new(), Some(Diagnostic::error(format!("cannot read it: {error}")))),
    };
    let read = error.map_or_else(|| parse(path, &text), Err);
    read.map_err(|diagnostic| ManifestError {
        diagnostic,
        file: Source::new(&path.to_string_lossy(), &text),
    })
}

fn error_at(range: std::ops::Range<usize>, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).at(Span::new(range.start as u32, range.end as u32))
}

fn relative<T: AsRef<Path>>(path: &Spanned<T>) -> Result<PathBuf, Diagnostic> {
    if path.get_ref().as_ref().has_root() {
        return Err(error_at(path.span(), "a path in `wesl.toml` must be relative to that file"));
    }
    Ok(tidy(path.get_ref().as_ref()))
}

fn patterns(list: &[Spanned<String>]) -> Result<Vec<Pattern>, Diagnostic> {
    let pattern = |text| {
        Pattern::new(&relative(text)?.to_string_lossy())
            .map_err(|error| error_at(text.span(), error.msg))
    };
    list.iter().map(pattern).collect()
}

fn parse(path: &Path, text: &str) -> Result<(Package, Vec<(String, Place)>), Diagnostic> {
    let manifest: Manifest = toml::from_str(text)
        .map_err(|error| error_at(error.span().unwrap_or_default(), error.message()))?;
    if let Some(edition) = manifest.edition.filter(|it| !EDITIONS.contains(&it.get_ref().as_str()))
    {
        let error = error_at(edition.span(), "this edition of WESL is not known");
        return Err(error.with_help(format!("write `\"{}\"`", EDITIONS[0])));
    }
    let folder = folder_of(path);
    let root = manifest.root.as_ref().map_or(Ok("shaders".into()), relative)?;
    let mut package = Package::new(folder.join(root));
    package.selection = Some(Selection {
        manifest: path.into(),
        include: manifest.include.as_deref().map(patterns).transpose()?,
        exclude: patterns(&manifest.exclude)?,
    });
    let Some(dependencies) = manifest.dependencies else { return Ok((package, Vec::new())) };
    let span = dependencies.span();
    let places = match dependencies.into_inner() {
        Dependencies::Word(word) if word == "auto" => installed(folder),
        Dependencies::Word(_) => {
            return Err(error_at(span, "`dependencies` is a table, or `\"auto\"`"));
        }
        Dependencies::Listed(listed) => listed
            .into_iter()
            .map(|(alias, it)| (alias.clone(), it.place(&alias, folder)))
            .collect(),
    };
    Ok((package, places))
}

impl Dependency {
    fn place(self, alias: &str, folder: &Path) -> Place {
        if let Some(path) = self.path {
            return Place::Manifest(tidy(&folder.join(path).join(FILE_NAME)));
        }
        let name = self.package.unwrap_or(alias.into());
        let mut installed =
            upwards(folder).map(|folder| folder.join("node_modules").join(&name).join(FILE_NAME));
        installed.find(|path| path.is_file()).map_or(Place::Named(name), Place::Manifest)
    }
}

/// The packages of npm that a folder can see, and that have a `wesl.toml`.
fn installed(folder: &Path) -> Vec<(String, Place)> {
    let mut found = BTreeMap::new();
    let folders = upwards(folder).filter_map(|folder| folder.join("node_modules").read_dir().ok());
    for entry in folders.flatten().flatten() {
        let manifest = entry.path().join(FILE_NAME);
        if manifest.is_file() {
            found
                .entry(entry.file_name().to_string_lossy().replace('-', "_"))
                .or_insert(Place::Manifest(manifest));
        }
    }
    found.into_iter().collect()
}
