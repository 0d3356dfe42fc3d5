//! Pairs of a vertex and a fragment shader of one file, and the ways to compile them.

mod random;

use anyhow::{Result, anyhow};
use chiaro::{Options, Output, Stages, Target};
use chiaro_ir::Stage;
use serde::Deserialize;

use super::{Execution, Shader};
use crate::compile;
use crate::runner::{Case, Runner};

/// A vertex and a fragment shader of one file, to be compiled and linked together.
#[derive(Clone)]
pub struct Pair {
    /// The file's id, and then `/VERTEX+FRAGMENT`.
    pub id: String,
    /// The source of the whole file, which may have other entry points too.
    pub wgsl: String,
    /// The names of the vertex and the fragment shader. They are empty if the file does not parse.
    pub names: [String; 2],
}

/// A way to compile a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Each stage is compiled separately, from the whole file.
    Alone,
    /// Both stages are compiled as one pipeline, from the whole file.
    Pipeline,
    /// Each stage is cut out into a file of its own, and the two are compiled as one pipeline.
    TwoFiles,
    /// Each stage is cut out into a file of its own and compiled separately. The compiler sees only
    /// one stage at a time, so it cannot make them fit. The planted faults use this.
    Strangers,
}

impl Route {
    /// The routes by which the two stages must fit together.
    pub const SOUND: [Self; 3] = [Self::Alone, Self::Pipeline, Self::TwoFiles];

    /// Returns a phrase that names the route in an error message.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Alone => "with each stage compiled alone",
            Self::Pipeline => "as a pipeline",
            Self::TwoFiles => "as a pipeline of two files",
            Self::Strangers => "with each stage alone in its file",
        }
    }
}

impl Case for Pair {
    fn id(&self) -> &str {
        &self.id
    }
}

/// A line of `bevy/variants.jsonl.gz`.
#[derive(Deserialize)]
struct Variant {
    id: String,
    linked: String,
}

impl Pair {
    /// Pairs every vertex shader with every fragment shader of its file. The files are the
    /// project's own, random ones, and those of real programs.
    pub fn all(runner: &Runner) -> Result<Vec<Self>> {
        let mut files = Shader::load(crate::root(), &["tests/scenes"])?;
        if let Some(corpus) = &runner.corpus {
            files.extend(Shader::load(corpus, &["samples", "engines"])?);
        }
        for (_, Variant { id, linked }) in super::records(runner, "bevy")? {
            files.push(Shader { id: format!("bevy/{id}"), wgsl: linked });
        }
        files.retain(|file| file.wgsl.contains("@vertex") && file.wgsl.contains("@fragment"));
        let random = [true, false].into_iter().flat_map(|is_plain| random::pairs(runner, is_plain));
        Ok(files.iter().flat_map(Self::of_file).chain(random).collect())
    }

    fn of_file(file: &Shader) -> Vec<Self> {
        let Ok(module) = compile::parse(&file.wgsl) else {
            let (id, wgsl) = (file.id.clone(), file.wgsl.clone());
            return vec![Self { id, wgsl, names: Default::default() }];
        };
        let names = |stage| {
            let entries = module.entry_points().filter(|&it| module[it].stage() == Some(stage));
            entries.map(|entry| module.function_name(entry)).collect::<Vec<_>>()
        };
        let fragments = names(Stage::Fragment);
        let with_each = |vertex| fragments.iter().map(move |&it| Self::new(file, [vertex, it]));
        names(Stage::Vertex).into_iter().flat_map(with_each).collect()
    }

    /// Makes the pair of the entry points `names` in `file`. The vertex shader comes first.
    pub fn new(file: &Shader, names: [&str; 2]) -> Self {
        let id = format!("{}/{}", file.id, names.join("+"));
        Self { id, wgsl: file.wgsl.clone(), names: names.map(String::from) }
    }

    /// Makes the pair of the two shaders that a case draws with.
    pub fn of_draw(case: &Execution) -> Self {
        let vertex = case.scene.draw.as_ref().map(|draw| draw.vertex_entry.clone());
        let names = [vertex.unwrap_or_default(), case.entry.clone()];
        Self { id: case.id.clone(), wgsl: case.wgsl.clone(), names }
    }

    /// Says why no target could make a pipeline of this pair, or returns `None` if it is valid.
    pub fn obstacle(&self) -> Option<&'static str> {
        let Ok(shader) = chiaro::Shader::from_wgsl(&self.wgsl) else {
            return Some("it is not standard WGSL");
        };
        let stages = Stages::new((&shader, &self.names[0]), (&shader, &self.names[1]));
        let is_refused = stages.reflect(&Options::default()).is_err();
        is_refused.then_some("the vertex shader cannot feed this fragment shader")
    }

    /// Compiles the pair by one route. The first output has the vertex shader, and the second has
    /// the fragment shader. An override without a default is set to 1.
    pub fn compile(&self, route: Route, target: Target, options: &Options) -> Result<[Output; 2]> {
        let explain =
            |error: chiaro::Error| anyhow!("{}", compile::first_error(error.diagnostics()));
        let whole = chiaro::Shader::from_wgsl(&self.wgsl).map_err(explain)?;
        let file = Shader { id: self.id.clone(), wgsl: self.wgsl.clone() };
        let settled = options.clone().with_shared(file.options(whole.module(), None));
        let alone = |shader: &chiaro::Shader, name: &str, target, options: &Options| {
            let options = options.clone().with_entry_point(name);
            shader.compile_with(target, &options, &mut compile::pipeline()).map_err(explain)
        };
        let cut_out = |name| {
            let output = alone(&whole, name, Target::Wgsl, &settled)?;
            chiaro::Shader::from_wgsl(output.text().unwrap_or_default()).map_err(explain)
        };
        let ([vertex, fragment], parts) = (&self.names, |[a, b]: [_; 2]| anyhow::Ok([a?, b?]));
        let two_files;
        let ([first, second], options) = match route {
            Route::Alone | Route::Pipeline => ([&whole; 2], &settled),
            Route::TwoFiles | Route::Strangers => {
                two_files = parts([cut_out(vertex), cut_out(fragment)])?;
                (two_files.each_ref(), options)
            }
        };
        if matches!(route, Route::Alone | Route::Strangers) {
            let vertex = alone(first, vertex, target, options)?;
            return Ok([vertex, alone(second, fragment, target, options)?]);
        }
        let stages = Stages::new((first, vertex), (second, fragment));
        let both =
            stages.compile_with(target, options, &mut compile::pipeline()).map_err(explain)?;
        Ok([both.vertex().clone(), both.fragment().clone()])
    }
}

impl Execution {
    /// Makes a draw of each plain random pair, and takes Dawn's results as the right ones.
    pub fn pair_draws(runner: &Runner) -> Result<Vec<Self>> {
        let pairs = random::pairs(runner, true).into_iter().filter(|pair| runner.selects(pair));
        Self::with_results_of_dawn(pairs.map(|pair| Self::of_pair(&pair)).collect::<Result<_>>()?)
    }

    /// Makes a draw of a pair, in which no two resources hold the same data. The buffers that the
    /// pair uses must hold only floats.
    pub fn of_pair(pair: &Pair) -> Result<Self> {
        let file = Shader { id: pair.id.clone(), wgsl: pair.wgsl.clone() };
        let mut case = super::staging::stage_entry(&file, &pair.names[1], &pair.names[0])?;
        for (buffer, number) in case.buffers.iter_mut().zip(1u8..) {
            for (word, at) in buffer.before.as_chunks_mut().0.iter_mut().zip(0u8..) {
                *word = (f32::from(number) + f32::from(at) / 8.0).to_le_bytes();
            }
        }
        for (texture, number) in case.scene.textures.iter_mut().zip(0..) {
            texture.image.levels.iter_mut().for_each(|level| level.rotate_left(5 * number));
        }
        Ok(case)
    }
}
