//! One round of compiling and writing.
//!
//! All inputs are compiled before any file is written. Only then are the names of all results known,
//! and whether some input has each override.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use chiaro::Options;

use super::names::{self, Destination};
use super::offer::{self, Offer};
use super::product::Product;
use super::{Request, file, pipeline};
use crate::console::{Outcome, worst};
use crate::stages::Pair;
use crate::{batch, depfile, files, paths, places};

pub(super) struct Build<'a> {
    request: &'a Request<'a>,
    pair: Option<Pair<'a>>,
    jobs: Vec<Job<'a>>,
}

/// One input, or the inputs of a pipeline.
struct Job<'a> {
    inputs: &'a [PathBuf],
    findings: Findings,
    /// Whether its results have been written since its inputs last changed.
    is_done: bool,
}

/// What is known of a job. It grows as the job is compiled, also if that fails.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) destinations: Vec<Destination>,
    /// The results that are yet to be written. A target that refuses the shader does not stop the others.
    pub(super) products: Vec<Product>,
    /// It is `None` unless the input is one of a batch, and valid.
    pub(super) offer: Option<Offer>,
}

impl<'a> Build<'a> {
    /// Refuses what can be refused before any input is read.
    pub(super) fn new(request: &'a Request, pair: Option<Pair<'a>>) -> Outcome<Self> {
        let Request { args, console, .. } = *request;
        names::check_base(args, console)?;
        let mut jobs = Vec::new();
        for inputs in args.files.chunks(if pair.is_some() { 2 } else { 1 }) {
            let mut findings = Findings::default();
            for &format in &request.formats {
                if pair.is_some() {
                    findings.destinations.extend(names::of_pipeline(args, format, console)?);
                } else if !names::may_split(args, format) {
                    findings.destinations.push(names::of_file(args, &inputs[0], format));
                }
            }
            jobs.push(Job { inputs, findings, is_done: false });
        }
        let build = Self { request, pair, jobs };
        build.check_destinations(&[]).map(|()| build)
    }

    /// Builds the inputs that have `changed`, and those that an earlier round left unwritten.
    pub(super) fn run(&mut self, changed: &[PathBuf]) -> Outcome {
        let Request { args, console, ref reader, .. } = *self.request;
        for job in &mut self.jobs {
            job.is_done &= !job.inputs.iter().any(|input| changed.contains(input));
        }
        let options = self.options()?;
        let due: Vec<_> = (0..self.jobs.len()).filter(|&it| !self.jobs[it].is_done).collect();
        let inputs: Vec<_> = due.iter().flat_map(|&it| self.jobs[it].inputs).cloned().collect();
        let imported = reader.follow_imports(&inputs);

        let compiled = batch::map(&due, console, |&it| self.compile(&self.jobs[it], &options));
        let mut ready = Vec::new();
        for (&index, (mut findings, outcome)) in due.iter().zip(compiled) {
            ready.push((std::mem::take(&mut findings.products), outcome));
            self.jobs[index].findings = findings;
        }
        self.check_destinations(&imported)?;
        let offers: Option<Vec<_>> =
            self.jobs.iter().map(|it| it.findings.offer.as_ref()).collect();
        offers.map_or(Ok(()), |offers| offer::check(&offers, &options, console))?;

        // What may still be refused comes first, so that a refusal leaves no result that looks fresh.
        let list = args.list.as_deref().map(|path| Ok((path, self.list()?))).transpose()?;
        args.out_dir.iter().try_for_each(|folder| files::make_folder(folder, console))?;
        if let Some(path) = args.depfile.as_ref().filter(|_| ready.iter().all(|it| it.1.is_ok())) {
            self.make_folder_of(path)?;
            depfile::write(path, self.rules(), console)?;
        }
        let written = batch::map(&ready, console, |(products, outcome)| {
            worst([*outcome, products.iter().try_for_each(|it| self.write(it))])
        });
        for (&index, outcome) in due.iter().zip(&written) {
            self.jobs[index].is_done = outcome.is_ok();
        }
        worst(written)?;
        let Some((path, text)) = list else { return Ok(()) };
        self.make_folder_of(path)?;
        files::write(Some(path), text.as_bytes(), console)
    }

    fn options(&self) -> Outcome<Options> {
        let Request { args, console, ref reader, .. } = *self.request;
        let settings = args.variant.settings(console)?;
        reader.configure(&settings);
        let mut options = settings.options;
        options.wgsl.minify |= args.minify;
        options.amdgpu.gpu = args.gpu.clone().unwrap_or(options.amdgpu.gpu);
        Ok(options)
    }

    fn compile(&self, job: &Job, options: &Options) -> (Findings, Outcome) {
        let mut findings = Findings::default();
        let outcome = match self.pair {
            Some(pair) => pipeline::compile(self.request, pair, options, &mut findings),
            None => file::compile(self.request, &job.inputs[0], options, &mut findings),
        };
        (findings, outcome)
    }

    fn write(&self, product: &Product) -> Outcome {
        self.make_folder_of(product.destination.path())?;
        product.write(self.request.console)
    }

    /// Makes the folder of a file, if that is within `--out-dir`.
    fn make_folder_of(&self, path: &Path) -> Outcome {
        let Request { args, console, .. } = *self.request;
        let is_within = |folder: &&Path| args.out_dir.iter().any(|out| folder.starts_with(out));
        path.parent().filter(is_within).map_or(Ok(()), |it| files::make_folder(it, console))
    }

    /// A description and the path of each file of code or reflection.
    fn results(&self) -> impl Iterator<Item = (String, &Path)> {
        self.jobs.iter().flat_map(Job::results)
    }

    fn check_destinations(&self, imported: &[PathBuf]) -> Outcome {
        let Request { args, console, .. } = *self.request;
        let others = [("the depfile", &args.depfile), ("the list", &args.list)];
        let others =
            others.iter().filter_map(|(title, it)| Some((title.to_string(), it.as_deref()?)));
        let inputs = || args.files.iter().chain(&args.variant.options).chain(imported);
        places::keep_apart(inputs(), self.results().chain(others), console)
            .inspect_err(|_| self.advise())?;
        let statistics = args.stats.then(|| ("the statistics".into(), paths::standard()));
        places::keep_apart(inputs(), statistics, console)
    }

    /// Says what to do if inputs of different folders have one result.
    fn advise(&self) {
        let mut folders = HashMap::new();
        let is_shared = self.jobs.iter().any(|job| {
            let folder = job.inputs[0].parent();
            job.results().any(|(_, path)| *folders.entry(path).or_insert(folder) != folder)
        });
        if is_shared {
            self.request.console.note("`--base-dir` keeps the inputs' folders within `--out-dir`");
        }
    }

    /// Each result with the files that were read for it. The list needs all of those, and the results
    /// too, so that it is made again when one of them is deleted.
    fn rules(&self) -> impl Iterator<Item = (PathBuf, Vec<PathBuf>)> {
        let Request { args, ref reader, .. } = *self.request;
        let read = move |inputs: &[PathBuf]| {
            let files = inputs.iter().flat_map(|it| [vec![it.clone()], reader.needs(it)].concat());
            files.chain(args.variant.options.clone()).collect::<Vec<_>>()
        };
        let list = args.list.iter().map(move |path| {
            let results = self.results().map(|(_, path)| path.into());
            (path.clone(), read(&args.files).into_iter().chain(results).collect())
        });
        list.chain(self.jobs.iter().flat_map(move |job| {
            job.results().map(move |(_, path)| (path.into(), read(job.inputs)))
        }))
    }

    /// The text of `--list`.
    fn list(&self) -> Outcome<String> {
        let line = |(_, path): (_, &Path)| {
            let name = path.to_str().filter(|name| !name.contains(char::is_control));
            let cannot =
                || format!("the list cannot name {} in a line of text", paths::shown(path));
            Ok(format!("{}\n", name.ok_or_else(|| self.request.console.usage(cannot()))?))
        };
        self.results().map(line).collect()
    }
}

impl Job<'_> {
    fn results(&self) -> impl Iterator<Item = (String, &Path)> {
        self.findings.destinations.iter().flat_map(Destination::files)
    }
}
