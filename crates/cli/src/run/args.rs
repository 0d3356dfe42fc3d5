//! The flags of `chiaro run`.

use std::path::PathBuf;

use chiaro::ir::Binding;

use crate::args::{Reading, Variant};

#[derive(clap::Args)]
pub(crate) struct Run {
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    pub(crate) variant: Variant,
    /// How many workgroups to dispatch
    #[arg(long, value_name = "X,Y,Z", default_value = "1", value_parser = workgroups)]
    pub(crate) workgroups: [u32; 3],
    /// Bind the bytes of a file, or with zeros:N that many zero bytes
    #[arg(long = "buffer", value_name = "GROUP:BINDING=IN", value_parser = bound_path)]
    pub(crate) buffers: Vec<(Binding, PathBuf)>,
    /// Write a buffer's bytes to a file afterwards, instead of showing it
    #[arg(long = "save", value_name = "GROUP:BINDING=OUT", value_parser = bound_path)]
    pub(crate) saves: Vec<(Binding, PathBuf)>,
    /// The bytes of the immediate data
    #[arg(long, value_name = "IN")]
    pub(crate) immediate: Option<PathBuf>,
    /// Give up after this many instructions
    #[arg(long, value_name = "N")]
    pub(crate) step_limit: Option<u64>,
}

fn workgroups(text: &str) -> Result<[u32; 3], String> {
    let counts: Vec<u32> = text
        .split(',')
        .map(|count| count.trim().parse())
        .collect::<Result<_, _>>()
        .map_err(|_| "expected whole numbers")?;
    if counts.len() > 3 {
        return Err("expected at most three numbers".into());
    }
    Ok(std::array::from_fn(|axis| counts.get(axis).copied().unwrap_or(1)))
}

fn bound_path(text: &str) -> Result<(Binding, PathBuf), String> {
    let read = || {
        let (place, path) = text.split_once('=')?;
        let (group, binding) = place.split_once(':')?;
        Some((Binding::new(group.parse().ok()?, binding.parse().ok()?), path.into()))
    };
    read().ok_or("expected GROUP:BINDING=FILE, as in 0:1=data.bin".into())
}
