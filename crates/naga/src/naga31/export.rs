//! From the IR to a `naga::Module`: the declarations here, and the rest in the submodules.

mod builtins;
mod expressions;
mod folding;
mod lower;
mod planes;
mod rays;
mod statements;
mod types;

use chiaro_ir::{
    CallGraph, Diagnostic, EntryPoint, Extension, Function, Global, Mesh, Module, Op, Span, Type,
    Value,
};
use chiaro_lowering::Planes;
use chiaro_transform::{Pipeline, setters};
use naga::diagnostic_filter::{
    DiagnosticFilter, DiagnosticFilterNode, FilterableTriggeringRule, Severity,
    StandardFilterableTriggeringRule,
};
use naga::{Expression, Handle};
use rustc_hash::FxHashMap;

use super::Result;
use super::pairs::{DEPTH_TESTS, EXPRESSION_PREFIX, STAGES, TOPOLOGIES};

type Id = Handle<Expression>;

/// What the export must know of the device on which wgpu runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// Turns each `texture_external` into two textures and a uniform, for a device that lacks
    /// wgpu's `EXTERNAL_TEXTURE` feature. Naming their bindings in the shared options does so too.
    /// By default, the texture at binding `N` gets its second plane at `500 + 2N` and its uniform
    /// at `501 + 2N`. Where those are taken or past wgpu's limit, it gets others: see
    /// [`Output::external_textures`].
    ///
    /// Otherwise it stays one, to which the host binds wgpu's own `ExternalTexture`.
    pub lower_external_textures: bool,
}

setters!(Options { with_lower_external_textures: lower_external_textures: bool });

/// An exported module, and what the host must bind besides the shader's own resources.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// What to give wgpu as `ShaderSource::Naga`.
    pub module: naga::Module,
    /// Where the parts of each lowered external texture are bound in `module`.
    pub external_textures: Vec<Planes>,
}

/// Lowers what naga lacks, and converts the module to one that naga's validator accepts.
///
/// Each override stays, for wgpu to settle, unless `shared` has a value for it. Bounds checks, loop
/// guards and the zeroing of workgroup memory are wgpu's to add, so those options have no effect.
pub fn export(
    module: Module,
    shared: &chiaro_lowering::Options,
    pipeline: &mut Pipeline,
) -> Result<naga::Module> {
    Ok(export_with(module, shared, &Options::default(), pipeline)?.module)
}

/// As [`export`], with the options that only this target has.
pub fn export_with(
    mut module: Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output> {
    let external_textures = lower::lower(&mut module, shared, options, pipeline)?;
    pipeline.finish()?;
    Ok(Output { module: Exporter::new(&module).run()?, external_textures })
}

struct Exporter<'m> {
    module: &'m Module,
    out: naga::Module,
    types: Vec<Option<Handle<naga::Type>>>,
    /// For each value, whether it is an override or an override-expression.
    in_overrides: Vec<bool>,
    /// For each instruction, how deep the expression is that a text writer would spell for it.
    depths: Vec<u8>,
    globals: Vec<Option<Handle<naga::GlobalVariable>>>,
    functions: Vec<Option<Handle<naga::Function>>>,
    constants: FxHashMap<Value, Handle<naga::Constant>>,
    overrides: FxHashMap<Value, Handle<naga::Override>>,
    /// The private variables that hold override-expressions which are no scalars or vectors.
    override_variables: FxHashMap<Value, Handle<naga::GlobalVariable>>,
    /// What each constant and override-expression is among the module's own expressions.
    shared: FxHashMap<Value, Id>,
    /// The expression for each value, with the `generation` of the function that it belongs to.
    values: Vec<Option<(u32, Id)>>,
    /// Counts the functions, so that `values` need not be cleared between them.
    generation: u32,
    function: naga::Function,
    /// The statements of the innermost block so far.
    block: naga::Block,
    /// The first expression that no `Emit` covers yet.
    unemitted: usize,
    /// Whether new expressions go among the module's own, rather than into `function`.
    is_shared: bool,
    /// Whether the module has no 64-bit atomic but `atomicMin` and `atomicMax` with unread results.
    has_only_min_max: bool,
    is_in_loop: bool,
    /// Whether the innermost loop has had a `Continue`.
    is_continued: bool,
    span: Span,
}

impl<'m> Exporter<'m> {
    fn new(module: &'m Module) -> Self {
        let mut in_overrides = vec![false; module.value_count()];
        module.descendants(module.overrides_block()).for_each(|it| in_overrides[it.index()] = true);
        Self {
            module,
            out: naga::Module::default(),
            types: vec![None; module.types.count()],
            in_overrides,
            depths: vec![0; module.value_count()],
            globals: vec![None; module.global_count()],
            functions: vec![None; module.function_count()],
            constants: FxHashMap::default(),
            overrides: FxHashMap::default(),
            override_variables: FxHashMap::default(),
            shared: FxHashMap::default(),
            values: vec![None; module.value_count()],
            generation: 0,
            function: naga::Function::default(),
            block: naga::Block::new(),
            unemitted: 0,
            is_shared: true,
            has_only_min_max: module.extensions().iter().all(|it| it.0 != Extension::Int64Atomics),
            is_in_loop: false,
            is_continued: false,
            span: Span::NONE,
        }
    }

    fn run(mut self) -> Result<naga::Module> {
        let module = self.module;
        if module.waives_uniformity {
            let triggering_rule = FilterableTriggeringRule::Standard(
                StandardFilterableTriggeringRule::DerivativeUniformity,
            );
            let node = DiagnosticFilterNode {
                inner: DiagnosticFilter { new_severity: Severity::Off, triggering_rule },
                parent: None,
            };
            self.out.diagnostic_filter_leaf =
                Some(self.out.diagnostic_filters.append(node, naga::Span::UNDEFINED));
        }
        for inst in module.instructions(module.overrides_block()) {
            self.span = module.span(inst);
            if matches!(module.op(inst), Op::Override { .. }) {
                self.overridable(inst)?;
            }
        }
        module.globals().try_for_each(|global| self.global(global))?;
        CallGraph::new(module)
            .reachable(module.functions())
            .into_iter()
            .try_for_each(|function| self.function(function))?;
        Ok(self.out)
    }

    #[cold]
    fn lacks(&self, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("naga has no {what}")).at(self.span)
    }

    fn here(&self) -> naga::Span {
        let range = self.span.range();
        if self.span == Span::NONE {
            naga::Span::UNDEFINED
        } else {
            naga::Span::new(range.start as u32, range.end as u32)
        }
    }

    fn name(&self, value: Value) -> Option<String> {
        self.module.name_str(value).map(str::to_owned)
    }

    /// A constant or an override-expression, among the module's own expressions.
    fn shared_value(&mut self, value: Value) -> Result<Id> {
        let was_shared = std::mem::replace(&mut self.is_shared, true);
        let id = self.value(value);
        self.is_shared = was_shared;
        id
    }

    /// naga's override for a scalar value. Any override-expression that is no override itself gets
    /// a new one, whose default it is.
    fn overridable(&mut self, value: Value) -> Result<Handle<naga::Override>> {
        if let Some(&handle) = self.overrides.get(&value) {
            return Ok(handle);
        }
        #[expect(clippy::wildcard_enum_match_arm, reason = "any other is an override-expression")]
        let (name, id, default) = match self.module.op(value) {
            Op::Override { id, default } => (self.name(value), id, default),
            _ => (None, None, Some(value)),
        };
        let (ty, init) = (
            self.ty(self.module.type_of(value))?,
            default.map(|default| self.shared_value(default)).transpose()?,
        );
        let handle = self.add_override(naga::Override { name, id, ty, init });
        self.overrides.insert(value, handle);
        Ok(handle)
    }

    fn add_override(&mut self, mut new: naga::Override) -> Handle<naga::Override> {
        // naga panics on a nameless override that a function reads, or that comes before a named
        // one.
        new.name.get_or_insert_with(|| format!("{EXPRESSION_PREFIX}{}", self.out.overrides.len()));
        self.out.overrides.append(new, self.here())
    }

    fn global(&mut self, global: Global) -> Result<()> {
        let (data, ty) = (&self.module[global], self.module.global_type(global));
        self.span = self.module.span(data.value);
        let mut memory_decorations = naga::MemoryDecorations::empty();
        memory_decorations.set(naga::MemoryDecorations::COHERENT, data.coherent);
        memory_decorations.set(naga::MemoryDecorations::VOLATILE, data.volatile);
        let variable = naga::GlobalVariable {
            name: self.name(data.value),
            space: self.space(ty)?,
            binding: data
                .binding
                .map(|place| naga::ResourceBinding { group: place.group, binding: place.binding }),
            ty: self.ty(ty.pointee())?,
            init: data.init.map(|init| self.shared_value(init)).transpose()?,
            memory_decorations,
        };
        self.globals[global.index()] =
            Some(self.out.global_variables.append(variable, self.here()));
        Ok(())
    }

    fn function(&mut self, function: Function) -> Result<()> {
        let (module, data) = (self.module, &self.module[function]);
        let name = module.function_name(function).to_owned();
        (self.span, self.generation, self.unemitted, self.is_shared) =
            (data.span, self.generation + 1, 0, false);
        for (at, param) in (0..).zip(&data.params) {
            let ty = module.type_of(param.value);
            let argument = naga::FunctionArgument {
                name: self.name(param.value),
                ty: self.ty(ty)?,
                binding: self.binding(param.io, ty)?,
            };
            self.function.arguments.push(argument);
            let id = self.add(Expression::FunctionArgument(at));
            self.define(param.value, id);
        }
        if data.result != Type::VOID {
            let (ty, binding) = (self.ty(data.result)?, self.binding(data.result_io, data.result)?);
            self.function.result = Some(naga::FunctionResult { ty, binding });
        }
        self.function.body = self.body(function)?;
        self.function.diagnostic_filter_leaf = self.out.diagnostic_filter_leaf;
        self.span = data.span;
        let finished =
            naga::Function { name: Some(name.clone()), ..std::mem::take(&mut self.function) };
        if let Some(entry) = &data.entry_point {
            return self.entry_point(name, entry, finished);
        }
        self.functions[function.index()] = Some(self.out.functions.append(finished, self.here()));
        Ok(())
    }

    fn entry_point(
        &mut self,
        name: String,
        entry: &EntryPoint,
        function: naga::Function,
    ) -> Result<()> {
        let module = self.module;
        if entry.subgroup_size.is_some() {
            return Err(self.lacks("`@subgroup_size`"));
        }
        let (mut workgroup_size, mut open) = ([0; 3], [None; 3]);
        for (at, &side) in entry.workgroup_size.iter().flatten().enumerate() {
            workgroup_size[at] = module.as_u32(side).unwrap_or(1);
            open[at] = (!module.is_constant(side)).then(|| self.shared_value(side)).transpose()?;
        }
        let mesh_info = entry.mesh.map(|mesh| self.mesh(mesh)).transpose()?;
        self.out.entry_points.push(naga::EntryPoint {
            name,
            stage: STAGES.theirs(entry.stage).ok_or_else(|| self.lacks("such stage"))?,
            early_depth_test: entry.early_depth_test.and_then(|test| DEPTH_TESTS.theirs(test)),
            workgroup_size,
            workgroup_size_overrides: open.iter().any(Option::is_some).then_some(open),
            function,
            mesh_info,
            task_payload: entry.payload.map(|payload| self.global_handle(payload)).transpose()?,
            incoming_ray_payload: None,
        });
        Ok(())
    }

    fn mesh(&mut self, mesh: Mesh) -> Result<naga::MeshStageInfo> {
        let topology = self.module.topology(mesh).and_then(|it| TOPOLOGIES.theirs(it));
        let Some((variable, topology)) = mesh.variable.zip(topology) else {
            return Err(self.lacks("mesh that calls give"));
        };
        Ok(naga::MeshStageInfo {
            topology,
            max_vertices: mesh.max_vertices,
            max_vertices_override: None,
            max_primitives: mesh.max_primitives,
            max_primitives_override: None,
            vertex_output_type: self.ty(mesh.vertex)?,
            primitive_output_type: self.ty(mesh.primitive)?,
            output_variable: self.global_handle(variable)?,
        })
    }

    fn global_handle(&self, variable: Value) -> Result<Handle<naga::GlobalVariable>> {
        let handle = self.module.as_global(variable).and_then(|it| self.globals[it.index()]);
        handle.ok_or_else(|| self.lacks("such variable"))
    }
}
