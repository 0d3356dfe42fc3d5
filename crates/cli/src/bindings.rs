//! `chiaro bindings`.

use std::path::{Path, PathBuf};

use chiaro::bindings::{self, Language};
use clap::ValueEnum;

use crate::args::{Reading, Variant};
use crate::console::{Console, Outcome};
use crate::input::Reader;
use crate::stages::Pair;
use crate::{depfile, files, paths, places};

#[derive(clap::Args)]
pub(crate) struct Bindings {
    /// One shader, or for a pipeline the files of its two stages
    #[arg(required = true, num_args = 1..=2, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The host's language; without it, OUT's extension decides
    #[arg(long, value_enum, value_name = "LANGUAGE")]
    to: Option<Host>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// For C, the first word of every name, which may be empty [default: FILE's name]
    #[arg(long, value_name = "WORD")]
    prefix: Option<String>,
    /// List every file that is read here, in the syntax of Make
    #[arg(long, value_name = "FILE", requires = "output")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    variant: Variant,
}

#[derive(Clone, Copy, ValueEnum)]
enum Host {
    /// For wgpu 31, bytemuck and half
    Rust,
    /// For @webgpu/types
    Typescript,
    /// A header for C11 and C++17
    C,
}

pub(crate) fn command(args: &Bindings, console: &Console) -> Outcome {
    let output = args.output.as_deref().unwrap_or(paths::standard());
    let language = language(args, output, console)?;
    if args.depfile.is_some() && paths::is_standard(output) {
        return Err(console.usage("`--depfile` names the result, so `-o` must be a file"));
    }
    let reader = Reader::new(&args.reading, &args.files, console)?.with_declarations();
    let check_destinations = |imported: &[PathBuf]| {
        let inputs = args.files.iter().chain(&args.variant.options).chain(imported);
        let depfile = args.depfile.as_deref().map(|path| ("the depfile".into(), path));
        places::keep_apart(
            inputs,
            [("the bindings".into(), output)].into_iter().chain(depfile),
            console,
        )
    };
    check_destinations(&[])?;
    let pair = Pair::named(&args.files, &args.variant.entry, console)?;
    let settings = args.variant.settings(console)?;
    reader.configure(&settings);
    check_destinations(&reader.follow_imports(&args.files))?;

    let prefix = args.prefix.clone().unwrap_or_else(|| default_prefix(&args.files[0]));
    let (spelling, options) = (bindings::Options::default().with_prefix(prefix), &settings.options);
    let text = match (pair, &args.files[..]) {
        (Some(pair), _) => {
            let inputs = pair.read(&reader)?;
            let text = inputs.stages().bindings(language, &spelling, options);
            text.map_err(|error| inputs.refuse(error, console))?
        }
        (None, [file]) => {
            let input = reader.read(file)?;
            let text = input.shader.bindings(language, &spelling, options);
            text.map_err(|error| input.refuse(error, console))?
        }
        (None, _) => return Err(console.usage("two files need `--entry` twice, one for each")),
    };
    if let Some(path) = &args.depfile {
        let imported = args.files.iter().flat_map(|file| reader.needs(file));
        let read = args.files.iter().cloned().chain(imported).chain(args.variant.options.clone());
        depfile::write(path, [(output.into(), read.collect())].into_iter(), console)?;
    }
    files::write(Some(output), text.as_bytes(), console)
}

fn language(args: &Bindings, output: &Path, console: &Console) -> Outcome<Language> {
    let by_extension = || match paths::extension(output).as_str() {
        "rs" => Some(Host::Rust),
        "ts" | "mts" => Some(Host::Typescript),
        "h" | "hh" | "hpp" => Some(Host::C),
        _ => None,
    };
    match args.to.or_else(by_extension) {
        None => {
            Err(console.usage("name a language with `--to`, or end `-o` in `.rs`, `.ts` or `.h`"))
        }
        Some(Host::C) => Ok(Language::C),
        Some(_) if args.prefix.is_some() => Err(console.usage("`--prefix` goes with `--to c`")),
        Some(Host::Rust) => Ok(Language::Rust),
        Some(Host::Typescript) => Ok(Language::TypeScript),
    }
}

fn default_prefix(file: &Path) -> String {
    let stem = file.file_stem().filter(|_| !paths::is_standard(file));
    stem.map_or("shader".into(), |stem| stem.to_string_lossy().into())
}
