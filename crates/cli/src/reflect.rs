//! `chiaro reflect`.

mod layout;
mod table;

use std::path::PathBuf;

use chiaro::{Error, Options, Shader, Stages, Target};
use serde_json::{Value, json};

use crate::args::Reflect;
use crate::console::{Console, Outcome};
use crate::input::Reader;
use crate::stages::{Pair, add_target};
use crate::{files, paths, places};

pub(crate) fn command(args: &Reflect, console: &Console) -> Outcome {
    let reader = Reader::new(&args.reading, &args.files, console)?;
    let check_destination = |imported: &[PathBuf]| {
        let inputs = args.files.iter().chain(&args.variant.options).chain(imported);
        let output = args.output.as_deref().unwrap_or(paths::standard());
        places::keep_apart(inputs, [("the reflection".into(), output)], console)
    };
    check_destination(&[])?;
    let pair = Pair::named(&args.files, &args.variant.entry, console)?;
    if args.layout && (pair.is_some() || args.files.len() > 1) {
        return Err(console.usage("`--layout` takes one file, and at most one `--entry`"));
    }
    let settings = args.variant.settings(console)?;
    reader.configure(&settings);
    check_destination(&reader.follow_imports(&args.files))?;
    let targets: Vec<_> = args.to.iter().filter_map(|format| format.target()).collect();
    let (options, as_text) = (&settings.options, |json: Value| format!("{json:#}\n"));
    let text = match (pair, &args.files[..]) {
        (Some(pair), _) => {
            let inputs = pair.read(&reader)?;
            let text = of_pipeline(&inputs.stages(), &targets, options).map(as_text);
            text.map_err(|error| inputs.refuse(error, console))?
        }
        (None, [file]) => {
            let input = reader.read(file)?;
            let text = if args.layout {
                layout::draw(&input.shader, options)
            } else {
                of_shader(&input.shader, &targets, options).map(as_text)
            };
            text.map_err(|error| input.refuse(error, console))?
        }
        (None, _) => return Err(console.usage("two files need `--entry` twice, one for each")),
    };
    files::write(args.output.as_deref(), text.as_bytes(), console)
}

fn of_shader(shader: &Shader, targets: &[Target], options: &Options) -> Result<Value, Error> {
    let reflection = shader.reflect(options)?;
    let mut json = json!(reflection);
    for &target in targets {
        if target.holds_several_entry_points() || reflection.entry_points.len() < 2 {
            json["targets"][target.name()] = json!(shader.compile(target, options)?);
            continue;
        }
        for (index, entry) in reflection.entry_points.iter().enumerate() {
            let output = shader.compile(target, &options.clone().with_entry_point(&entry.name))?;
            json["entryPoints"][index]["targets"][target.name()] = json!(output);
        }
    }
    Ok(json)
}

fn of_pipeline(stages: &Stages, targets: &[Target], options: &Options) -> Result<Value, Error> {
    let mut json = json!(stages.reflect(options)?);
    for &target in targets {
        add_target(&mut json, target, &stages.compile(target, options)?);
    }
    Ok(json)
}
