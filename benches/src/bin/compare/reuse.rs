//! The cost of one more variant, of a second thread, and of starting the binary.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use chiaro::{Options, Shader, Target};
use chiaro_bench::{compile, interleaved, read_all, root};

use crate::speed::BUDGET;

pub(crate) fn variants(corpus: &Path) -> Result<()> {
    println!("{:<36} {:>10} {:>11} {:>12}", "to spirv", "whole µs", "variant µs", "two threads");
    for input in read_all(&corpus.join("bench/real"))? {
        let (shader, options) = (Shader::from_wgsl(&input.source)?, Options::default());
        let variant = || drop(shader.compile(Target::Spirv, &options));
        let [whole, one] = interleaved(
            BUDGET / 2,
            [&mut || drop(compile(&input.source, Target::Spirv)), &mut &variant],
        );
        let batch = || (0..(0.1 / one) as usize + 1).for_each(|_| variant());
        let on_threads =
            |count| std::thread::scope(|scope| (0..count).for_each(|_| _ = scope.spawn(batch)));
        // A scheduler takes some milliseconds to move a new thread to another core, so batches are long.
        let [alone, together] =
            interleaved(BUDGET * 3, [&mut || on_threads(1), &mut || on_threads(2)]);
        println!(
            "  {:<34} {:>10.1} {:>11.1} {:>12.2}",
            input.name,
            whole * 1e6,
            one * 1e6,
            2.0 * alone / together
        );
    }
    Ok(())
}

pub(crate) fn startup(corpus: &Path) -> Result<()> {
    let directory = std::env::current_exe()?.with_file_name("");
    let build = ["build", "--quiet", "--release", "--package", "chiaro-cli"];
    ensure!(
        Command::new(env!("CARGO")).args(build).current_dir(root()).status()?.success(),
        "cannot build the binary"
    );
    std::fs::write(directory.join("empty.rs"), "fn main() {}")?;
    ensure!(
        Command::new("rustc").args(["-O", "empty.rs"]).current_dir(&directory).status()?.success(),
        "cannot build an empty program"
    );
    std::fs::write(
        directory.join("smallest.wgsl"),
        &read_all(&corpus.join("bench/real"))?[0].source,
    )?;

    let (mut ours, mut empty) =
        (Command::new(directory.join("chiaro")), Command::new(directory.join("empty")));
    ours.args(["compile", "smallest.wgsl", "-o", "smallest.spv"]).current_dir(&directory);
    ensure!(ours.status()?.success(), "the binary fails");
    let [ours, empty] =
        interleaved(BUDGET * 2, [&mut || drop(ours.status()), &mut || drop(empty.status())]);
    println!("`chiaro compile` {:.2} ms, an empty program {:.2} ms", ours * 1e3, empty * 1e3);
    Ok(())
}
