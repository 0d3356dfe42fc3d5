//! A vertex and a fragment shader, compiled as one pipeline.

#[cfg(feature = "bindings")]
use chiaro_bindings::Bindings;
use chiaro_ir::{Function, Module, Op, Stage};
use chiaro_reflect::Reflection;
use chiaro_transform::Pipeline;

#[cfg(feature = "bindings")]
use crate::bindings::{self, Language};
use crate::{Diagnostic, Error, Options, Output, Shader, Source, Target};

/// The two stages of a pipeline, from one shader or two.
///
/// They are checked against each other as WebGPU does, and get one set of slots, one version and one layout.
///
/// ```
/// use chiaro::{Options, Shader, Stages, Target};
///
/// let vertex = Shader::from_wgsl("
///     @group(0) @binding(0) var<uniform> camera: mat4x4f;
///     @vertex fn place(@location(0) p: vec4f) -> @builtin(position) vec4f { return camera * p; }")?;
/// let fragment = Shader::from_wgsl("
///     @group(1) @binding(0) var<uniform> color: vec4f;
///     @fragment fn shade() -> @location(0) vec4f { return color; }")?;
///
/// let stages = Stages::new((&vertex, "place"), (&fragment, "shade"));
/// let output = stages.compile(Target::Glsl, &Options::default())?;
/// assert!(output.fragment().text().unwrap().contains("layout(binding = 1, std140)"));
/// assert_eq!(output.layout().bindings.len(), 2);
/// # Ok::<(), chiaro::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stages<'s> {
    vertex: Part<'s>,
    fragment: Part<'s>,
}

#[derive(Clone, Debug)]
struct Part<'s> {
    stage: Stage,
    shader: &'s Shader,
    entry_point: &'s str,
    source: Option<Source>,
}

/// The code of both stages, and their layout.
#[derive(Clone, Debug)]
pub struct PipelineOutput {
    vertex: Output,
    /// It is `None` if `vertex` has both stages.
    fragment: Option<Output>,
    layout: chiaro_reflect::Pipeline,
}

impl PipelineOutput {
    /// The output that has the vertex shader.
    pub fn vertex(&self) -> &Output {
        &self.vertex
    }

    /// The output that has the fragment shader. It is the same one if both stages come from one
    /// [`Shader`], and the target [holds several entry points](Target::holds_several_entry_points).
    pub fn fragment(&self) -> &Output {
        self.fragment.as_ref().unwrap_or(&self.vertex)
    }

    /// The one or two outputs, the vertex shader's first.
    pub fn outputs(&self) -> impl Iterator<Item = &Output> {
        [&self.vertex].into_iter().chain(&self.fragment)
    }

    /// The bind group layouts that suit both stages.
    pub fn layout(&self) -> &chiaro_reflect::Pipeline {
        &self.layout
    }
}

impl<'s> Stages<'s> {
    /// Pairs two stages. Each is given as a shader and the name of an entry point in it. A mesh shader
    /// may take the place of the vertex shader.
    pub fn new(vertex: (&'s Shader, &'s str), fragment: (&'s Shader, &'s str)) -> Self {
        let part = |stage, (shader, entry_point)| Part { stage, shader, entry_point, source: None };
        Self { vertex: part(Stage::Vertex, vertex), fragment: part(Stage::Fragment, fragment) }
    }

    /// Keeps source lines in the output, like [`Options::with_debug`], but with a source for each
    /// stage.
    #[must_use]
    pub fn with_debug(mut self, vertex: Source, fragment: Source) -> Self {
        (self.vertex.source, self.fragment.source) = (Some(vertex), Some(fragment));
        self
    }

    /// Compiles both stages. The options' entry point is ignored, and an override applies to each shader
    /// that has it. [`Error::stage`] says which shader an error is in.
    pub fn compile(&self, target: Target, options: &Options) -> Result<PipelineOutput, Error> {
        self.compile_with(target, options, &mut Pipeline::new())
    }

    /// Like [`compile`](Self::compile), but runs in the caller's `pipeline`, which may have extra
    /// passes or an observer.
    pub fn compile_with(
        &self,
        target: Target,
        options: &Options,
        pipeline: &mut Pipeline,
    ) -> Result<PipelineOutput, Error> {
        self.specialized(options, |stages| stages.compile_specialized(target, options, pipeline))
    }

    /// Describes both entry points, and in [`Reflection::pipeline`] the layout that they share.
    pub fn reflect(&self, options: &Options) -> Result<Reflection, Error> {
        self.specialized(options, |stages| stages.reflect_specialized(options))
    }

    /// Like [`Shader::bindings`], for just what the two entry points use. The stages share their bind
    /// groups, also if they are in two files.
    #[cfg(feature = "bindings")]
    pub fn bindings(
        &self,
        language: Language,
        spelling: &bindings::Options,
        options: &Options,
    ) -> Result<String, Error> {
        self.specialized(options, |stages| {
            let [vertex, fragment] = stages.prepare(options)?;
            layout(&vertex, &fragment)?;
            if stages.is_one_shader() {
                let both = keep(stages.vertex.shader, &[vertex.entry_point, fragment.entry_point])?;
                return both.bindings(language, spelling, &vertex.options);
            }
            let seen =
                |it: &Prepared| it.shader.as_hosts_see_it(&it.options).map_err(|e| it.blame(e));
            let (first, second) = (seen(&vertex)?, seen(&fragment)?);
            let both = Bindings::of(&first).map_err(|error| vertex.blame(error))?;
            let both = both.and(&second).map_err(|error| fragment.blame(error))?;
            Ok(both.write(language, spelling))
        })
    }

    /// Calls `work` with stages whose fixed constants have the values in `options`.
    fn specialized<T>(
        &self,
        options: &Options,
        work: impl FnOnce(&Stages) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let read =
            |part: &Part| part.shader.read_again(options).map_err(|e| e.in_stage(part.stage));
        let vertex = read(&self.vertex)?;
        let fragment = if self.is_one_shader() { None } else { read(&self.fragment)? };
        let mut stages: Stages = self.clone();
        stages.vertex.shader = vertex.as_ref().unwrap_or(self.vertex.shader);
        stages.fragment.shader = if self.is_one_shader() {
            stages.vertex.shader
        } else {
            fragment.as_ref().unwrap_or(self.fragment.shader)
        };
        work(&stages)
    }

    fn compile_specialized(
        &self,
        target: Target,
        options: &Options,
        pipeline: &mut Pipeline,
    ) -> Result<PipelineOutput, Error> {
        let [vertex, fragment] = self.prepare(options)?;
        let layout = layout(&vertex, &fragment)?;
        if self.is_one_shader() && target.holds_several_entry_points() {
            let entries = [vertex.entry_point, fragment.entry_point];
            let both = Prepared { shader: keep(self.vertex.shader, &entries)?, ..vertex };
            let vertex = both.compile(&Module::new(), target, pipeline)?;
            return Ok(PipelineOutput { vertex, fragment: None, layout });
        }
        let mut first = vertex.compile(fragment.shader.module(), target, pipeline)?;
        let mut second = fragment.compile(vertex.shader.module(), target, pipeline)?;
        first.raise_version_to(&second);
        second.raise_version_to(&first);
        Ok(PipelineOutput { vertex: first, fragment: Some(second), layout })
    }

    fn reflect_specialized(&self, options: &Options) -> Result<Reflection, Error> {
        let [vertex, fragment] = self.prepare(options)?;
        let layout = layout(&vertex, &fragment)?;
        let reflect = |it: &Prepared| it.shader.reflect(&it.options).map_err(|e| it.blame(e));
        let (mut both, second) = (reflect(&vertex)?, reflect(&fragment)?);
        both.entry_points.extend(second.entry_points);
        if !self.is_one_shader() {
            append_new(&mut both.structs, second.structs);
            append_new(&mut both.overrides, second.overrides);
            append_new(&mut both.moved_samplers, second.moved_samplers);
        }
        both.pipeline = Some(layout);
        Ok(both)
    }

    fn is_one_shader(&self) -> bool {
        std::ptr::eq(self.vertex.shader, self.fragment.shader)
    }

    fn prepare(&self, options: &Options) -> Result<[Prepared; 2], Error> {
        let prepare = |own: &Part, other: &Part| {
            let mut options = own.shader.without_fixed_constants(options).into_owned();
            if own.source.is_some() || !self.is_one_shader() {
                options = options.with_source(own.source.clone());
            }
            options.shared.entry_point = None;
            // Drop the overrides that only the other shader has. One that neither has is kept, so
            // that it is reported as unknown.
            options
                .shared
                .overrides
                .retain(|key, _| own.has_override(key) || !other.has_override(key));
            let entry_point = own.find()?;
            let shader = keep(own.shader, &[entry_point])?;
            Ok(Prepared { stage: own.stage, shader, entry_point, options })
        };
        let prepare = |own: &Part, other| {
            prepare(own, other).map_err(|error: Diagnostic| {
                Error::from(error).in_stage(own.stage).in_files(own.shader.files())
            })
        };
        Ok([prepare(&self.vertex, &self.fragment)?, prepare(&self.fragment, &self.vertex)?])
    }
}

impl Part<'_> {
    fn find(&self) -> Result<Function, Diagnostic> {
        let (module, name, stage) = (self.shader.module(), self.entry_point, self.stage);
        match module.find_entry_point(name) {
            Some(entry) if module[entry].stage() == Some(stage) => Ok(entry),
            Some(entry) if stage == Stage::Vertex && module.mesh(entry).is_some() => Ok(entry),
            Some(entry) => Err(Diagnostic::error(format!("`{name}` is not a {stage} shader"))
                .at(module[entry].span)
                .with_note("a pipeline is a vertex shader and then a fragment shader")),
            None => {
                let fitting = module.entry_points_of(stage);
                let names: Vec<_> =
                    fitting.map(|it| format!("`{}`", module.function_name(it))).collect();
                let error = Diagnostic::error(format!("there is no entry point named `{name}`"));
                Err(error.with_note(match names.len() {
                    0 => format!("the shader has no {stage} entry point"),
                    _ => format!("for the {stage} stage the shader has {}", names.join(", ")),
                }))
            }
        }
    }

    fn has_override(&self, key: &str) -> bool {
        let module = self.shader.module();
        let is_fixed = self.shader.fixed_constant(key).is_some();
        is_fixed
            || module.instructions(module.overrides_block()).any(|inst| {
                let Op::Override { id, .. } = module.op(inst) else { return false };
                module.name_str(inst) == Some(key) || id.is_some_and(|id| key.parse() == Ok(id))
            })
    }
}

/// One stage, without the other entry points of its shader, and with its own options.
struct Prepared {
    stage: Stage,
    shader: Shader,
    entry_point: Function,
    options: Options,
}

impl Prepared {
    fn compile(
        &self,
        partner: &Module,
        target: Target,
        pipeline: &mut Pipeline,
    ) -> Result<Output, Error> {
        let output = self.shader.clone().into_stage(Some(partner), target, &self.options, pipeline);
        output.map_err(|error| self.blame(error))
    }

    fn blame(&self, error: impl Into<Error>) -> Error {
        error.into().in_stage(self.stage).in_files(self.shader.files())
    }
}

/// The shader with only these entry points, and what they use.
fn keep(shader: &Shader, entry_points: &[Function]) -> Result<Shader, Diagnostic> {
    let mut module = shader.module().clone();
    let others = shader.module().entry_points().filter(|entry| !entry_points.contains(entry));
    others.for_each(|entry| module.remove_function(entry));
    chiaro_lowering::prune(&mut module, None, &mut Pipeline::new())?;
    module.assume_valid();
    Ok(shader.copy_of(module))
}

fn layout(vertex: &Prepared, fragment: &Prepared) -> Result<chiaro_reflect::Pipeline, Error> {
    let [first, second] = [vertex, fragment]
        .map(|it| it.shader.at_final_bindings(&it.options).map_err(|error| it.blame(error)));
    chiaro_reflect::pipeline((&*first?, vertex.entry_point), (&*second?, fragment.entry_point))
        .map_err(|error| fragment.blame(error))
}

fn append_new<T: PartialEq>(list: &mut Vec<T>, mut more: Vec<T>) {
    more.retain(|item| !list.contains(item));
    list.append(&mut more);
}
