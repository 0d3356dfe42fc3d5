//! `chiaro compile`.

mod build;
mod file;
mod names;
mod offer;
mod pipeline;
mod product;

use std::io::IsTerminal;

use chiaro::Target;

use self::build::Build;
use crate::args::Compile;
use crate::console::{Console, Outcome};
use crate::format::Format;
use crate::input::Reader;
use crate::stages::Pair;
use crate::{files, paths, watch};

/// What all steps of the command share.
struct Request<'a> {
    args: &'a Compile,
    formats: Vec<Format>,
    reader: Reader<'a>,
    console: &'a Console,
}

pub(crate) fn command(args: &Compile, console: &Console) -> Outcome {
    let formats = formats(args, console)?;
    check_flags(args, &formats, console)?;
    let pair = Pair::named(&args.files, &args.variant.entry, console)?;
    let reader = Reader::new(&args.reading, &args.files, console)?;
    let request = Request { args, formats, reader, console };
    let mut build = Build::new(&request, pair)?;
    if !args.watch {
        return build.run(&args.files);
    }
    watch::forever(
        &args.files,
        args.variant.options.as_deref(),
        console,
        |input| request.reader.needs(input),
        |changed| build.run(changed),
    )
}

fn formats(args: &Compile, console: &Console) -> Outcome<Vec<Format>> {
    let formats = if args.to.is_empty() {
        args.output.iter().filter_map(|path| Format::of_path(path)).collect()
    } else {
        args.to.clone()
    };
    if formats.is_empty() {
        return Err(console
            .usage("name a target with `--to`, or give `-o` a file with a target's extension"));
    }
    Ok(formats)
}

/// Refuses flags that do not go together.
fn check_flags(args: &Compile, formats: &[Format], console: &Console) -> Outcome {
    let (is_alone, output) = (args.out_dir.is_none(), args.output.as_deref());
    let is_unnamed = is_alone && output.is_none_or(paths::is_standard);
    let to_terminal = is_alone && output.is_none() && std::io::stdout().is_terminal();
    let problem = if is_alone && formats.len() * args.files.len() > 1 {
        "several results need `--out-dir`"
    } else if is_alone && (args.per_entry || args.base_dir.is_some()) {
        "`--per-entry` and `--base-dir` go with `--out-dir`"
    } else if args.per_entry && args.variant.entry.len() > 1 {
        "a pipeline's results are named for their stages, so it cannot take `--per-entry`"
    } else if is_unnamed && args.depfile.is_some() {
        "`--depfile` names the results, so it needs `-o` or `--out-dir`"
    } else if is_unnamed && args.list.is_some() {
        "`--list` names the results, so it needs `-o` or `--out-dir`"
    } else if is_alone && args.reflect && !output.is_some_and(files::is_plain) {
        "`--reflect` writes beside the code, so it needs `-o` with a file, or `--out-dir`"
    } else if (args.stats || args.gpu.is_some()) && !formats.contains(&Format::Code(Target::Amdgpu))
    {
        "`--stats` and `--gpu` go with `--to amdgpu`"
    } else if to_terminal && formats == [Format::Code(Target::Spirv)] {
        "SPIR-V is binary: write it to a file with `-o`, or show it with `--to spvasm`"
    } else {
        return Ok(());
    };
    Err(console.usage(problem))
}
