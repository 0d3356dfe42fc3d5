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
use crate::input::Reader;
use crate::product::{Product, destination};
use crate::stages::Pair;
use crate::trace::Trace;
use crate::{depfile, paths, places, watch};

pub(crate) fn command(args: &Compile, console: &Console) -> Outcome {
    let formats = formats(args, console)?;
    let pair = Pair::named(&args.files, &args.variant.entry, console)?;
    let (reader, results) = (
        Reader::new(&args.reading, &args.files, console)?,
        results(args, pair, &formats, console)?,
    );
    check_destinations(args, &results, &[], console)?;
    if let Some(directory) = &args.out_dir {
        let cannot = |error| Diagnostic::error(format!("cannot make this directory: {error}"));
        std::fs::create_dir_all(directory)
            .map_err(|error| console.fail(Failure::Usage, directory.display(), cannot(error)))?;
    }
    let build = |paths: &[PathBuf]| {
        let settings = args.variant.settings(console)?;
        reader.configure(&settings);
        let mut options = settings.options;
        // The check is repeated, as it now knows the imports, and as a symbolic link may have changed
        // since the last build.
        let imported = reader.follow_imports(if pair.is_some() { &args.files } else { paths });
        check_destinations(args, &results, &imported, console)?;
        options.wgsl.minify |= args.minify;
        options.amdgpu.gpu = args.gpu.clone().unwrap_or(options.amdgpu.gpu);
        match pair {
            Some(pair) => pair.compile(args, &formats, &options, &reader, console),
            None => for_each_file(paths, console, |path| {
                compile_file(path, args, &formats, &options, &reader, console)
            }),
        }?;
        let Some(path) = &args.depfile else { return Ok(()) };
        let rules = results.iter().map(|result| {
            let read = result
                .inputs
                .iter()
                .flat_map(|input| [input.clone()].into_iter().chain(reader.needs(input)));
            (result.path.clone(), read.chain(args.variant.options.clone()).collect())
        });
        depfile::write(path, rules, console)
    };
    if args.watch {
        watch::forever(
            &args.files,
            args.variant.options.as_deref(),
            console,
            |input| reader.needs(input),
            build,
        )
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
        _ if args.depfile.is_some()
            && args.out_dir.is_none()
            && args.output.as_deref().is_none_or(paths::is_standard) =>
        {
            Err(console.usage("`--depfile` names the results, so it needs `-o` or `--out-dir`"))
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

/// One file that the command writes.
struct Planned<'a> {
    /// What it is, for messages.
    title: String,
    path: PathBuf,
    /// The files on the command line that it is made from.
    inputs: &'a [PathBuf],
}

fn results<'a>(
    args: &'a Compile,
    pair: Option<Pair>,
    formats: &[Format],
    console: &Console,
) -> Outcome<Vec<Planned<'a>>> {
    let plan = |title, path: Option<PathBuf>, inputs| Planned {
        title,
        path: path.unwrap_or(paths::standard().into()),
        inputs,
    };
    let mut results = Vec::new();
    for &format in formats {
        match pair {
            Some(pair) => results.extend(
                pair.destinations(args, format, console)?
                    .into_iter()
                    .map(|(title, path)| plan(title, path, &args.files[..])),
            ),
            None => results.extend(args.files.iter().map(|input| {
                let title = format!("the result for {}", paths::shown(input));
                plan(
                    title,
                    destination(args, input, format.extension()),
                    std::slice::from_ref(input),
                )
            })),
        }
    }
    Ok(results)
}

fn check_destinations(
    args: &Compile,
    results: &[Planned],
    imported: &[PathBuf],
    console: &Console,
) -> Outcome {
    let results = results.iter().map(|result| (result.title.clone(), &result.path));
    let results = results.chain(args.depfile.iter().map(|path| ("the depfile".into(), path)));
    let inputs = || args.files.iter().chain(&args.variant.options).chain(imported);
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
    reader: &Reader,
    console: &Console,
) -> Outcome {
    let input = reader.read(path)?;
    let (shader, mut trace) = (&input.shader, Trace::new(&args.tracing, &input.name, input.time));
    let mut options = options.clone();
    if args.debug {
        options = options.with_source(Some(input.files.clone()));
    }
    if let (Some(stage), [Format::Code(Target::Glsl)]) =
        (args.output.as_deref().and_then(format::glsl_stage), formats)
    {
        let entry = entry_point_for(stage, shader, options.shared.entry_point.as_deref());
        options = options.with_entry_point(entry.map_err(|error| input.refuse(error, console))?);
    }
    let mut outcome = Ok(());
    for &format in formats {
        let product = trace.run(format.name(), shader.module(), console, |pipeline| {
            produce(shader, format, &options, args.stats, pipeline)
                .map_err(|error| input.refuse(error, console))
        });
        let destination = destination(args, path, format.extension());
        let written = product.and_then(|it| it.write(destination.as_deref(), &input.name, console));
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
        let (shader, options) = shader.specialized(options)?;
        let mut module = shader.module().clone();
        if options.shared.entry_point.is_some() || !options.shared.overrides.is_empty() {
            chiaro::lowering::select(&mut module, &options.shared, pipeline)?;
        }
        chiaro::lowering::remap(&mut module, &options.shared, pipeline)?;
        return Ok(Product::of_text(module.to_string()));
    };
    Ok(Product::of_output(&shader.compile_with(target, options, pipeline)?, format, stats)?)
}
