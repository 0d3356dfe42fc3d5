//! Measures how time, memory and output grow when the input is ten times as large.

use std::path::Path;

use anyhow::Result;
use chiaro::{Options, Shader, Target};
use chiaro_bench::generated::DIRECTIONS;
use chiaro_bench::{compile_with, interleaved};

use crate::heap::measure;
use crate::speed::BUDGET;

pub(crate) fn table(_: &Path) -> Result<()> {
    keep_freed_memory();
    let columns = Target::ALL.iter().map(|target| target.name()).chain(["ir", "reflect"]);
    println!(
        "{:<20}{}",
        "time, memory, output",
        columns.map(|name| format!("{name:>19}")).collect::<String>()
    );
    for (name, size, generate) in DIRECTIONS {
        print!("{name:<20}");
        let sources = [generate(size), generate(10 * size)];
        for &target in Target::ALL {
            // Some targets take one entry point at a time.
            let all = Options::default();
            let takes_all = chiaro::compile(&sources[0], target, &all).is_ok();
            let options = if takes_all { all } else { all.with_entry_point("e0") };
            cell(&sources, |source| compile_with(source, target, &options))?;
        }
        cell(&sources, |source| Ok(Shader::from_wgsl(source)?.module().to_string().len()))?;
        cell(&sources, |source| {
            Ok(Shader::from_wgsl(source)?.reflect(&Options::default())?.entry_points.len())
        })?;
        println!();
    }
    Ok(())
}

/// glibc keeps free memory up to twice the size of the largest block that it has seen freed, so a
/// large block is freed here. Otherwise it would give the larger compile's memory back to the kernel
/// each time, but not the smaller's, and only the larger would pay for page faults.
pub(crate) fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
}

/// Prints one cell of the table: the ratios of time, peak memory and output size between the large
/// and the small source. `work` returns the size of its output.
fn cell([small, large]: &[String; 2], work: impl Fn(&str) -> Result<usize>) -> Result<()> {
    let output = work(large)? as f64 / work(small)? as f64;
    let (less, more) = (measure(|| work(small))?, measure(|| work(large))?);
    let [short, long] =
        interleaved(BUDGET * 2, [&mut || drop(work(small)), &mut || drop(work(large))]);
    print!("{:>7.1},{:>5.1},{output:>5.1}", long / short, more.peak as f64 / less.peak as f64);
    Ok(())
}
