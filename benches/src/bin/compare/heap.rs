//! Peak heap and the number of allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use chiaro_bench::{Input, baseline, compile, read_all, root};

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) peak: isize,
    held: isize,
    allocations: usize,
}

thread_local! {
    /// The counts so far. It is `None` while time is measured, so that counting slows neither
    /// compiler.
    static USAGE: Cell<Option<Usage>> = const { Cell::new(None) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[inline]
fn count(change: isize) {
    if let Some(Usage { peak, held, allocations }) = USAGE.get() {
        USAGE.set(Some(Usage {
            peak: peak.max(held + change),
            held: held + change,
            allocations: allocations + usize::from(change > 0),
        }));
    }
}

// SAFETY: each method passes its arguments on to the system's allocator, unchanged.
#[allow(unsafe_code, reason = "an allocator has no safe interface")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub(crate) fn measure(job: impl FnOnce() -> Result<usize>) -> Result<Usage> {
    USAGE.set(Some(Usage::default()));
    let outcome = job();
    let usage = USAGE.take().unwrap_or_default();
    outcome.map(|_| usage)
}

pub(crate) fn table(corpus: &Path) -> Result<()> {
    for target in baseline::targets() {
        println!(
            "to {:<33} {:>9} {:>9} {:>6} {:>12} {:>9}",
            target.name(),
            "peak KiB",
            "naga's",
            "share",
            "allocations",
            "naga's"
        );
        for input in read_all(&corpus.join("bench/real"))? {
            let (ours, theirs) = (
                measure(|| compile(&input.source, target))?,
                measure(|| baseline::compile(&input.source, target))?,
            );
            let (name, share) = (&input.name, ours.peak as f64 / theirs.peak as f64);
            println!(
                "  {name:<34} {:>9} {:>9} {share:>6.2} {:>12} {:>9}",
                ours.peak / 1024,
                theirs.peak / 1024,
                ours.allocations,
                theirs.allocations
            );
        }
    }
    Ok(())
}

/// Fails unless the counts are those of `benches/allocations.txt`. With `bless` it rewrites that file.
pub(crate) fn compare_counts(corpus: &Path, bless: bool) -> Result<()> {
    let mut counts = String::from(
        "# Allocations for one compile. Written by `cargo xtask allocations --bless`.\n",
    );
    for target in baseline::targets() {
        for Input { name, source } in read_all(&corpus.join("bench/real"))? {
            let usage = measure(|| compile(&source, target))?;
            writeln!(counts, "{:<6} {name:<32} {:>5}", target.name(), usage.allocations)?;
        }
    }
    let path = root().join("benches/allocations.txt");
    if bless {
        return Ok(std::fs::write(path, counts)?);
    }
    let listed = std::fs::read_to_string(path)?;
    for (old, new) in listed.lines().zip(counts.lines()).filter(|(old, new)| old != new) {
        println!("-{old}\n+{new}");
    }
    ensure!(
        listed.lines().eq(counts.lines()),
        "the counts are not those of benches/allocations.txt; if that is meant, run with `--bless`"
    );
    Ok(())
}
