//! Where each result goes.

use std::path::{Component, Path, PathBuf};

use chiaro::Diagnostic;
use chiaro_diagnostic::printable;

use crate::args::Compile;
use crate::console::{Console, Outcome};
use crate::format::{Format, glsl_stage};
use crate::paths;

/// The files of one output.
#[derive(Clone)]
pub(super) struct Destination {
    /// What it is made of, for messages, such as "`main` of a.wgsl".
    pub(super) subject: String,
    /// It is `None` if the command line names no place, which means standard output.
    pub(super) code: Option<PathBuf>,
    pub(super) reflection: Option<PathBuf>,
}

impl Destination {
    /// The place in `--out-dir` is the input's stem with `ending` after a dot.
    fn new(args: &Compile, subject: String, input: &Path, ending: &str) -> Self {
        let in_folder = args.out_dir.as_ref().map(|out| {
            let folder = out.join(subfolder(args, input).unwrap_or_default());
            folder.join(stem(input)).with_added_extension(ending)
        });
        let code = in_folder.or(args.output.clone());
        let reflection = code.as_ref().filter(|_| args.reflect);
        Self { subject, reflection: reflection.map(|it| it.with_added_extension("json")), code }
    }

    pub(super) fn path(&self) -> &Path {
        self.code.as_deref().unwrap_or(paths::standard())
    }

    /// A description and the path of each file.
    pub(super) fn files(&self) -> impl Iterator<Item = (String, &Path)> {
        let files = [("result", Some(self.path())), ("reflection", self.reflection.as_deref())];
        let describe =
            |(what, path)| Option::map(path, |it| (format!("the {what} for {}", self.subject), it));
        files.into_iter().filter_map(describe)
    }
}

/// Whether an input may get a result for each of its entry points.
pub(super) fn may_split(args: &Compile, format: Format) -> bool {
    args.out_dir.is_some() && (args.per_entry || format.holds_one_entry_point())
}

/// The one result for an input.
pub(super) fn of_file(args: &Compile, input: &Path, format: Format) -> Destination {
    let ending = kept_extension(args, input) + format.extension();
    Destination::new(args, paths::shown(input), input, &ending)
}

/// The result for one entry point of an input.
pub(super) fn of_entry_point(
    args: &Compile,
    input: &Path,
    entry: &str,
    format: Format,
) -> Result<Destination, Diagnostic> {
    // A name in WGSL always passes. One from elsewhere could lead out of the folder.
    let is_safe = |c: char| c == '_' || c.is_alphanumeric() || !(c.is_ascii() || c.is_control());
    if entry.is_empty() || !entry.chars().all(is_safe) {
        let message = format!("no file can be named for the entry point `{}`", printable(entry));
        return Err(Diagnostic::error(message).with_help("compile it with `--entry` and `-o`"));
    }
    let ending = format!("{}{entry}.{}", kept_extension(args, input), format.extension());
    Ok(Destination::new(args, format!("`{entry}` of {}", paths::shown(input)), input, &ending))
}

/// The one or two results for a pipeline, the vertex shader's first.
pub(super) fn of_pipeline(
    args: &Compile,
    format: Format,
    console: &Console,
) -> Outcome<Vec<Destination>> {
    let Some(target) = format.target() else {
        return Err(console.usage("`--to ir` takes one `--entry`"));
    };
    if let [file] = &args.files[..]
        && target.holds_several_entry_points()
    {
        return Ok(vec![of_file(args, file, format)]);
    }
    if args.out_dir.is_none() {
        return Err(console.usage("each stage gets a file of its own, which needs `--out-dir`"));
    }
    let stages = [("the vertex shader", "vert"), ("the fragment shader", "frag")];
    let name = |((subject, stage), input): ((&str, &str), &PathBuf)| {
        let ending = stage_once(input, stage) + format.extension();
        Destination::new(args, subject.into(), input, &ending)
    };
    Ok(stages.into_iter().zip(args.files.iter().cycle()).map(name).collect())
}

/// A shader beside `input` that is not among the inputs, and whose result would have the name of that
/// for `entry`. A Makefile compiles the two in separate runs, so that neither sees the other's result.
pub(super) fn rival(args: &Compile, input: &Path, entry: &str) -> Option<PathBuf> {
    let namesake = |extension| input.with_extension(format!("{entry}.{extension}"));
    let mut namesakes = ["wgsl", "wesl"].map(namesake).into_iter();
    namesakes.find(|path| !args.per_entry && path.is_file() && !args.files.contains(path))
}

/// Refuses an input that is not within `--base-dir`.
pub(super) fn check_base(args: &Compile, console: &Console) -> Outcome {
    let outside = args.files.iter().find(|input| subfolder(args, input).is_none());
    outside.map_or(Ok(()), |input| {
        Err(console.usage(format!("{} is not within `--base-dir`", paths::shown(input))))
    })
}

/// The way from `--base-dir` to an input's folder. Without that flag it is empty.
fn subfolder(args: &Compile, input: &Path) -> Option<PathBuf> {
    let Some(base) = args.base_dir.as_ref().filter(|_| !paths::is_standard(input)) else {
        return Some(PathBuf::new());
    };
    let (base, input) = (std::path::absolute(base).ok()?, std::path::absolute(input).ok()?);
    let way = input.parent()?.strip_prefix(base).ok()?;
    way.components().all(|step| matches!(step, Component::Normal(_))).then(|| way.into())
}

/// Stages in GLSL often differ only in their extensions, as `a.vert` and `a.frag` do. Their results then
/// keep those.
fn kept_extension(args: &Compile, input: &Path) -> String {
    let is_namesake = |other: &PathBuf| {
        other != input
            && other.file_stem() == input.file_stem()
            && subfolder(args, other) == subfolder(args, input)
    };
    if glsl_stage(input).is_some() && args.files.iter().any(is_namesake) {
        stage_once(input, &paths::extension(input))
    } else {
        String::new()
    }
}

/// `stage` and a dot, unless the input's stem ends in that stage already.
fn stage_once(input: &Path, stage: &str) -> String {
    if paths::extension(stem(input)) == stage { String::new() } else { format!("{stage}.") }
}

fn stem(input: &Path) -> &Path {
    let stem = input.file_stem().unwrap_or_default();
    if paths::is_standard(input) { "stdin".as_ref() } else { stem.as_ref() }
}
