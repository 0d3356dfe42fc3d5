//! `chiaro reflect`.

use std::path::Path;

use chiaro::{Options, Target};
use serde_json::json;

use crate::args::Reflect;
use crate::console::{Console, Outcome};
use crate::input::Reader;
use crate::stages::Pair;
use crate::{files, paths, places};

pub(crate) fn command(args: &Reflect, console: &Console) -> Outcome {
    let reader = Reader::new(&args.reading, console)?;
    let imported = reader.follow_imports(&args.files);
    let inputs = args.files.iter().chain(&args.variant.options).chain(&imported);
    places::keep_apart(inputs, [("the reflection".into(), paths::standard())], console)?;
    let pair = Pair::named(&args.files, &args.variant.entry, console)?;
    let targets = args.to.iter().filter_map(|format| format.target());
    let json = match (pair, &args.files[..]) {
        (Some(pair), _) => {
            pair.reflect(targets, &args.variant.options(console)?, &reader, console)?
        }
        (None, [file]) => {
            reflect_file(file, targets, &args.variant.options(console)?, &reader, console)?
        }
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
