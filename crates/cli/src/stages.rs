//! `--entry` given twice: the two stages of one pipeline, for `compile` and `reflect`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chiaro::ir::Stage;
use chiaro::{Error, PipelineOutput, Stages, Target};
use serde_json::{Value, json};

use crate::console::{Console, Failure, Outcome};
use crate::input::{Input, Reader};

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

    /// Reads and checks the files. If both have errors, those of both are reported.
    pub(crate) fn read(self, reader: &Reader) -> Outcome<Inputs<'a>> {
        let read = |path| reader.read(path);
        match (read(self.vertex_file), self.fragment_file.map(read).transpose()) {
            (Ok(vertex), Ok(fragment)) => Ok(Inputs { vertex, fragment, entries: self.entries }),
            (Err(first), Err(second)) => Err(Failure::max(first, second)),
            (Err(failure), _) | (_, Err(failure)) => Err(failure),
        }
    }
}

/// The shaders of a pipeline.
pub(crate) struct Inputs<'a> {
    vertex: Input,
    fragment: Option<Input>,
    entries: [&'a str; 2],
}

impl Inputs<'_> {
    pub(crate) fn of(&self, stage: Stage) -> &Input {
        self.fragment.as_ref().filter(|_| stage == Stage::Fragment).unwrap_or(&self.vertex)
    }

    /// How long the front end took.
    pub(crate) fn time(&self) -> Duration {
        self.vertex.time + self.fragment.as_ref().map(|it| it.time).unwrap_or_default()
    }

    pub(crate) fn stages(&self) -> Stages<'_> {
        let [vertex, fragment] = self.entries;
        Stages::new((&self.vertex.shader, vertex), (&self.of(Stage::Fragment).shader, fragment))
    }

    pub(crate) fn refuse(&self, error: Error, console: &Console) -> Failure {
        self.of(error.stage().unwrap_or(Stage::Vertex)).refuse(error, console)
    }
}

/// Adds to the reflection of a pipeline what the host must supply for both of its outputs.
pub(crate) fn add_target(reflection: &mut Value, target: Target, output: &PipelineOutput) {
    reflection["pipeline"]["targets"][target.name()] =
        json!({ "vertex": output.vertex(), "fragment": output.fragment() });
}
