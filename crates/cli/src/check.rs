//! `chiaro check`.

use crate::args::Check;
use crate::batch;
use crate::console::{Console, Outcome, worst};
use crate::input::Reader;
use crate::places;
use crate::settings;

pub(crate) fn command(args: &Check, console: &Console) -> Outcome {
    let reader = Reader::new(&args.reading, &args.files, console)?;
    places::read_input_once(args.files.iter().chain(&args.options), console)?;
    reader.configure(&settings::read(args.options.as_deref(), &args.set, console)?);
    worst(batch::map(&args.files, console, |path| reader.read(path).map(drop)))
}
