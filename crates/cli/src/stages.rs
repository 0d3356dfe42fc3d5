//! `--entry` given twice: the two stages of one pipeline, for `compile` and `reflect`.

use std::path::{Path, PathBuf};

use chiaro::ir::Stage;
use chiaro::{Error, Options, Stages, Target};
use serde_json::json;

use crate::args::Compile;
use crate::console::{Console, Failure, Outcome};
use crate::format::Format;
use crate::input::{Input, Reader};
use crate::paths;
use crate::product::{Product, destination, stage_destination};
use crate::trace::Trace;

/// The files and entry points of a pipeline, as the command line names them.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    vertex_file: &'a Path,
    /// It is `None` if `vertex_file` has both stages.
    fragment_file: Option<&'a Path>,
    entries: [&'a str; 2],
}

impl<'a> Pair<'a> {
    /// Makes the pair that the arguments name. Returns `None` if `--entry` is given at most once.
    pub(crate) fn named(
        files: &'a [PathBuf],
        entries: &'a [String],
        console: &Console,
    ) -> Outcome<Option<Self>> {
        match (entries, files) {
            ([] | [_], _) => Ok(None),
            ([vertex, fragment], [file, rest @ ..]) if rest.len() < 2 => Ok(Some(Self {
                vertex_file: file,
                fragment_file: rest.first().map(PathBuf::as_path),
                entries: [vertex, fragment],
            })),
            ([_, _], _) => Err(console.usage("a pipeline comes from one file or two")),
            _ => {
                Err(console.usage("`--entry` is given once, or twice for the stages of a pipeline"))
            }
        }
    }

    /// A description and the path of each output, the vertex shader's first.
    pub(crate) fn destinations(
        self,
        args: &Compile,
        format: Format,
        console: &Console,
    ) -> Outcome<Vec<(String, Option<PathBuf>)>> {
        let Some(target) = format.target() else {
            return Err(console.usage("`--to ir` takes one `--entry`"));
        };
        if self.fragment_file.is_none() && target.holds_several_entry_points() {
            let path = destination(args, self.vertex_file, format.extension());
            return Ok(vec![(format!("the result for {}", paths::shown(self.vertex_file)), path)]);
        }
        if args.out_dir.is_none() {
            return Err(console.usage("each stage gets a file of its own, which needs `--out-dir`"));
        }
        let stages = [
            ("the vertex shader", self.vertex_file, "vert"),
            ("the fragment shader", self.fragment_file.unwrap_or(self.vertex_file), "frag"),
        ];
        Ok(Vec::from(stages.map(|(result, file, stage)| {
            (result.into(), stage_destination(args, file, stage, format.extension()))
        })))
    }

    pub(crate) fn compile(
        self,
        args: &Compile,
        formats: &[Format],
        options: &Options,
        reader: &Reader,
        console: &Console,
    ) -> Outcome {
        let inputs = self.read(reader)?;
        let time =
            inputs.vertex.time + inputs.fragment.as_ref().map(|it| it.time).unwrap_or_default();
        let mut trace = Trace::new(&args.tracing, &paths::shown(self.vertex_file), time);
        let mut stages = inputs.stages(self.entries);
        if args.debug {
            let [vertex, fragment] =
                [Stage::Vertex, Stage::Fragment].map(|stage| inputs.of(stage).files.clone());
            stages = stages.with_debug(vertex, fragment);
        }
        let mut compile_to = |format: Format| {
            let Some(target) = format.target() else { return Ok(()) };
            let products =
                trace.run(format.name(), inputs.vertex.shader.module(), console, |pipeline| {
                    let products = stages.compile_with(target, options, pipeline).and_then(|all| {
                        let product = |output| Product::of_output(output, format, args.stats);
                        Ok(all.outputs().map(product).collect::<Result<Vec<_>, _>>()?)
                    });
                    products.map_err(|error| inputs.refuse(error, console))
                })?;
            let mut results = products.iter().zip(self.destinations(args, format, console)?);
            results.try_for_each(|(it, (title, path))| it.write(path.as_deref(), &title, console))
        };
        formats.iter().filter_map(|&format| compile_to(format).err()).max().map_or(Ok(()), Err)
    }

    pub(crate) fn reflect(
        self,
        targets: impl Iterator<Item = Target>,
        options: &Options,
        reader: &Reader,
        console: &Console,
    ) -> Outcome<serde_json::Value> {
        let inputs = self.read(reader)?;
        let (stages, refuse) = (inputs.stages(self.entries), |error| inputs.refuse(error, console));
        let mut json = json!(stages.reflect(options).map_err(refuse)?);
        for target in targets {
            let output = stages.compile(target, options).map_err(refuse)?;
            json["pipeline"]["targets"][target.name()] =
                json!({ "vertex": output.vertex(), "fragment": output.fragment() });
        }
        Ok(json)
    }

    /// Reads and checks the files. If both have errors, those of both are reported.
    fn read(self, reader: &Reader) -> Outcome<Inputs> {
        let read = |path| reader.read(path);
        match (read(self.vertex_file), self.fragment_file.map(read).transpose()) {
            (Ok(vertex), Ok(fragment)) => Ok(Inputs { vertex, fragment }),
            (Err(first), Err(second)) => Err(Failure::max(first, second)),
            (Err(failure), _) | (_, Err(failure)) => Err(failure),
        }
    }
}

struct Inputs {
    vertex: Input,
    fragment: Option<Input>,
}

impl Inputs {
    fn of(&self, stage: Stage) -> &Input {
        self.fragment.as_ref().filter(|_| stage == Stage::Fragment).unwrap_or(&self.vertex)
    }

    fn stages<'s>(&'s self, [vertex, fragment]: [&'s str; 2]) -> Stages<'s> {
        Stages::new((&self.vertex.shader, vertex), (&self.of(Stage::Fragment).shader, fragment))
    }

    fn refuse(&self, error: Error, console: &Console) -> Failure {
        self.of(error.stage().unwrap_or(Stage::Vertex)).refuse(error, console)
    }
}
