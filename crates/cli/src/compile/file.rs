//! Compiling one input for every target.

use std::path::Path;

use chiaro::ir::Stage;
use chiaro::transform::Pipeline;
use chiaro::{Diagnostic, Error, Options, Severity, Shader, Target};
use serde_json::json;

use super::Request;
use super::build::Findings;
use super::names::{self, Destination};
use super::offer::Offer;
use super::product::Product;
use crate::console::{Failure, Outcome, worst};
use crate::format::{self, Format};
use crate::input::Input;
use crate::paths;
use crate::trace::Trace;

/// One output to make.
struct Task {
    format: Format,
    /// The entry point that it is named for, if it is.
    entry: Option<String>,
    destination: Destination,
}

pub(super) fn compile(
    request: &Request,
    path: &Path,
    options: &Options,
    findings: &mut Findings,
) -> Outcome {
    let Request { args, console, .. } = *request;
    let input = request.reader.read(path)?;
    let (shader, mut options) = (&input.shader, options.clone());
    if args.files.len() > 1 {
        let offer = Offer::of(shader, &options).map_err(|error| input.refuse(error, console))?;
        let offer = findings.offer.insert(offer);
        offer.narrow(&mut options);
        let entry = options.shared.entry_point.as_ref();
        if let Some(name) = entry.filter(|name| !offer.has_entry_point(name)) {
            let message = format!("it has no entry point `{name}`, so it is left out");
            input.report(Diagnostic::new(Severity::Info, message), console);
            return Ok(());
        }
    }
    if args.debug {
        options = options.with_source(Some(input.files.clone()));
    }
    if let (Some(stage), [Format::Code(Target::Glsl)]) =
        (args.output.as_deref().and_then(format::glsl_stage), &request.formats[..])
    {
        let entry = entry_point_for(stage, shader, options.shared.entry_point.as_deref());
        options = options.with_entry_point(entry.map_err(|error| input.refuse(error, console))?);
    }
    let tasks = tasks(request, path, &input, options.shared.entry_point.as_deref())?;
    findings.destinations = tasks.iter().map(|task| task.destination.clone()).collect();

    let (mut trace, mut reported) =
        (Trace::new(&args.tracing, &input.name, input.time), Vec::new());

    worst(tasks.into_iter().map(|Task { format, entry, destination }| {
        let label =
            entry.as_ref().map_or(format.name().into(), |it| format!("{}, `{it}`", format.name()));
        let options = entry.into_iter().fold(options.clone(), Options::with_entry_point);
        let product = trace.run(&label, shader.module(), console, |pipeline| {
            produce(shader, format, &options, args.stats, destination, pipeline).map_err(|error| {
                // Many errors are the same for each entry point and target.
                if !reported.contains(&error.diagnostics().to_vec()) {
                    reported.push(error.diagnostics().to_vec());
                    input.refuse(error, console);
                }
                Failure::Refused
            })
        });
        product.map(|product| findings.products.push(product))
    }))
}

/// The outputs for an input. `chosen` is the entry point that the options name.
fn tasks(
    request: &Request,
    path: &Path,
    input: &Input,
    chosen: Option<&str>,
) -> Outcome<Vec<Task>> {
    let Request { args, console, .. } = *request;
    let module = input.shader.module();
    let all = || module.entry_points().map(|entry| module.function_name(entry)).collect();
    let entries: Vec<&str> = chosen.map_or_else(all, |name| vec![name]);
    let mut tasks = Vec::new();
    for &format in &request.formats {
        let needs_split = format.holds_one_entry_point() && entries.len() > 1;
        if needs_split && args.out_dir.is_none() {
            return Err(input.refuse(several_entry_points(format, &entries), console));
        }
        if entries.is_empty() && (args.per_entry || format == Format::Code(Target::Amdgpu)) {
            // A pattern such as `*.wgsl` also matches the files that are only imported.
            let severity = if args.files.len() > 1 { Severity::Info } else { Severity::Error };
            let message =
                format!("it has no entry point, so there is no result for {}", format.name());
            input.report(Diagnostic::new(severity, message), console);
            if severity == Severity::Error {
                return Err(Failure::Refused);
            }
        } else if needs_split || args.per_entry {
            for &entry in &entries {
                let destination = names::of_entry_point(args, path, entry, format)
                    .map_err(|error| input.refuse(error, console))?;
                if let Some(rival) = names::rival(args, path, entry) {
                    input.report(shared_name(&destination, &rival), console);
                }
                tasks.push(Task { format, entry: Some(entry.into()), destination });
            }
        } else {
            tasks.push(Task {
                format,
                entry: None,
                destination: names::of_file(args, path, format),
            });
        }
    }
    Ok(tasks)
}

fn several_entry_points(format: Format, entries: &[&str]) -> Diagnostic {
    let target = format.name().to_uppercase();
    Diagnostic::error(format!("{target} output holds one entry point, and this shader has several"))
        .with_help(format!(
            "write a file for each with `--out-dir`, or choose one with `--entry`: {}",
            entries.join(", ")
        ))
}

fn shared_name(destination: &Destination, rival: &Path) -> Diagnostic {
    let (path, rival) = (paths::shown(destination.path()), paths::shown(rival));
    let message = format!("{path} is also the name of the result for {rival}");
    Diagnostic::new(Severity::Warning, message)
        .with_help("rename that file or the entry point, or compile both with `--per-entry`")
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

fn produce(
    shader: &Shader,
    format: Format,
    options: &Options,
    stats: bool,
    destination: Destination,
    pipeline: &mut Pipeline,
) -> Result<Product, Error> {
    let reflect = || shader.reflect(options).map(|reflection| json!(reflection));
    let Some(target) = format.target() else {
        let (shader, options) = shader.specialized(options)?;
        let mut module = shader.module().clone();
        if options.shared.entry_point.is_some() || !options.shared.overrides.is_empty() {
            chiaro::lowering::select(&mut module, &options.shared, pipeline)?;
        }
        chiaro::lowering::remap(&mut module, &options.shared, pipeline)?;
        return Product::new(module.to_string().into(), destination, reflect);
    };
    let output = shader.compile_with(target, options, pipeline)?;
    Product::of_output(&output, format, stats, destination, reflect)
}
