//! `chiaro reflect`.

use std::path::{Path, PathBuf};

use chiaro::{Options, Target};
use serde_json::json;

use crate::args::Reflect;
use crate::console::{Console, Outcome};
use crate::input::Reader;
use crate::stages::Pair;
use crate::{files, paths, places};

pub(crate) fn command(args: &Reflect, console: &Console) -> Outcome {
    let reader = Reader::new(&args.reading, &args.files, console)?;
    let check_destination = |imported: &[PathBuf]| {
        let inputs = args.files.iter().chain(&args.variant.options).chain(imported);
        places::keep_apart(inputs, [("the reflection".into(), paths::standard())], console)
    };
    check_destination(&[])?;
    let pair = Pair::named(&args.files, &args.variant.entry, console)?;
    let settings = args.variant.settings(console)?;
    reader.configure(&settings);
    check_destination(&reader.follow_imports(&args.files))?;
    let targets = args.to.iter().filter_map(|format| format.target());
    let json = match (pair, &args.files[..]) {
        (Some(pair), _) => pair.reflect(targets, &settings.options, &reader, console)?,
        (None, [file]) => reflect_file(file, targets, &settings.options, &reader, console)?,
        (None, _) => return Err(console.usage("two files need `--entry` twice, one for each")),
    };
    files::write(None, format!("{json:#}\n").as_bytes(), console)
}

fn reflect_file(
    path: &Path,
    targets: impl Iterator<Item = Target>,
    options: &Options,
    reader: &Reader,
    console: &Console,
) -> Outcome<serde_json::Value> {
    let input = reader.read(path)?;
    let (shader, refuse) = (&input.shader, |error| input.refuse(error, console));
    let mut json = json!(shader.reflect(options).map_err(refuse)?);
    for target in targets {
        json["targets"][target.name()] = json!(shader.compile(target, options).map_err(refuse)?);
    }
    Ok(json)
}
