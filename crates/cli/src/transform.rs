//! `chiaro transform`.

use crate::args::Transform;
use crate::console::{Console, Failure, Outcome};
use crate::input::Reader;
use crate::passes::{self, Run};
use crate::settings::Settings;
use crate::trace::Trace;
use crate::{files, paths, places};

pub(crate) fn command(args: &Transform, console: &Console) -> Outcome {
    let passes = args.passes.iter().map(|name| passes::find(name)).collect::<Result<Vec<Run>, _>>();
    let passes = passes.map_err(|error| console.fail(Failure::Usage, "chiaro", error))?;
    let result = ("the result".into(), args.output.as_deref().unwrap_or(paths::standard()));
    let reader = Reader::new(&args.reading, console)?;
    let imported = reader.follow_imports(std::slice::from_ref(&args.file));
    places::keep_apart(
        [&args.file].into_iter().chain(&args.options).chain(&imported),
        [result],
        console,
    )?;
    let (settings, input) =
        (Settings::read(args.options.as_deref(), console)?, reader.read(&args.file)?);
    let to = args
        .to
        .clone()
        .or(args.output.as_deref().map(paths::extension))
        .filter(|to| to == "wgsl")
        .unwrap_or("ir".into());
    let (shader, mut trace) =
        (&input.shader, Trace::new(&args.tracing, input.files.name(), input.time));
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
