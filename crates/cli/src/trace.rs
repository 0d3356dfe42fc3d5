//! Showing a pipeline at work: `--verify`, `--print-after`, `--print-changed` and `--timings`.

use std::fmt::Write;
use std::time::{Duration, Instant};

use chiaro::Diagnostic;
use chiaro::ir::Module;
use chiaro::transform::{Pipeline, Report};

use crate::args::Tracing;
use crate::console::{Console, Failure, Outcome};

/// The tracing of one file.
pub(crate) struct Trace<'a> {
    flags: &'a Tracing,
    path: String,
    /// How long the front end took. The first target takes this, so that it is shown only once.
    front_end: Option<Duration>,
}

/// What has been recorded while the pipeline of one target runs.
#[derive(Default)]
struct Log {
    reports: Vec<Report>,
    /// The text for standard error.
    text: String,
    /// The IR as it was last printed or compared.
    last_ir: String,
    /// The time spent on tracing, which must not be counted as the printer's.
    overhead: Duration,
}

impl<'a> Trace<'a> {
    pub(crate) fn new(flags: &'a Tracing, path: &str, front_end: Duration) -> Self {
        Self { flags, path: chiaro_diagnostic::printable(path), front_end: Some(front_end) }
    }

    /// Runs `work` with a pipeline that shows what the flags ask for.
    pub(crate) fn run<T>(
        &mut self,
        target: &str,
        module: &Module,
        console: &Console,
        work: impl FnOnce(&mut Pipeline) -> Outcome<T>,
    ) -> Outcome<T> {
        let front_end = self.front_end.take();
        let mut log = Log::default();
        if self.flags.print_changed {
            log.last_ir = module.to_string();
        }
        let observer = |report: &Report, module: &Module| self.observe(&mut log, report, module);
        let start = Instant::now();
        let result =
            work(&mut Pipeline::new().with_verify(self.flags.verify).with_observer(observer));
        if self.flags.timings {
            let timings = timings(front_end, start.elapsed(), &log);
            _ = write!(log.text, "// {} to {target}\n{timings}", self.path);
        }
        console.say(&log.text);

        let result = result?;
        let names = log.reports.iter().map(|report| report.name);
        let has_run = |wanted: &str| names.clone().any(|name| name == wanted);
        if let Some(name) = self.flags.print_after.iter().find(|wanted| !has_run(wanted)) {
            let error = Diagnostic::error(format!("no pass `{name}` runs for {target}"))
                .with_nearest(name, names);
            return Err(console.fail(Failure::Usage, "chiaro", error));
        }
        Ok(result)
    }

    fn observe(&self, log: &mut Log, report: &Report, module: &Module) {
        let start = Instant::now();
        log.reports.push(*report);
        let is_named = self.flags.print_after.iter().any(|name| name == report.name);
        if is_named || (self.flags.print_changed && report.applied) {
            let ir = module.to_string();
            if is_named || ir != log.last_ir {
                _ = write!(log.text, "// {} after {}\n{ir}\n", self.path, report.name);
            }
            log.last_ir = ir;
        }
        log.overhead += start.elapsed();
    }
}

/// Formats a line for each stage. The printer's time is what remains of the back end's after the
/// passes and the tracing.
fn timings(front_end: Option<Duration>, back_end: Duration, log: &Log) -> String {
    let line = |name: &str, time: Option<Duration>| {
        let time = time.map_or("idle".into(), |time| format!("{:.1} µs", time.as_secs_f64() * 1e6));
        format!("{name:<30}{time:>12}\n")
    };
    let mut text = front_end.map(|time| line("front end", Some(time))).unwrap_or_default();
    for report in &log.reports {
        text += &line(report.name, report.applied.then_some(report.time));
    }
    let passes: Duration = log.reports.iter().map(|report| report.time).sum();
    text + &line("printer", Some(back_end.saturating_sub(log.overhead + passes)))
}
