//! `chiaro run`. docs/running.md is its manual.

mod args;
mod data;
mod inputs;
mod results;
mod variables;

use std::path::PathBuf;

use chiaro::Diagnostic;
use chiaro::ir::Module;
use chiaro_interpreter::{Check, Options, Program, Resources};

pub(crate) use self::args::Run;
use self::args::Warning;
use self::results::{Printer, Saves};
use self::variables::Variables;
use crate::console::{Console, Outcome};
use crate::input::Reader;
use crate::{paths, places};

/// Without `--step-limit`, the most instructions in one workgroup. An endless loop meets it soon.
const WORKGROUP_STEPS: u64 = 100_000_000;

/// Without `--step-limit`, the most instructions in the dispatch.
const DISPATCH_STEPS: u64 = 10_000_000_000;

pub(crate) fn command(args: &Run, console: &Console) -> Outcome {
    if args.variant.entry.len() > 1 {
        return Err(console.usage("`run` takes one `--entry`"));
    }
    let files = std::slice::from_ref(&args.file);
    let reader = Reader::new(&args.reading, files, console)?;
    check_destinations(args, &[], console)?;
    let settings = args.variant.settings(console)?;
    reader.configure(&settings);
    check_destinations(args, &reader.follow_imports(files), console)?;
    let input = reader.read(&args.file)?;
    let (shader, options) = input
        .shader
        .specialized(&settings.options)
        .map_err(|error| input.refuse(error, console))?;
    let mut module = shader.module().clone();
    let refuse = |error| input.refuse(error, console);
    chiaro::lowering::select(&mut module, &options.shared, &mut Default::default())
        .map_err(refuse)?;
    chiaro::lowering::remap(&mut module, &options.shared, &mut Default::default())
        .map_err(refuse)?;
    let program = Program::new(&module, None, &limits(args)).map_err(refuse)?;
    let Some(workgroup_size) = program.workgroup_size().map_err(refuse)? else {
        return Err(refuse(no_compute_shader(&module, &program)));
    };

    let variables = Variables::new(&input, shader.module(), &options.shared, &module, console);
    let mut resources = inputs::given(args, &variables)?;
    let warn = |warnings: &[_]| console.report_about(&input.name, &input.files, warnings);
    if args.checks(Warning::Unused) {
        warn(&program.unused_resources(&resources, variables.declarations()));
    }
    inputs::add_defaults(&mut resources, &variables)?;
    let saves = Saves::new(args, &resources, &variables)?;
    inputs::refuse_missing(args, &resources, &variables)?;
    let workgroups =
        args.workgroups.unwrap_or_else(|| cover(&resources, &variables, workgroup_size));

    let checks = [(Warning::Bounds, Check::Bounds), (Warning::Races, Check::Races)];
    let checks: Vec<_> = checks.iter().filter(|it| args.checks(it.0)).map(|it| it.1).collect();
    let mut printer = Printer::new(args, console);
    let report = program.debug(&mut resources, workgroups, &checks, |it| printer.print(it.text));
    warn(&report.warnings);
    report.outcome.map_err(|error| {
        let help = "if the shader is only slow, `--step-limit N` lets the dispatch take N steps";
        refuse(if report.is_out_of_steps { error.with_help(help) } else { error })
    })?;
    saves.write(&resources, &variables)?;
    printer.finish(&saves.show_others(&resources, &variables))
}

fn limits(args: &Run) -> Options {
    Options::default()
        .with_step_limit(args.step_limit.unwrap_or(DISPATCH_STEPS))
        .with_workgroup_step_limit(args.step_limit.unwrap_or(WORKGROUP_STEPS))
}

fn no_compute_shader(module: &Module, program: &Program) -> Diagnostic {
    let entry = program.entry_point();
    Diagnostic::error(format!("`{}` is not a compute shader", module.function_name(entry)))
        .at(module[entry].span)
}

/// The workgroups that give an invocation to each texel that the shader can write, or else to each
/// that it can read. With no texture, it is one workgroup.
fn cover(resources: &Resources, variables: &Variables, workgroup_size: [u32; 3]) -> [u32; 3] {
    let textures = variables.used().filter_map(|variable| {
        let image = resources.textures.get(&variable.binding()?)?;
        Some((
            variable.is_writable(),
            image.size.map(u64::from).iter().product::<u64>(),
            image.size,
            variable.name(),
        ))
    });
    let Some((_, _, size, name)) = textures.max() else { return [1; 3] };
    let workgroups @ [x, y, z] = [0, 1, 2].map(|axis| size[axis].div_ceil(workgroup_size[axis]));
    variables.console.note(&format!(
        "running with `--workgroups {x},{y},{z}`, for an invocation at each texel of `{name}`"
    ));
    workgroups
}

fn check_destinations(args: &Run, imported: &[PathBuf], console: &Console) -> Outcome {
    let data = args.buffers.iter().chain(&args.textures).map(|(_, data)| data);
    let data = data.chain(&args.immediate).filter_map(|data| data.file()).map(|file| &file.path);
    let inputs = data.chain([&args.file]).chain(&args.variant.options).chain(imported);
    let saves = args.saves.iter().map(|(key, file)| (format!("the result for {key}"), &file.path));
    places::keep_apart(inputs.clone(), saves, console)?;
    places::keep_apart(inputs, [("the buffers' values".into(), paths::standard())], console)
}
