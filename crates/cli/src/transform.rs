//! `chiaro transform`.

use std::path::PathBuf;

use crate::args::Transform;
use crate::console::{Console, Failure, Outcome};
use crate::input::Reader;
use crate::passes::{self, Run};
use crate::settings;
use crate::trace::Trace;
use crate::{files, paths, places};

pub(crate) fn command(args: &Transform, console: &Console) -> Outcome {
    let passes = args.passes.iter().map(|name| passes::find(name)).collect::<Result<Vec<Run>, _>>();
    let passes = passes.map_err(|error| console.fail(Failure::Usage, "chiaro", error))?;
    let inputs = std::slice::from_ref(&args.file);
    let reader = Reader::new(&args.reading, inputs, console)?;
    let check_destination = |imported: &[PathBuf]| {
        let result = ("the result".into(), args.output.as_deref().unwrap_or(paths::standard()));
        places::keep_apart(inputs.iter().chain(&args.options).chain(imported), [result], console)
    };
    check_destination(&[])?;
    let mut settings = settings::read(args.options.as_deref(), &args.set, console)?;
    // Here the pass has the values of overrides. The reader takes those of SPIR-V's fixed constants.
    settings.options.shared.overrides = std::mem::take(&mut settings.passes.overrides.values);
    reader.configure(&settings);
    check_destination(&reader.follow_imports(inputs))?;
    let input = reader.read(&args.file)?;
    let (shader, others) = input
        .shader
        .specialized(&settings.options)
        .map_err(|error| input.refuse(error, console))?;
    settings.passes.overrides.values.clone_from(&others.shared.overrides);
    let to = args
        .to
        .clone()
        .or(args.output.as_deref().map(paths::extension))
        .filter(|to| to == "wgsl")
        .unwrap_or("ir".into());
    let mut trace = Trace::new(&args.tracing, &input.name, input.time);
    let text = trace.run(&to, shader.module(), console, |pipeline| {
        let mut module = shader.module().clone();
        let outcome =
            passes.iter().try_for_each(|pass| pass(&settings.passes, &mut module, pipeline));
        let as_wgsl = || {
            chiaro::wgsl::print(&module, &settings.options.wgsl.clone().with_show_ir_features(true))
                .map(|output| output.text)
        };
        outcome
            .and_then(|()| if to == "wgsl" { as_wgsl() } else { Ok(module.to_string()) })
            .map_err(|error| input.refuse(error, console))
    })?;
    files::write(args.output.as_deref(), text.as_bytes(), console)
}
