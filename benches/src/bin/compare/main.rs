//! `cargo xtask bench [TABLE...] [--corpus DIR]`: Chiaro beside naga. docs/performance.md has the method.
//!
//! With `allocations` as its first argument it is `cargo xtask allocations [--bless] [--corpus DIR]`.

mod growth;
mod heap;
mod imports;
mod reuse;
mod speed;
mod spirv_in;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

type Table = (&'static str, fn(&Path) -> Result<()>);

const TABLES: [Table; 13] = [
    ("speed", speed::against_naga),
    ("bridge", speed::bridge),
    ("stages", speed::stages),
    ("workarounds", speed::workarounds),
    ("size", speed::output_size),
    ("heap", heap::table),
    ("growth", growth::table),
    ("variants", reuse::variants),
    ("startup", reuse::startup),
    ("wesl", imports::bevy),
    ("imports", imports::growth),
    ("spirv-in", spirv_in::speed),
    ("spirv-growth", spirv_in::growth),
];

fn main() -> Result<()> {
    let (mut args, mut corpus, mut chosen) =
        (std::env::args().skip(1).peekable(), chiaro_bench::default_corpus(), Vec::new());
    let (compares_counts, mut bless) = (args.next_if_eq("allocations").is_some(), false);
    while let Some(arg) = args.next() {
        match TABLES.iter().find(|table| table.0 == arg) {
            Some(table) if !compares_counts => chosen.push(*table),
            None if compares_counts && arg == "--bless" => bless = true,
            None if arg == "--corpus" => {
                corpus = args.next().map(PathBuf::from).context("--corpus needs a directory")?
            }
            _ if compares_counts => {
                bail!("usage: cargo xtask allocations [--bless] [--corpus DIR]")
            }
            _ => bail!(
                "usage: cargo xtask bench [{}]... [--corpus DIR]",
                TABLES.map(|table| table.0).join("|")
            ),
        }
    }
    if compares_counts {
        return heap::compare_counts(&corpus, bless);
    }
    for (name, table) in if chosen.is_empty() { &TABLES[..] } else { &chosen } {
        println!("\n## {name}\n");
        table(&corpus)?;
    }
    Ok(())
}
