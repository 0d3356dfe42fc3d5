//! `chiaro compile`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use chiaro::ir::Stage;
use chiaro::transform::Pipeline;
use chiaro::{Diagnostic, Error, Options, Shader, Target};

use crate::args::Compile;
use crate::batch::for_each_file;
use crate::console::{Console, Failure, Outcome};
use crate::format::{self, Format};
use crate::input::Source;
use crate::product::{Product, destination};
use crate::stages::Pair;
use crate::trace::Trace;
use crate::{paths, places, watch};

pub(crate) fn command(args: &Compile, console: &Console) -> Outcome {
    let formats = formats(args, console)?;
    let pair = Pair::named(&args.files, &args.variant.entry, console)?;
    check_destinations(args, pair, &formats, console)?;
    if let Some(directory) = &args.out_dir {
        let cannot = |error| Diagnostic::error(format!("cannot make this directory: {error}"));
        std::fs::create_dir_all(directory)
            .map_err(|error| console.fail(Failure::Usage, directory.display(), cannot(error)))?;
    }
    let build = |paths: &[PathBuf]| {
        let mut options = args.variant.options(console)?;
        options.wgsl.minify |= args.minify;
        options.amdgpu.gpu = args.gpu.clone().unwrap_or(options.amdgpu.gpu);
        match pair {
            Some(pair) => pair.compile(args, &formats, &options, console),
            None => for_each_file(paths, console, |path| {
                compile_file(path, args, &formats, &options, console)
            }),
        }
    };
    if args.watch {
        watch::forever(&args.files, args.variant.options.as_deref(), console, |paths| {
            // The check is repeated, as a symbolic link may have changed since the last build.
            check_destinations(args, pair, &formats, console)?;
            build(paths)
        })
    } else {
        build(&args.files)
    }
}

fn formats(args: &Compile, console: &Console) -> Outcome<Vec<Format>> {
    let formats = if args.to.is_empty() {
        args.output.iter().filter_map(|path| Format::of_path(path)).collect()
    } else {
        args.to.clone()
    };
    let to_terminal =
        args.output.is_none() && args.out_dir.is_none() && std::io::stdout().is_terminal();
    match formats[..] {
        [] => Err(console
            .usage("name a target with `--to`, or give `-o` a file with a target's extension")),
        _ if formats.len() * args.files.len() > 1 && args.out_dir.is_none() => {
            Err(console.usage("several results need `--out-dir`"))
        }
        _ if (args.stats || args.gpu.is_some())
            && !formats.contains(&Format::Code(Target::Amdgpu)) =>
        {
            Err(console.usage("`--stats` and `--gpu` go with `--to amdgpu`"))
        }
        [Format::Code(Target::Spirv)] if to_terminal => Err(console.usage(
            "SPIR-V is binary: write it to a file with `-o`, or show it with `--to spvasm`",
        )),
        _ => Ok(formats),
    }
}

fn check_destinations(
    args: &Compile,
    pair: Option<Pair>,
    formats: &[Format],
    console: &Console,
) -> Outcome {
    let mut results = Vec::new();
    for &format in formats {
        match pair {
            Some(pair) => results.extend(pair.destinations(args, format, console)?),
            None => results.extend(args.files.iter().map(|input| {
                let path = destination(args, input, format.extension());
                (format!("the result for {}", paths::shown(input)), path)
            })),
        }
    }
    let results = results
        .into_iter()
        .map(|(result, path)| (result, path.unwrap_or(paths::standard().into())));
    let inputs = || args.files.iter().chain(&args.variant.options);
    places::keep_apart(inputs(), results, console)?;
    let statistics = args.stats.then(|| ("the statistics".into(), paths::standard()));
    places::keep_apart(inputs(), statistics, console)
}

/// Chooses the entry point for a GLSL output whose extension names `stage`. GLSL tools take the
/// stage from a file's extension, so `-o a.frag` asks for a fragment shader.
fn entry_point_for(
    stage: Stage,
    shader: &Shader,
    chosen: Option<&str>,
) -> Result<String, Diagnostic> {
    let module = shader.module();
    let fitting = module.entry_points_of(stage).map(|entry| module.function_name(entry));
    let fitting: Vec<_> = fitting.collect();
    let refuse = |problem: String| {
        Diagnostic::error(format!("the output's extension asks for a {stage} shader, {problem}"))
    };
    let other_extension = "give the output the extension of the shader's stage, or `.glsl`";
    match (chosen, &fitting[..]) {
        (Some(name), _) => match module.find_entry_point(name) {
            Some(entry) if !fitting.contains(&name) => {
                Err(refuse(format!("but `{name}` is not one"))
                    .at(module[entry].span)
                    .with_help(other_extension))
            }
            _ => Ok(name.into()),
        },
        (None, [only]) => Ok(only.to_string()),
        (None, []) => {
            let first = module.entry_points().next().map(|entry| module[entry].span);
            Err(refuse("but there is none".into())
                .at(first.unwrap_or_default())
                .with_help(other_extension))
        }
        (None, _) => Err(refuse("and there are several".into())
            .at(module.find_entry_point(fitting[1]).map(|it| module[it].span).unwrap_or_default())
            .with_help(format!("choose one with `--entry`: {}", fitting.join(", ")))),
    }
}

fn compile_file(
    path: &Path,
    args: &Compile,
    formats: &[Format],
    options: &Options,
    console: &Console,
) -> Outcome {
    let source = Source::read(path, console)?;
    let mut trace = Trace::new(&args.tracing, &source.path);
    let shader = source.shader(console)?;
    let mut options = options.clone();
    if args.debug {
        options = options.with_debug(&source.path, &source.text);
    }
    if let (Some(stage), [Format::Code(Target::Glsl)]) =
        (args.output.as_deref().and_then(format::glsl_stage), formats)
    {
        let entry = entry_point_for(stage, &shader, options.shared.entry_point.as_deref());
        options = options.with_entry_point(entry.map_err(|error| source.refuse(error, console))?);
    }
    let mut outcome = Ok(());
    for &format in formats {
        let product = trace.run(format.name(), shader.module(), console, |pipeline| {
            produce(&shader, format, &options, args.stats, pipeline)
                .map_err(|error| source.refuse(error, console))
        });
        let destination = destination(args, path, format.extension());
        let written =
            product.and_then(|it| it.write(destination.as_deref(), &source.path, console));
        outcome = outcome.err().max(written.err()).map_or(Ok(()), Err);
    }
    outcome
}

fn produce(
    shader: &Shader,
    format: Format,
    options: &Options,
    stats: bool,
    pipeline: &mut Pipeline,
) -> Result<Product, Error> {
    let Some(target) = format.target() else {
        let mut module = shader.module().clone();
        if options.shared.entry_point.is_some() || !options.shared.overrides.is_empty() {
            chiaro::lowering::select(&mut module, &options.shared, pipeline)?;
        }
        chiaro::lowering::remap(&mut module, &options.shared, pipeline)?;
        return Ok(Product::of_text(module.to_string()));
    };
    Ok(Product::of_output(&shader.compile_with(target, options, pipeline)?, format, stats)?)
}
