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
        if let Err(error) = bevy.compile_with_peers(variant) {
            println!(
                "{} is left out, as the peers refuse it: {}",
                variant.id,
                error.to_string().lines().next().unwrap_or_default()
            );
            continue;
        }
        let [warm, cold, peers] = interleaved(
            BUDGET,
            [
                &mut || drop(compile(&parsed, variant)),
                &mut || drop(compile(&bevy.project(), variant)),
                &mut || drop(bevy.compile_with_peers(variant)),
            ],
        );
        rows.push([warm * 1e6, cold * 1e6, peers * 1e6, peers / warm, peers / cold]);
    }
    ensure!(!rows.is_empty(), "no variant was compared");
    println!(
        "{:<22}{:>12}{:>12}{:>16}{:>14}{:>12}",
        format!("{} variants", rows.len()),
        "parsed µs",
        "cold µs",
        "wesl + naga µs",
        "times, parsed",
        "times, cold"
    );
    let show = |title: &str, summary: fn(Vec<f64>) -> f64| {
        let [a, b, c, d, e] =
            std::array::from_fn(|column| summary(rows.iter().map(|row| row[column]).collect()));
        println!("  {title:<20}{a:>12.0}{b:>12.0}{c:>16.0}{d:>14.1}{e:>12.1}");
    };
    show("geometric mean", |all| {
        (all.iter().map(|it| it.ln()).sum::<f64>() / all.len() as f64).exp()
    });
    show("least", |all| all.into_iter().fold(f64::INFINITY, f64::min));
    show("most", |all| all.into_iter().fold(0.0, f64::max));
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
            bevy.compile_with_peers(variant)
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
