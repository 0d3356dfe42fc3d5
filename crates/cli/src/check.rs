//! `chiaro check`.

use crate::args::Check;
use crate::batch::for_each_file;
use crate::console::{Console, Outcome};
use crate::input::Reader;
use crate::places;
use crate::settings;

pub(crate) fn command(args: &Check, console: &Console) -> Outcome {
    let reader = Reader::new(&args.reading, &args.files, console)?;
    places::read_input_once(args.files.iter().chain(&args.options), console)?;
    reader.configure(&settings::read(args.options.as_deref(), &args.set, console)?);
    for_each_file(&args.files, console, |path| reader.read(path).map(drop))
}
