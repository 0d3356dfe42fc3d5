//! What ten times the input costs.

use std::path::Path;

use anyhow::Result;
use chiaro::{Options, Target};
use chiaro_bench::generated::DIRECTIONS;
use chiaro_bench::{compile_with, interleaved};

use crate::heap::measure;
use crate::speed::BUDGET;

pub(crate) fn table(_: &Path) -> Result<()> {
    // Otherwise glibc gives the larger compile's memory back to the kernel each time, but not the smaller's,
    // so that only one pays for page faults. It keeps twice the largest block that it has seen freed.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
    println!(
        "{:<20}{}",
        "time, memory",
        Target::ALL.iter().map(|target| format!("{:>13}", target.name())).collect::<String>()
    );
    for (name, size, generate) in DIRECTIONS {
        print!("{name:<20}");
        let (small, large) = (generate(size), generate(10 * size));
        for &target in Target::ALL {
            // Some targets take one entry point at a time.
            let all = Options::default();
            let takes_all = chiaro::compile(&small, target, &all).is_ok();
            let options = if takes_all { all } else { all.with_entry_point("e0") };
            let compile = |source| compile_with(source, target, &options);
            let (less, more) = (measure(|| compile(&small))?, measure(|| compile(&large))?);
            let [short, long] = interleaved(
                BUDGET * 2,
                [&mut || drop(compile(&small)), &mut || drop(compile(&large))],
            );
            print!("{:>7.1},{:>5.1}", long / short, more.peak as f64 / less.peak as f64);
        }
        println!();
    }
    Ok(())
}
