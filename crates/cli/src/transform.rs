//! `chiaro transform`.

use crate::args::Transform;
use crate::console::{Console, Failure, Outcome};
use crate::input::Source;
use crate::passes::{self, Run};
use crate::settings::Settings;
use crate::trace::Trace;
use crate::{files, paths, places};

pub(crate) fn command(args: &Transform, console: &Console) -> Outcome {
    let passes = args.passes.iter().map(|name| passes::find(name)).collect::<Result<Vec<Run>, _>>();
    let passes = passes.map_err(|error| console.fail(Failure::Usage, "chiaro", error))?;
    let result = ("the result".into(), args.output.as_deref().unwrap_or(paths::standard()));
    places::keep_apart([&args.file].into_iter().chain(&args.options), [result], console)?;
    let (settings, source) =
        (Settings::read(args.options.as_deref(), console)?, Source::read(&args.file, console)?);
    let to = args
        .to
        .clone()
        .or(args.output.as_deref().map(paths::extension))
        .filter(|to| to == "wgsl")
        .unwrap_or("ir".into());
    let mut trace = Trace::new(&args.tracing, &source.path);
    let shader = source.shader(console)?;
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
            .map_err(|error| source.refuse(error, console))
    })?;
    files::write(args.output.as_deref(), text.as_bytes(), console)
}
