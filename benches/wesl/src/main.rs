//! The table `wesl` of `cargo xtask bench`. docs/performance.md has the method.

mod bevy;

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use chiaro_bench::interleaved;

use self::bevy::{Bevy, Variant, compile};

const BUDGET: Duration = Duration::from_millis(100);
/// How often all variants are compiled in a row. The median counts.
const ROUNDS: usize = 3;

const MEASURES: [&str; 8] = [
    "Chiaro, parsed, µs",
    "Chiaro, cold, µs",
    "bare wesl + naga, µs",
    "wesl with its checks + naga, µs",
    "times bare, parsed",
    "times bare, cold",
    "times with checks, parsed",
    "times with checks, cold",
];

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args[..] {
        [corpus] => each_variant(corpus.as_ref()).and_then(|()| all_variants(corpus)),
        [corpus, compiler, threads] => one_round(corpus.as_ref(), compiler, threads.parse()?),
        _ => bail!("run this through `cargo xtask bench wesl`"),
    }
}

fn each_variant(corpus: &Path) -> Result<()> {
    let bevy = Bevy::load(corpus)?;
    let (parsed, mut rows) = (bevy.project(), Vec::new());
    for variant in &bevy.variants {
        compile(&parsed, variant).with_context(|| variant.id.clone())?;
        if let Err(error) =
            bevy.compile_with_peers(variant, true).and(bevy.compile_with_peers(variant, false))
        {
            println!(
                "{} is left out, as the peers refuse it: {}",
                variant.id,
                error.to_string().lines().next().unwrap_or_default()
            );
            continue;
        }
        // Each of our compiles follows one of the peers', so that neither warms the caches for the other.
        let [warm, bare, cold, usual] = interleaved(
            BUDGET,
            [
                &mut || drop(compile(&parsed, variant)),
                &mut || drop(bevy.compile_with_peers(variant, true)),
                &mut || drop(compile(&bevy.project(), variant)),
                &mut || drop(bevy.compile_with_peers(variant, false)),
            ],
        );
        let times = [warm, cold, bare, usual].map(|seconds| seconds * 1e6);
        rows.push([times, [bare / warm, bare / cold, usual / warm, usual / cold]].concat());
    }
    ensure!(!rows.is_empty(), "no variant was compared");
    println!(
        "{:<40}{:>16}{:>10}{:>10}",
        format!("{} variants", rows.len()),
        "geometric mean",
        "least",
        "most"
    );
    for (at, title) in MEASURES.iter().enumerate() {
        let all = || rows.iter().map(|row| row[at]);
        let mean = (all().map(f64::ln).sum::<f64>() / rows.len() as f64).exp();
        let (least, most) = (all().fold(f64::INFINITY, f64::min), all().fold(0.0, f64::max));
        println!("  {title:<38}{mean:>16.1}{least:>10.1}{most:>10.1}");
    }
    Ok(())
}

/// Each round is a process of its own, so that its peak memory is its own.
fn all_variants(corpus: &str) -> Result<()> {
    println!("\n{:<22}{:>12}{:>12}{:>16}", "all variants, cold", "threads", "ms", "peak MiB");
    for (compiler, threads) in
        ["Chiaro", "wesl + naga"].into_iter().flat_map(|it| [(it, "1"), (it, "2")])
    {
        let round = |_| {
            let output = Command::new(std::env::current_exe()?)
                .args([corpus, compiler, threads])
                .output()?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            Ok(serde_json::from_slice(&output.stdout)?)
        };
        let mut rounds = (0..ROUNDS).map(round).collect::<Result<Vec<[f64; 2]>>>()?;
        rounds.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let [time, memory] = rounds[ROUNDS / 2];
        println!("  {compiler:<20}{threads:>12}{time:>12.0}{memory:>16.1}");
    }
    Ok(())
}

/// Prints the milliseconds that all variants take, and the peak of resident memory in MiB.
fn one_round(corpus: &Path, compiler: &str, threads: usize) -> Result<()> {
    let bevy = Bevy::load(corpus)?;
    let (project, next) = (bevy.project(), AtomicUsize::new(0));
    let job = |variant: &Variant| {
        if compiler == "Chiaro" {
            compile(&project, variant)
        } else {
            bevy.compile_with_peers(variant, true)
        }
    };
    // This makes Linux forget the peak of loading the corpus.
    std::fs::write("/proc/self/clear_refs", "5")
        .context("peak memory is measured only on Linux")?;
    let start = Instant::now();
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some(variant) = bevy.variants.get(next.fetch_add(1, Ordering::Relaxed)) {
                    // The first table has shown which variants fail.
                    drop(job(variant));
                }
            });
        }
    });
    let (time, status) = (start.elapsed(), std::fs::read_to_string("/proc/self/status")?);
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    });
    println!("[{}, {}]", time.as_secs_f64() * 1e3, peak.context("Linux gave no peak")? / 1024.0);
    Ok(())
}
