//! What a suite is, and how its cases are chosen and run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// One kind of check, on many cases.
pub struct Suite {
    /// The name on the command line. The cases that do not pass are listed under it, in
    /// `failures/NAME.txt` and `apart/NAME.txt`.
    pub name: &'static str,
    /// One line that says what is checked, for `--help`.
    pub summary: &'static str,
    /// `--quick` runs one case of the corpus in this many.
    pub quick_sample: u32,
    /// Runs the suite. An error, such as a missing checker, fails it as a whole.
    pub run: fn(&Runner) -> Result<Results>,
}

impl Suite {
    /// Whether `name` is the name of this suite or of its [group](crate::suites::GROUPS).
    pub fn answers_to(&self, name: &str) -> bool {
        let is_group = crate::suites::GROUPS.iter().any(|group| group.0 == name);
        self.name == name || (is_group && self.name.split('-').next() == Some(name))
    }
}

/// The id of each case that ran, and what became of it.
pub type Results = Vec<(String, Verdict)>;

/// The result of checking one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The checker took the case and found nothing wrong.
    Pass,
    /// The check failed. The first line of the text is the reason that goes on the list of
    /// failures.
    Fail(String),
    /// The checker cannot take this case, so it is neither a pass nor a failure.
    Apart(String),
}

impl From<Result<()>> for Verdict {
    fn from(result: Result<()>) -> Self {
        result.map_or_else(|error| Self::Fail(format!("{error:#}")), |()| Self::Pass)
    }
}

impl From<Result<Self>> for Verdict {
    fn from(result: Result<Self>) -> Self {
        result.unwrap_or_else(|error| Result::<()>::Err(error).into())
    }
}

/// Something to check.
pub trait Case: Sync {
    /// Identifies the case in its suite, and may not contain a tab. The ids of the project's own
    /// cases start with `tests/` or `examples/`.
    fn id(&self) -> &str;

    /// The name of the test that the case comes from, if any. `--case` matches it as well as the
    /// id, and it is put before the reason of a failure.
    fn test(&self) -> &str {
        ""
    }
}

/// The settings for one run of one suite. It selects the cases, and checks them in parallel.
#[derive(Clone)]
pub struct Runner {
    /// The name of the suite that is running.
    pub name: &'static str,
    /// The folder of the corpus. With `None`, only the project's own cases run.
    pub corpus: Option<PathBuf>,
    /// The text of `--case`, which the id or test name of a selected case must contain.
    pub filter: Option<String>,
    /// One case in this many is run, apart from the project's own. 1 runs them all.
    pub sample: u32,
    /// Whether random programs that do not pass are cut down.
    pub shrinks: bool,
    /// A folder in which each thread writes the id of its current case, so that a crash can be
    /// traced to a case.
    pub trail: PathBuf,
}

impl Runner {
    /// Whether every case runs.
    pub fn is_whole(&self) -> bool {
        self.corpus.is_some() && self.filter.is_none() && self.sample <= 1
    }

    /// Whether a case matches the filter and is in the sample. The sample depends only on a hash of
    /// the id, so it is the same on every machine and in every run.
    pub fn selects(&self, case: &impl Case) -> bool {
        let id = case.id();
        let is_own = id.starts_with("tests/") || id.starts_with("examples/");
        let is_generated = id.starts_with("tests/textures/") || id.starts_with("tests/video/");
        // The results of generated scenes are worked out once for all suites, so every sample must
        // take the same ones, whatever its size.
        let one_in = match () {
            () if is_generated && self.sample > 1 => 8,
            () if is_own => 1,
            () => self.sample,
        };
        let hash = id
            .bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        self.filter.as_deref().is_none_or(|text| id.contains(text) || case.test().contains(text))
            && (hash >> 8).is_multiple_of(one_in.max(1))
    }

    /// Checks the selected cases, in parallel. A panic is a failure.
    pub fn each<C: Case, V: Into<Verdict>>(
        &self,
        cases: &[C],
        check: impl Fn(&C) -> V + Sync,
    ) -> Result<Results> {
        self.batches(cases, 1, |batch| Ok(vec![check(batch[0]).into()]))
    }

    /// Like [`each`](Self::each), for a checker that is slow to start. `check` gets up to `size`
    /// cases at once, and must return a verdict for each.
    pub fn batches<C: Case>(
        &self,
        cases: &[C],
        size: usize,
        check: impl Fn(&[&C]) -> Result<Vec<Verdict>> + Sync,
    ) -> Result<Results> {
        let cases: Vec<_> = cases.iter().filter(|&case| self.selects(case)).collect();
        let style = ProgressStyle::with_template("{prefix:24}{wide_bar} {pos}/{len} {eta}")?;
        let progress =
            ProgressBar::new(cases.len() as u64).with_style(style).with_prefix(self.name);
        let batches = cases.par_chunks(size).map(|batch| {
            let thread = rayon::current_thread_index().unwrap_or_default();
            std::fs::write(self.trail.join(thread.to_string()), batch[0].id())?;
            let verdicts = catch_unwind(AssertUnwindSafe(|| check(batch)))
                .unwrap_or_else(|_| Ok(vec![Verdict::Fail("a panic".into()); batch.len()]))?;
            ensure!(
                verdicts.len() == batch.len(),
                "{} verdicts on {} cases",
                verdicts.len(),
                batch.len()
            );
            progress.inc(batch.len() as u64);
            Ok(verdicts)
        });
        let verdicts = batches.collect::<Result<Vec<_>>>();
        progress.finish_and_clear();
        let results =
            cases.iter().zip(verdicts?.into_iter().flatten()).map(
                |(case, verdict)| match verdict {
                    Verdict::Fail(why) if !case.test().is_empty() => {
                        (case.id().into(), Verdict::Fail(format!("{}: {why}", case.test())))
                    }
                    _ => (case.id().into(), verdict),
                },
            );
        Ok(results.collect())
    }
}
