//! `cargo xtask conformance`.
//!
//! Drivers and Slang run inside the process, and may crash it. So the suites run in a child
//! process, the worker. After a crash, a new worker takes the suites that are left.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::{Result, ensure};
use chiaro_conformance::lists::{Kind, List};
use chiaro_conformance::runner::{Runner, Suite, Verdict};
use chiaro_conformance::{root, suites};
use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::{Deserialize, Serialize};

/// The most changes to a suite's lists that are printed, unless `--case` is given.
const SHOWN: usize = 40;

/// Runs conformance suites, and fails unless the cases that do not pass are exactly those on the
/// committed lists.
#[derive(Parser)]
#[command(name = "cargo xtask conformance")]
struct Args {
    /// The suites to run [default: all of them]
    #[arg(value_parser = PossibleValuesParser::new(names()))]
    suites: Vec<String>,
    /// The corpus, which must then exist [default: ../shared/corpus, if it is there]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Only the cases whose id or test name holds this text, with their failures in full
    #[arg(long, value_name = "TEXT")]
    case: Option<String>,
    /// Shrink each chosen random program that does not pass, and write it to
    /// target/random/NUMBER.SUITE.wgsl
    #[arg(long, requires = "case")]
    shrink: bool,
    /// Run only a fixed sample, one case in N, of the corpus and of the random programs
    #[arg(long, value_name = "N", conflicts_with = "quick")]
    sample: Option<u32>,
    /// Only a fixed sample of the slow suites, as in CI
    #[arg(long)]
    quick: bool,
    /// Rewrite the lists of the cases that fail or are apart. Check each new failure's reason before you commit it
    #[arg(long)]
    bless: bool,
    /// Run as the worker process, which runs each suite that has no row yet in the file `rows` of
    /// this folder, and adds its row
    #[arg(long, hide = true)]
    worker: Option<PathBuf>,
}

/// A suite's row in the table of results.
#[derive(Serialize, Deserialize)]
struct Row {
    text: String,
    /// Whether the results agree with the committed lists, or `None` if the suite had no cases.
    is_as_listed: Option<bool>,
}

fn names() -> impl Iterator<Item = PossibleValue> {
    let single = suites::ALL.iter().map(|suite| (suite.name, suite.summary));
    single.chain(suites::GROUPS).map(|(name, summary)| PossibleValue::new(name).help(summary))
}

fn main() -> Result<ExitCode> {
    if chiaro_conformance::harness::radv::serve()? {
        return Ok(ExitCode::SUCCESS);
    }
    let args = Args::parse();
    let corpus = args.corpus.clone().unwrap_or(root().join("../shared/corpus"));
    ensure!(args.corpus.is_none() || corpus.is_dir(), "there is no corpus at {}", corpus.display());
    let corpus = corpus.is_dir().then_some(corpus);
    let is_chosen = |suite: &&Suite| {
        args.suites.is_empty() || args.suites.iter().any(|it| suite.answers_to(it))
    };
    let chosen: Vec<_> = suites::ALL.iter().filter(is_chosen).collect();
    if let Some(folder) = &args.worker {
        return work(&args, corpus, &chosen, folder).map(|()| ExitCode::SUCCESS);
    }

    let rows = supervise(chosen.len())?;
    println!(
        "{:<24}{:>8}{:>8}{:>8}{:>8}{:>9}",
        "suite", "cases", "pass", "fail", "apart", "seconds"
    );
    for (suite, row) in chosen.iter().zip(&rows) {
        println!("{:<24}{}", suite.name, row.text);
    }
    if corpus.is_none() {
        println!("There is no corpus, so only the project's own cases ran.");
    }
    let is_good = rows.iter().filter_map(|row| row.is_as_listed).reduce(|a, b| a && b);
    Ok(if is_good == Some(true) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Starts workers until each suite has its row.
fn supervise(count: usize) -> Result<Vec<Row>> {
    let (folder, program) = (tempfile::tempdir()?, std::env::current_exe()?);
    let (file, trail) = (folder.path().join("rows"), folder.path().join("trail"));
    File::create(&file)?;
    loop {
        let mut worker = Command::new(&program);
        let status =
            worker.arg("--worker").arg(folder.path()).args(std::env::args_os().skip(1)).status()?;
        if read_rows(&file)?.len() < count {
            let files = std::fs::read_dir(&trail).into_iter().flatten().flatten();
            let ids: Vec<_> = files.flat_map(|it| std::fs::read_to_string(it.path())).collect();
            let text = format!("  stopped with {status}, at {}", ids.join(" or "));
            add_row(&file, &Row { text, is_as_listed: Some(false) })?;
        }
        let rows = read_rows(&file)?;
        if rows.len() >= count {
            return Ok(rows);
        }
    }
}

fn read_rows(path: &Path) -> Result<Vec<Row>> {
    std::fs::read_to_string(path)?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

fn add_row(path: &Path, row: &Row) -> Result<()> {
    Ok(writeln!(File::options().append(true).open(path)?, "{}", serde_json::to_string(row)?)?)
}

fn work(args: &Args, corpus: Option<PathBuf>, chosen: &[&Suite], folder: &Path) -> Result<()> {
    let rows = &folder.join("rows");
    // Slang and LLVM recurse deeply.
    rayon::ThreadPoolBuilder::new().stack_size(64 << 20).build_global()?;
    for suite in chosen.iter().skip(read_rows(rows)?.len()) {
        let sample = if args.quick { suite.quick_sample } else { args.sample.unwrap_or(1) };
        let (corpus, filter, trail) = (corpus.clone(), args.case.clone(), folder.join("trail"));
        if trail.exists() {
            std::fs::remove_dir_all(&trail)?;
        }
        std::fs::create_dir(&trail)?;
        let runner =
            Runner { name: suite.name, corpus, filter, sample, shrinks: args.shrink, trail };
        let row = run(suite, &runner, args.bless).unwrap_or_else(|error| Row {
            text: format!("  not run: {error:#}"),
            is_as_listed: Some(false),
        });
        add_row(rows, &row)?;
    }
    Ok(())
}

fn run(suite: &Suite, runner: &Runner, bless: bool) -> Result<Row> {
    let start = Instant::now();
    let results = (suite.run)(runner)?;
    if results.is_empty() {
        return Ok(Row { text: "  not run: no cases".into(), is_as_listed: None });
    }
    let mut changes = Vec::new();
    for kind in [Kind::Failures, Kind::Apart] {
        let mut list = List::load(kind, suite.name)?;
        changes.extend(list.update(&results, runner.is_whole()));
        if bless {
            list.save()?;
        }
    }
    if runner.filter.is_some() {
        for (id, verdict) in &results {
            if let Verdict::Fail(why) | Verdict::Apart(why) = verdict {
                println!("{}: {id}: {why}", suite.name);
            }
        }
    }
    let shown = if runner.filter.is_some() { changes.len() } else { SHOWN };
    changes.iter().take(shown).for_each(|change| println!("{}: {change}", suite.name));

    let count = |is_counted: fn(&Verdict) -> bool| {
        results.iter().filter(|(_, verdict)| is_counted(verdict)).count()
    };
    let (pass, fail) = (
        count(|verdict| *verdict == Verdict::Pass),
        count(|verdict| matches!(verdict, Verdict::Fail(_))),
    );
    let (all, seconds) = (results.len(), start.elapsed().as_secs());
    let mut text = format!("{all:>8}{pass:>8}{fail:>8}{:>8}{seconds:>9}", all - pass - fail);
    if runner.sample > 1 {
        text += &format!("  one in {}", runner.sample);
    }
    if !changes.is_empty() {
        text += &format!("  {} unlike the lists", changes.len());
    }
    Ok(Row { text, is_as_listed: Some(changes.is_empty() || bless) })
}
