//! A shader's text, with all the files that it may include.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chiaro_diagnostic::{Diagnostic, Span};

use crate::Options;
use crate::directives::{self, Directive, Kind};

pub(crate) struct Files {
    /// The shader's own text comes first.
    pub(crate) all: Vec<File>,
    /// What is wrong with the `#include`s that lead to no text, each with the index of its file. They
    /// are errors only if no condition turns them off, which glslang decides.
    pub(crate) faults: Vec<(usize, Diagnostic)>,
    /// Every path that was tried.
    pub(crate) sought: BTreeSet<PathBuf>,
    /// The index of each included file, by its real folder and its name. The name may be a link, as
    /// the file's own `#include`s start beside that link.
    known: HashMap<(PathBuf, OsString), usize>,
}

pub(crate) struct File {
    pub(crate) name: Arc<str>,
    /// Its lines end in `\n` or `\r\n`.
    pub(crate) text: Arc<str>,
    pub(crate) directives: Vec<Directive>,
    /// For each `#include`, in order, the index of its file or of its fault.
    pub(crate) includes: Vec<Result<usize, usize>>,
    /// The first `#include` that leads here: the index of its file, and its place there.
    pub(crate) included_at: Option<(usize, Span)>,
    folder: PathBuf,
}

impl Files {
    pub(crate) fn gather(text: &str, options: &Options) -> Self {
        let root = File::new(options.path.as_deref().unwrap_or(Path::new("")), text, None);
        let (faults, sought, known) = Default::default();
        let mut files = Self { all: vec![root], faults, sought, known };
        let mut next = 0;
        while let Some(file) = files.all.get_mut(next) {
            let directives = std::mem::take(&mut file.directives);
            for directive in &directives {
                let Kind::Include { name, is_quoted } = &directive.kind else { continue };
                let place = span_of(directive.range.clone());
                let folders = files.folders_for(next, *is_quoted, options);
                let found = files.include(name, &folders, (next, place)).map_err(|fault| {
                    files.faults.push((next, fault.at(place)));
                    files.faults.len() - 1
                });
                files.all[next].includes.push(found);
            }
            files.all[next].directives = directives;
            next += 1;
        }
        files
    }

    pub(crate) fn root(&self) -> &File {
        &self.all[0]
    }

    /// Where an `#include` in a file looks, in order. As in glslang, the file's own folder is followed by
    /// those of the files that led to it. A name in angle brackets tries the options' folders first.
    fn folders_for(&self, file: usize, is_quoted: bool, options: &Options) -> Vec<PathBuf> {
        let includer = |file: &&File| file.included_at.map(|(index, _)| &self.all[index]);
        let near = std::iter::successors(Some(&self.all[file]), includer).map(|it| &it.folder);
        let mut folders: Vec<_> = if is_quoted {
            near.chain(&options.include_folders).collect()
        } else {
            options.include_folders.iter().chain(near).collect()
        };
        folders.dedup();
        folders.into_iter().cloned().collect()
    }

    /// Finds and reads a file, unless it has been read already. Returns its index.
    fn include(
        &mut self,
        name: &str,
        folders: &[PathBuf],
        from: (usize, Span),
    ) -> Result<usize, Diagnostic> {
        let portable = name.replace('\\', "/");
        let mut paths = folders.iter().map(|folder| folder.join(&portable));
        let found = paths.find(|path| {
            self.sought.insert(path.clone());
            path.is_file()
        });
        let path = found.ok_or_else(|| {
            let shown = folders.iter().map(|it| format!("`{}`", or_current(it).display()));
            Diagnostic::error(format!("cannot find the file `{name}`"))
                .with_note(format!("it is not in {}", shown.collect::<Vec<_>>().join(" or ")))
        })?;
        let cannot = |why: &dyn std::fmt::Display| {
            Diagnostic::error(format!("cannot read `{}`: {why}", path.display()))
        };
        let folder = or_current(path.parent().unwrap_or(&path)).canonicalize();
        let key = (folder.map_err(|it| cannot(&it))?, path.file_name().unwrap_or_default().into());
        if let Some(&index) = self.known.get(&key) {
            return Ok(index);
        }
        let bytes = std::fs::read(&path).map_err(|it| cannot(&it))?;
        // GLSL is ASCII outside its comments, so what cannot be decoded cannot change its meaning.
        let file = File::new(&path, &encoding_rs::UTF_8.decode(&bytes).0, Some(from));
        if let Some(fault) = file.fault() {
            return Err(fault
                .help()
                .into_iter()
                .fold(cannot(&fault.message()), Diagnostic::with_help));
        }
        self.known.insert(key, self.all.len());
        self.all.push(file);
        Ok(self.all.len() - 1)
    }
}

impl File {
    fn new(path: &Path, text: &str, included_at: Option<(usize, Span)>) -> Self {
        // GLSL also ends a line at a lone `\r`, which glslang does not count. No offset moves.
        let pieces: Vec<_> = text.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect();
        let text = pieces.join("\r\n");
        Self {
            name: path.to_string_lossy().into(),
            directives: directives::find(&text),
            text: text.into(),
            includes: Vec::new(),
            included_at,
            folder: path.parent().unwrap_or(Path::new("")).into(),
        }
    }

    /// Why glslang cannot be given this text. It would stop at a NUL without a word.
    pub(crate) fn fault(&self) -> Option<Diagnostic> {
        let at = self.text.find('\0')?;
        let error = Diagnostic::error("the text has a NUL character").at(span_of(at..at + 1));
        Some(error.with_help("save it as UTF-8"))
    }
}

pub(crate) fn span_of(range: Range<usize>) -> Span {
    Span::new(range.start as u32, range.end as u32)
}

/// The folder of a bare file name is empty, and stands for the current one.
fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
