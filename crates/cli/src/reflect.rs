//! `chiaro reflect`.

use std::path::Path;

use chiaro::{Options, Target};
use serde_json::json;

use crate::args::Reflect;
use crate::console::{Console, Outcome};
use crate::input::Source;
use crate::stages::Pair;
use crate::{files, paths, places};

pub(crate) fn command(args: &Reflect, console: &Console) -> Outcome {
    let inputs = args.files.iter().chain(&args.variant.options);
    places::keep_apart(inputs, [("the reflection".into(), paths::standard())], console)?;
    let pair = Pair::named(&args.files, &args.variant.entry, console)?;
    let targets = args.to.iter().filter_map(|format| format.target());
    let json = match (pair, &args.files[..]) {
        (Some(pair), _) => pair.reflect(targets, &args.variant.options(console)?, console)?,
        (None, [file]) => reflect_file(file, targets, &args.variant.options(console)?, console)?,
        (None, _) => return Err(console.usage("two files need `--entry` twice, one for each")),
    };
    files::write(None, format!("{json:#}\n").as_bytes(), console)
}

fn reflect_file(
    path: &Path,
    targets: impl Iterator<Item = Target>,
    options: &Options,
    console: &Console,
) -> Outcome<serde_json::Value> {
    let source = Source::read(path, console)?;
    let (shader, refuse) = (source.shader(console)?, |error| source.refuse(error, console));
    let mut json = json!(shader.reflect(options).map_err(refuse)?);
    for target in targets {
        json["targets"][target.name()] = json!(shader.compile(target, options).map_err(refuse)?);
    }
    Ok(json)
}
