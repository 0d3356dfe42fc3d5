//! `chiaro run`.

mod args;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use chiaro_interpreter::{Options, Program, Resources, show};

pub(crate) use self::args::Run;
use crate::console::{Console, Outcome};
use crate::input::Reader;
use crate::{files, paths, places};

/// The most that `zeros:N` gives.
const MAX_ZEROS: usize = 1 << 30;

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
    let limits = args.step_limit.into_iter().fold(Options::default(), Options::with_step_limit);
    let program = Program::new(&module, None, &limits).map_err(refuse)?;

    let mut resources = Resources::default();
    for (binding, path) in &args.buffers {
        if resources.buffers.insert(*binding, bytes(path, console)?).is_some() {
            return Err(console.usage(format!("two buffers are given for {binding}")));
        }
    }
    resources.immediate =
        args.immediate.as_ref().map_or(Ok(Vec::new()), |path| bytes(path, console))?;
    if let Some((binding, _)) =
        args.saves.iter().find(|(binding, _)| !resources.buffers.contains_key(binding))
    {
        return Err(console.usage(format!("there is no `--buffer` for {binding} to save")));
    }
    program.dispatch(&mut resources, args.workgroups).map_err(refuse)?;

    let mut shown = String::new();
    for &global in program.globals() {
        let binding = module[global]
            .binding
            .filter(|binding| args.saves.iter().all(|save| save.0 != *binding));
        if let Some(bytes) = binding
            .and_then(|binding| resources.buffers.get(&binding))
            .filter(|_| module.global_type(global).access().can_write())
        {
            let _ = writeln!(
                shown,
                "{} = {}",
                module.global_name(global),
                show(&module, module.global_type(global), bytes)
            );
        }
    }
    args.saves.iter().try_for_each(|(binding, path)| {
        files::write(Some(path), &resources.buffers[binding], console)
    })?;
    files::write_beside(args.saves.iter().map(|(_, path)| &**path), &shown, console)
}

fn check_destinations(args: &Run, imported: &[PathBuf], console: &Console) -> Outcome {
    let data = args.buffers.iter().map(|(_, path)| path).chain(&args.immediate);
    let data = data.filter(|path| zeros(path).is_none());
    let inputs = data.chain([&args.file]).chain(&args.variant.options).chain(imported);
    let saves = args.saves.iter().map(|(binding, path)| (format!("the buffer at {binding}"), path));
    places::keep_apart(inputs.clone(), saves, console)?;
    places::keep_apart(inputs, [("the buffers' values".into(), paths::standard())], console)
}

/// The N of `zeros:N`.
fn zeros(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix("zeros:")
}

fn bytes(path: &Path, console: &Console) -> Outcome<Vec<u8>> {
    match zeros(path).map(str::parse) {
        Some(Ok(count @ ..=MAX_ZEROS)) => Ok(vec![0; count]),
        Some(_) => {
            Err(console.usage(format!("`zeros:` takes a number of bytes, at most {MAX_ZEROS}")))
        }
        None => files::read(path, console),
    }
}
